"""What a run works on: options first, then settings, then defaults."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError

from .discovery import find_app
from .memory import rare_collections
from .output import progress, warn_of
from .settings import cache_folder, load_settings

if TYPE_CHECKING:
    from atg.app import App
    from intention.model import Suite


def add_app_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--app",
        type=Path,
        help="the Android project (default: the `app` setting, or the one in this repository)",
    )


def add_suite_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="test files or folders (default: the `paths` setting, or the current folder)",
    )
    add_app_option(parser)


def add_format_option(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    parser.add_argument(
        "--format", choices=formats, default=formats[0], help="default: %(default)s"
    )


class Inputs:
    """Each part is checked and loaded when it is first asked for."""

    def __init__(
        self, app: Path | None = None, paths: Sequence[Path] = (), start: Path | None = None
    ) -> None:
        self._app = app
        self._paths = paths
        self._start = start or Path.cwd()
        self.settings = load_settings(self._start)

    @cached_property
    def paths(self) -> list[Path]:
        return [_existing(path) for path in self._paths or self.settings.paths or [self._start]]

    @cached_property
    def app_path(self) -> Path:
        return _existing(self._app or self.settings.app or find_app(self._start))

    @cached_property
    def app(self) -> App:
        from atg.app import App

        return App.load(self.app_path, cache=cache_folder())

    @cached_property
    def suite(self) -> Suite:
        from intention.comments import adopt_kept
        from intention.explain import explain

        with rare_collections(), progress("tests") as advance:
            suite = explain(self.paths, self.app, advance)
        adopt_kept(suite)
        return suite

    def require_tests(self) -> Suite:
        """The suite, after its unreadable files have been reported."""
        warn_of(self.suite.problems)
        if not self.suite.tests:
            raise self.no_tests()
        return self.suite

    def no_tests(self) -> InputError:
        return InputError(f"no tests found in {', '.join(map(os.path.relpath, self.paths))}")


def _existing(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    return path
