"""Train every variant of the predictor on a training set, and write one table and one plot."""

import argparse
from pathlib import Path

from atg.errors import require

from ...output import CLEAN, progress
from . import add_device_option, add_epochs_option, whole_number
from .predictor import EPOCHS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="SET", help="a training set")
    parser.add_argument("--output", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--seeds", type=whole_number(1), default=3, help="default: %(default)s")
    parser.add_argument("--jobs", type=whole_number(1), default=1, help="runs at a time")
    add_epochs_option(parser, EPOCHS)
    add_device_option(parser)


def run(arguments: argparse.Namespace) -> int:
    require("train", "torch", "torch_geometric", "matplotlib")
    from atg.hardware import choose_device
    from atg.predict.training.ablations import PLOT, TABLE, Study

    study = Study(arguments.folder, arguments.epochs, arguments.seeds)
    arguments.output.mkdir(parents=True, exist_ok=True)
    with progress("runs") as advance:
        study.run(choose_device(arguments.device), arguments.jobs, advance)
    (arguments.output / TABLE).write_text(study.table(), encoding="utf-8")
    study.plot(arguments.output / PLOT)
    print(f"wrote {TABLE} and {PLOT} to {arguments.output}")
    return CLEAN
