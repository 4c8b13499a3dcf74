"""Where saved screens are kept, and which ways of reading their pictures are switched on."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from atg.paths import folders_up_to_repository, repository_root

from .settings import Settings

if TYPE_CHECKING:
    from intention.screens.sight import Sight

DEFAULT_FOLDER = "atg-recordings"


def add_screens_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--screens",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help=f"recordings or screen dumps; may be repeated (default: {DEFAULT_FOLDER})",
    )


def add_vision_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vision", action="store_true", help="read unlabelled widgets from their screenshots"
    )


def default_folder(start: Path) -> Path:
    """The nearest one that exists, or else a new one at the repository's root."""
    above = folders_up_to_repository(start)
    existing = (it / DEFAULT_FOLDER for it in above if (it / DEFAULT_FOLDER).is_dir())
    return next(existing, repository_root(start) / DEFAULT_FOLDER)


def sight_of(settings: Settings, *, vision: bool) -> Sight | None:
    """Raises InputError if an extra that it needs is missing."""
    engine = ("rapidocr" if vision else None) if settings.ocr == "off" else settings.ocr
    if not (engine or settings.caption_icons or settings.caption_drawables):
        return None
    from intention.screens.sight import Sight

    sight = Sight(engine, settings.caption_icons or vision, settings.caption_drawables)
    sight.require()
    return sight
