"""Train the icon captioner.

With --icons or --apps, their pictures are drawn into GLYPHS. With --output, a captioner is trained
on GLYPHS, which may have been drawn on another machine.
"""

import argparse
from pathlib import Path

from atg.errors import InputError, require

from ...output import CLEAN, count, progress, warn_of
from . import add_device_option, add_seed_option, whole_number

_DEFAULT = "default: %(default)s"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("glyphs", type=Path, metavar="GLYPHS", help="the training set's file")
    add("--icons", type=Path, nargs="+", default=[], metavar="FOLDER", help="one set a folder")
    add("--apps", type=Path, metavar="FOLDER", help="one Android project a subfolder")
    add("--fonts", type=Path, nargs="+", default=[], metavar="FILE", help="to draw non-icons in")
    add("--output", type=Path, metavar="FILE", help="where to write the weights")
    add("--encoder", choices=("small", "medium", "vgg16"), default="small", help=_DEFAULT)
    add("--steps", type=whole_number(1), default=7500, help=_DEFAULT)
    add("--batch", type=whole_number(2), default=128, help=_DEFAULT)
    add_seed_option(parser)
    add_device_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (arguments.icons or arguments.apps or arguments.output):
        raise InputError("nothing to do: give --icons or --apps to draw, or --output to train")
    require("train", "PIL", "resvg_py", "torch", "torch_geometric")
    if arguments.encoder == "vgg16":
        require("vgg16", "torchvision")
    if arguments.icons or arguments.apps:
        _draw(arguments)
    if arguments.output:
        _train(arguments)
    return CLEAN


def _draw(arguments: argparse.Namespace) -> None:
    from atg.predict.training.collect import app_folders
    from intention.vision.training.collect import collect

    for path in (*arguments.icons, *arguments.fonts):
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
    apps = app_folders(arguments.apps) if arguments.apps else []
    with progress("apps and pictures") as advance:
        glyphs, problems = collect(arguments.icons, apps, arguments.fonts, arguments.seed, advance)
    warn_of(problems)
    glyphs.write(arguments.glyphs)
    print(f"wrote {count(len(glyphs.pixels), 'glyph')} to {arguments.glyphs}")


def _train(arguments: argparse.Namespace) -> None:
    from atg.hardware import choose_device
    from intention.vision.training.fit import Settings, Training
    from intention.vision.training.glyphs import Glyphs

    device = choose_device(arguments.device)
    settings = Settings(arguments.encoder, arguments.steps, arguments.batch, arguments.seed, device)
    training = Training(Glyphs.read(arguments.glyphs), settings)
    with progress("steps") as advance:
        training.fit(advance)
    card = training.write(arguments.output)
    figures = card["held_out"]
    print(f"held out: {figures['right']:.1%} right, {figures['wrong']:.1%} wrong")
    print(f"wrote {count(card['captions'], 'caption')} to {arguments.output}")
