"""`atg-intent train MODEL`: trains one of the models that ship with the package."""

import argparse
from importlib import import_module

# Each name is a module of `models` with `configure` and `run`. All are imported to build the
# parser, so each imports its heavy libraries inside `run`.
MODELS = {
    "predictor": "train or fine-tune the transition predictor",
    "ablations": "run the predictor's ablations and noise tests",
    "words": "train word vectors on apps' text",
    "captioner": "train the icon captioner",
    "code2seq": "train the model that sums up a handler",
}


def configure(parser: argparse.ArgumentParser) -> None:
    subparsers = parser.add_subparsers(metavar="MODEL", required=True)
    for name, summary in MODELS.items():
        model = import_module(f".models.{name}", __package__)
        subparser = subparsers.add_parser(name, help=summary, description=model.__doc__)
        model.configure(subparser)
        subparser.set_defaults(train=model.run)


def run(arguments: argparse.Namespace) -> int:
    code: int = arguments.train(arguments)
    return code
