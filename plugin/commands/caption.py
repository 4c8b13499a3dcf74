"""`atg-intent caption`: says what each icon stands for."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError, Problem, require

from ..inputs import add_format_option
from ..output import BAD_INPUT, CLEAN, print_json, progress, warn_of
from ..terminal import Line, print_lines

if TYPE_CHECKING:
    from intention.vision.captioner import Caption


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", type=Path, metavar="IMAGE", help="one icon a file")
    parser.add_argument(
        "--weights", type=Path, metavar="FILE", help="from `train captioner` (default: shipped)"
    )
    add_format_option(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    require("vision", "PIL")
    from intention.vision.captioner import Captioner
    from intention.vision.images import load_image

    captioner = Captioner(arguments.weights)
    captions, problems = [], []
    with progress("images") as advance:
        for done, path in enumerate(arguments.images):
            advance(done, len(arguments.images))
            file = path.as_posix()
            try:
                captions.append((file, captioner.caption(load_image(path))))
            except InputError as error:
                problems.append(Problem(file, str(error)))
    warn_of(problems)
    if arguments.format == "json":
        rows = [{"file": f, "caption": c.text, "confidence": c.confidence} for f, c in captions]
        print_json({"captions": rows})
    else:
        print_lines(_line(file, caption) for file, caption in captions)
    return CLEAN if captions else BAD_INPUT


def _line(file: str, caption: Caption) -> Line:
    if caption.text is None:
        return [(f"{file}: ", ""), ("unsure", "dim")]
    return [(f"{file}: ", ""), (caption.text, "bold"), (f" ({caption.confidence:.0%})", "dim")]
