"""The main job: a suite and an app become explained tests."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from atg.app import App
from atg.errors import Problem
from intention.code2seq import guesser_for
from intention.faults import left_out_on_fault
from intention.flavours import choose_flavour
from intention.model import Script, Suite, Test
from intention.scripts import read_scripts
from intention.secrets import Secrets
from intention.walking import Progress, unworded, walk_all
from intention.wording import word

if TYPE_CHECKING:
    from intention.screens.library import Library
    from intention.screens.sight import Sight


def explain(
    paths: Sequence[Path],
    app: App,
    progress: Progress | None = None,
    library: Library | None = None,
    sight: Sight | None = None,
) -> Suite:
    """Say what each test under `paths` means. `progress` gets the tests done and their total."""
    scripts, problems = read_scripts(paths)
    choose_flavour(app, scripts)
    return explain_scripts(scripts, problems, app, progress, library, sight)


def explain_scripts(
    scripts: Sequence[Script],
    problems: list[Problem],
    app: App,
    progress: Progress | None,
    library: Library | None,
    sight: Sight | None,
) -> Suite:
    walked = walk_all(scripts, app, problems, progress)
    if library or sight:
        from intention.screens.explaining import explain_with_screens

        return explain_with_screens(walked, problems, app, library, sight)
    suite = unworded(walked, Secrets(walked), problems)
    tests = [it for test in suite.tests if (it := worded(test, app, problems))]
    return Suite(tests, sorted({*problems, *app.problems}), suite.conceal)


def worded(test: Test, app: App, problems: list[Problem]) -> Test | None:
    with left_out_on_fault(test.script, problems):
        return word(test.script, test.setup, test.steps, app.screens.title, app.part(guesser_for))
    return None
