"""Training code2seq. Only `collect` needs a parser, and only `fit` and `network` need torch."""
