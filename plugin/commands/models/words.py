"""Train Word2Vec vectors on the strings and names of a folder of Android projects."""

import argparse
from pathlib import Path

from atg.errors import require

from ...output import CLEAN, count, progress
from . import add_epochs_option, add_seed_option


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="one project a subfolder")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE")
    add_epochs_option(parser, 10)
    add_seed_option(parser)


def run(arguments: argparse.Namespace) -> int:
    require("train", "gensim")
    from atg.predict.training.collect import app_folders
    from atg.predict.training.word2vec import train_words

    apps = app_folders(arguments.folder)
    with progress("apps") as advance:
        vectors = train_words(apps, arguments.epochs, arguments.seed, advance)
    vectors.write(arguments.output)
    print(f"wrote {count(len(vectors.index), 'word')} to {arguments.output}")
    return CLEAN
