"""A whole suite's walk through the app, which wording and the rules both start from."""

from collections.abc import Callable, Sequence

from atg.app import App
from atg.errors import Problem
from intention.faults import left_out_on_fault
from intention.model import Script, Step, Suite, Test
from intention.secrets import Secrets
from intention.walk import Walker

Walked = tuple[Script, list[Step], list[Step]]  # with the steps of its set-up, and its own
Progress = Callable[[int, int], None]  # gets the tests done and their total


def walk_all(
    scripts: Sequence[Script], app: App, problems: list[Problem], progress: Progress | None = None
) -> list[Walked]:
    walker, walked = Walker(app), []
    for done, script in enumerate(scripts, 1):
        with left_out_on_fault(script, problems):
            walked.append((script, *walker.walk(script)))
        if progress:
            progress(done, len(scripts))
    return walked


def unworded(walked: Sequence[Walked], secrets: Secrets, problems: list[Problem]) -> Suite:
    """The tests without their secrets, and with no intentions yet."""
    tests = []
    for script, setup, steps in walked:
        with left_out_on_fault(script, problems):
            tests.append(Test(secrets.hide(script, setup, steps), "", setup, steps, []))
    return Suite(tests, problems, secrets.conceal)
