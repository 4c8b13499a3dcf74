"""Train code2seq, which says in a few words what a handler does.

With --apps, their methods and handlers are written to EXAMPLES. With --output, a model is trained
on EXAMPLES, which may have been collected on another machine.
"""

import argparse
from pathlib import Path

from atg.errors import InputError, require

from ...output import CLEAN, count, progress, warn_of
from . import add_device_option, add_epochs_option, add_seed_option, whole_number


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("examples", type=Path, metavar="EXAMPLES", help="the training set's file")
    add("--apps", type=Path, metavar="FOLDER", help="one Android project a subfolder")
    add("--output", type=Path, metavar="FILE", help="where to write the weights")
    add("--batch", type=whole_number(1), default=512, help="default: %(default)s")
    add_epochs_option(parser, 12)
    add_seed_option(parser)
    add_device_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.apps or arguments.output):
        raise InputError("nothing to do: give --apps to collect examples, or --output to train")
    if arguments.output:
        require("train", "torch", "torch_geometric")
    if arguments.apps:
        _collect(arguments)
    if arguments.output:
        _train(arguments)
    return CLEAN


def _collect(arguments: argparse.Namespace) -> None:
    from atg.predict.training.collect import app_folders
    from intention.code2seq.training.collect import collect
    from intention.code2seq.training.examples import write_examples

    with progress("apps") as advance:
        examples, problems = collect(app_folders(arguments.apps), advance)
    warn_of(problems)
    write_examples(arguments.examples, examples)
    print(f"wrote {count(len(examples), 'example')} to {arguments.examples}")


def _train(arguments: argparse.Namespace) -> None:
    from atg.hardware import choose_device
    from intention.code2seq.training.examples import read_examples
    from intention.code2seq.training.fit import Settings, Training
    from intention.wording.lexicon import CHANGING_VERBS

    device = choose_device(arguments.device)
    settings = Settings(arguments.epochs, arguments.batch, arguments.seed, device)
    training = Training(read_examples(arguments.examples), settings)
    with progress("epochs") as advance:
        network = training.fit(advance)
    figures = training.write(network, CHANGING_VERBS, arguments.output)["test"]
    for name in ("methods", "handlers"):
        print("{}: subtoken F1 {f1}, baseline {baseline_f1}".format(name, **figures[name]))
    print("confident labels: {right} of {answers} right".format(**figures["confident"]))
    print(f"wrote {arguments.output}")
