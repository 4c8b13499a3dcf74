"""The sentences of a suite's tests and statements, for work that needs none of their evidence."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct, structs
from msgspec.structs import replace

from atg.app import App
from intention.comments import adopt_kept
from intention.explain import worded
from intention.model import Statement, Suite, Test

from .inputs import Inputs
from .memory import rare_collections
from .portions import by_file
from .repeats import Repeats


class _Said(Struct):
    intention: str
    statements: list[Statement]
    widgets_found: int


class _Wording:
    """Gives what is said of each test of a file, by the test's position there."""

    def __init__(self, suite: Suite, app: App) -> None:
        self._problems, self._app = suite.problems, app

    def result(self, tests: Sequence[Test]) -> dict[int, _Said]:
        return {
            number: _Said(it.intention, it.statements, it.widgets_found)
            for number, test in enumerate(tests)
            if (it := worded(test, self._app, self._problems))
        }

    def setting(self, result: dict[int, _Said]) -> None:
        return None


def sentences(inputs: Inputs, repeats: Repeats) -> Suite:
    """As `inputs.suite`, but a test's steps may lack all that the walk learns."""
    if inputs.needs_all_steps or inputs.has_llm_wording:
        return inputs.suite
    with rare_collections():
        suite, said = by_file(
            inputs, repeats, "sentences", dict[int, _Said], lambda it: _Wording(it, inputs.app)
        )
    tests = [
        replace(test, **structs.asdict(said[file][number]))
        for file, group in groupby(suite.tests, key=lambda it: it.script.file)
        for number, test in enumerate(group)
        if number in said[file]
    ]
    suite = replace(suite, tests=tests)
    adopt_kept(suite)
    return suite
