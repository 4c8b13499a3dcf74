"""Train the transition predictor on a folder of Android projects, or on a training set.

A trial on 70% of the apps gives the threshold and the figures; the weights then learn from all.
A stopped run goes on where it was when the command is repeated.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError, require

from ...llm import add_llm_options, summary_server
from ...output import CLEAN, count, progress, warn_of
from ...settings import cache_folder
from . import add_device_option, add_epochs_option, add_seed_option, whole_number

if TYPE_CHECKING:
    from atg.predict.inference import Model
    from atg.predict.training.settings import Settings

EPOCHS = 80
SHIPPED = Path("shipped")
FINE_TUNING_RATE = 0.001


def configure(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("folder", type=Path, metavar="FOLDER", help="one project a subfolder, or a training set")
    option("--output", type=Path, metavar="FILE", help="the weights; without it, only extract")
    option("--set", type=Path, metavar="DIR", help="the set to extract into (default: FILE.set)")
    option(
        "--fine-tune",
        type=Path,
        metavar="WEIGHTS",
        help=f"start from this file, or from `{SHIPPED}`, and keep its network and text encoders",
    )
    add_epochs_option(parser, EPOCHS)
    add_seed_option(parser)
    add_device_option(parser)
    option("--network", choices=("gin", "gcn"), default="gin", help="default: %(default)s")
    option("--text", choices=("word2vec", "paper"), default="word2vec", help="paper: BERT, MiniLM")
    option("--sampling", choices=("full", "balanced"), default="full", help="default: %(default)s")
    option("--no-consistency", action="store_true", help="leave seed consistency out of the loss")
    option("--bootstrapping", action="store_true", help="soften the labels with the predictions")
    option(
        "--time-limit",
        type=whole_number(1),
        default=120,
        metavar="SECONDS",
        help="skip an app that takes longer to extract (default: %(default)s)",
    )
    add_llm_options(parser, "write the summaries")


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.output or arguments.set):
        raise InputError("give --output to train, or --set to extract a training set")
    if not arguments.output:
        print(f"the training set is in {_extract(arguments)}")
        return CLEAN
    if arguments.output.is_dir():
        raise InputError(f"{arguments.output} is a folder: --output names a file")
    require("train", "torch", "torch_geometric")
    _train(arguments)
    return CLEAN


def _train(arguments: argparse.Namespace) -> None:
    from atg.hardware import choose_device
    from atg.predict.training.collect import read_set
    from atg.predict.training.fit import Run

    device = choose_device(arguments.device)
    start = _start(arguments.fine_tune)
    settings = _settings(arguments, start)
    folder = _extract(arguments)
    samples = read_set(folder)
    trial = Run(samples, settings, device, start=start, store=folder)
    final = Run(samples, settings, device, start=start, store=folder, holds_out=False)
    output = arguments.output
    checkpoints = []
    for name, stage in (("trial", trial), ("final", final)):
        checkpoints.append(output.with_name(f"{output.name}.{name}.checkpoint"))
        with progress(f"{name} epochs") as advance:
            stage.fit(checkpoints[-1], advance)
    final.export(output, trial)
    for checkpoint in checkpoints:
        checkpoint.unlink()
    print(f"hidden launches of {count(trial.sizes['test'], 'held-out app')}, among all pairs:")
    for name, figures in {"Predictor": trial.figures(), **trial.baselines()}.items():
        precision, f1 = figures["average_precision"], figures["f1"]
        print(f"  {name:34} average precision {precision:.3f}  F1 {f1:.3f}")
    print(f"wrote {output}, trained on all {len(samples)} apps on {device}")


def _extract(arguments: argparse.Namespace) -> Path:
    from atg.predict.training.collect import GRAPHS, Extractor

    apps: Path = arguments.folder
    if (apps / GRAPHS).exists():
        return apps
    if not apps.is_dir():
        raise InputError(f"{apps}: no such folder")
    server = summary_server(arguments)
    folder: Path = arguments.set or arguments.output.with_name(f"{arguments.output.name}.set")
    extractor = Extractor(cache_folder(), server, arguments.time_limit)
    with progress("apps") as advance:
        warn_of(extractor.collect(apps, folder, advance))
    return folder


def _start(weights: Path | None) -> Model | None:
    from atg.predict.inference import KIND, Model
    from atg.weights import shipped

    return Model(shipped(KIND) if weights == SHIPPED else weights) if weights else None


def _settings(arguments: argparse.Namespace, start: Model | None) -> Settings:
    from atg.predict.features import Design
    from atg.predict.training.settings import Settings

    return Settings(
        design=start.card.design if start else Design(arguments.text, arguments.network),
        seed=arguments.seed,
        epochs=arguments.epochs,
        learning_rate=FINE_TUNING_RATE if start else Settings().learning_rate,
        sampling=arguments.sampling,
        consistency=not arguments.no_consistency,
        bootstrapping=arguments.bootstrapping,
    )
