"""What a run works on: options first, then settings, then defaults."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError, Problem

from .discovery import NoAppError, find_app
from .llm import Server
from .memory import rare_collections
from .output import progress, warn_of
from .rewording import apply_llm_wording, default_answers
from .screens import add_screens_option, add_vision_option, default_folder, sight_of
from .settings import cache_folder, load_settings

if TYPE_CHECKING:
    from atg.app import App
    from intention.model import Script, Suite
    from intention.screens.library import Library
    from intention.screens.sight import Sight


_XDIST_WORKER = "PYTEST_XDIST_WORKER"  # set where the other cores are busy with the same work


def add_app_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--app",
        type=Path,
        help="the Android project or APK (default: the `app` setting, or this repository's)",
    )
    add_screens_option(parser)


def add_suite_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="test files or folders (default: the `paths` setting, or the current folder)",
    )
    add_app_option(parser)
    add_vision_option(parser)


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
        self.server: Server | None = None  # without one, only stored LLM answers are used
        self.screens: Sequence[Path] = ()
        self.vision = False
        self.is_recording = False  # then there need be no app, and no screens yet

    @classmethod
    def of(cls, arguments: argparse.Namespace) -> Inputs:
        """From the options of `add_app_option` or `add_suite_options`."""
        inputs = cls(arguments.app, getattr(arguments, "paths", ()))
        inputs.screens, inputs.vision = arguments.screens, getattr(arguments, "vision", False)
        return inputs

    @cached_property
    def paths(self) -> list[Path]:
        return [_existing(path) for path in self._paths or self.settings.paths or [self._start]]

    @cached_property
    def app_path(self) -> Path:
        return _existing(self._app or self.settings.app or find_app(self._start))

    @cached_property
    def app(self) -> App:
        from atg.app import App

        try:
            return App.load(self.app_path, cache=cache_folder())
        except NoAppError:
            if self.is_recording or (self.library and not self.library.is_empty):
                return App.empty()
            warn_of(self.library.problems if self.library else ())
            raise

    def start_reading(self) -> None:
        """Comes before slow imports: what is missing is told at once, and a spare core starts."""
        _, app = self.paths, self.app
        if _XDIST_WORKER not in os.environ:
            app.read_ahead()

    @contextmanager
    def analysing(self) -> Iterator[None]:
        """No process or thread of ours is left running beside the user's tests."""
        try:
            yield
        finally:
            if "app" in vars(self):
                self.app.stop_reading_ahead()

    @cached_property
    def recording_folder(self) -> Path:
        return (
            next(iter(self.screens), None) or self.settings.screens or default_folder(self._start)
        )

    @cached_property
    def screen_folders(self) -> list[Path]:
        """Only those that an option names must exist: nothing may have been recorded yet."""
        for folder in () if self.is_recording else self.screens:
            if not _existing(folder).is_dir():
                raise InputError(f"{folder} is a file: --screens names a folder")
        return list(filter(Path.is_dir, self.screens or [self.recording_folder]))

    @cached_property
    def library(self) -> Library | None:
        if not self.screen_folders:
            return None
        from intention.screens.library import Library

        return Library(self.screen_folders)

    @cached_property
    def sight(self) -> Sight | None:
        return sight_of(self.settings, vision=self.vision)

    @cached_property
    def suite(self) -> Suite:
        self.start_reading()
        from intention.comments import adopt_kept
        from intention.explain import explain_scripts

        with rare_collections(), progress("tests") as advance:
            scripts, problems = self.scripts
            suite = explain_scripts(
                scripts, list(problems), self.app, advance, self.library, self.sight
            )
        if self.has_llm_wording:
            apply_llm_wording(suite, self.app, self._answers, self.server)
        adopt_kept(suite)
        return suite

    @cached_property
    def scripts(self) -> tuple[list[Script], list[Problem]]:
        """The tests before they are walked. They still hold their secrets."""
        self.start_reading()
        from intention.flavours import choose_flavour
        from intention.scripts import read_scripts

        scripts, problems = read_scripts(self.paths)
        choose_flavour(self.app, scripts)
        return scripts, problems

    @property
    def _answers(self) -> Path:
        return self.settings.llm_answers or default_answers(self._start)

    @property
    def has_llm_wording(self) -> bool:
        return self.server is not None or self._answers.exists()

    @property
    def needs_all_steps(self) -> bool:
        """Whether nothing is saved by taking some files' results from an earlier run."""
        return bool("suite" in vars(self) or self.library or self.sight)

    def require_tests(self, suite: Suite) -> Suite:
        """Its problems are for the caller to report, unless they may be all there is."""
        if not suite.tests:
            warn_of(suite.problems)
            raise self.no_tests()
        return suite

    def no_tests(self) -> InputError:
        return InputError(f"no tests found in {', '.join(map(os.path.relpath, self.paths))}")


def _existing(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    return path
