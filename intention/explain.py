"""The main job: a suite and an app become explained tests."""

from collections.abc import Callable, Sequence
from pathlib import Path

from atg.app import App
from intention.model import Suite
from intention.scripts import read_scripts
from intention.secrets import Secrets
from intention.walk import Walker
from intention.wording import word


def explain(
    paths: Sequence[Path], app: App, progress: Callable[[int, int], None] | None = None
) -> Suite:
    """Say what each test under `paths` means. `progress` gets the tests done and their total."""
    scripts, problems = read_scripts(paths)
    walker, walked = Walker(app), []
    for script in scripts:
        walked.append((script, *walker.walk(script)))
        if progress:
            progress(len(walked), len(scripts))
    secrets = Secrets(step for _, setup, steps in walked for step in (*setup, *steps))
    tests = [
        word(secrets.hide(script, setup, steps), setup, steps, app.screens.title)
        for script, setup, steps in walked
    ]
    return Suite(tests, sorted({*problems, *app.problems}), secrets._hidden)
