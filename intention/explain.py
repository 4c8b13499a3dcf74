"""The main job: a suite and an app become explained tests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from atg.app import App
from intention.code2seq import guesser_for
from intention.faults import left_out_on_fault
from intention.flavours import choose_flavour
from intention.model import Suite
from intention.scripts import read_scripts
from intention.secrets import Secrets
from intention.walk import Walker
from intention.wording import word

if TYPE_CHECKING:
    from intention.screens.library import Library
    from intention.screens.sight import Sight


def explain(
    paths: Sequence[Path],
    app: App,
    progress: Callable[[int, int], None] | None = None,
    library: Library | None = None,
    sight: Sight | None = None,
) -> Suite:
    """Say what each test under `paths` means. `progress` gets the tests done and their total."""
    scripts, problems = read_scripts(paths)
    choose_flavour(app, scripts)
    walker, walked = Walker(app), []
    for done, script in enumerate(scripts, 1):
        with left_out_on_fault(script, problems):
            walked.append((script, *walker.walk(script)))
        if progress:
            progress(done, len(scripts))
    if library or sight:
        from intention.screens.explaining import explain_with_screens

        return explain_with_screens(walked, problems, app, library, sight)
    secrets, guesser, tests = Secrets(walked), guesser_for(app), []
    for script, setup, steps in walked:
        with left_out_on_fault(script, problems):
            hidden = secrets.hide(script, setup, steps)
            tests.append(word(hidden, setup, steps, app.screens.title, guesser))
    return Suite(tests, sorted({*problems, *app.problems}), secrets.conceal)
