"""Training and evaluating the predictor. This needs the `train` extra."""
