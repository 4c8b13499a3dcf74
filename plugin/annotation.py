"""The comment changes that a run calls for, shared by the command and the pytest option.

The analysis is imported late, since a repeated run does without it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from atg.errors import Problem

from .inputs import Inputs
from .output import warn_of
from .repeats import Repeats

if TYPE_CHECKING:
    from intention.comments import Change


@dataclass(frozen=True, slots=True)
class _Outline:
    """What may be cached of a plan. The changes may not: a test's source holds its secrets."""

    files: list[str]
    problems: list[Problem]
    unread: list[Problem]


class Plan:
    def __init__(self, inputs: Inputs, repeats: Repeats | None = None) -> None:
        """`repeats` may have analysed the same inputs already."""
        self._inputs = inputs
        self._repeats = repeats or Repeats(inputs)
        self._planned = cache(_plan)
        outline = self._repeats.answer("annotate", _Outline, self._outline)
        warn_of(outline.unread)
        self.files = outline.files  # those that would change
        self.problems = outline.problems

    def changes(self) -> list[Change]:
        return self._planned(self._inputs, self._repeats)[0] if self.files else []

    def _outline(self, inputs: Inputs) -> _Outline:
        self._inputs = inputs
        changes, problems, unread = self._planned(inputs, self._repeats)
        return _Outline([change.file for change in changes], problems, unread)


def _plan(inputs: Inputs, repeats: Repeats) -> tuple[list[Change], list[Problem], list[Problem]]:
    inputs.start_reading()
    from intention.comments import plan_suite, read_sources

    from .sentences import sentences

    # Read before the slow part, so that a file saved meanwhile is noticed when it is written.
    sources = read_sources(inputs.paths)
    suite = inputs.require_tests(sentences(inputs, repeats))
    changes, problems = plan_suite(
        sources,
        suite,
        with_statements=inputs.settings.comments == "all",
        width=inputs.settings.comment_width,
    )
    return changes, problems, suite.problems


class Removal:
    """Needs no app: against an empty suite, every comment of ours is stale."""

    def __init__(self, inputs: Inputs) -> None:
        from intention.comments import plan_suite, read_sources
        from intention.model import Suite

        self._changes, self.problems = plan_suite(read_sources(inputs.paths), Suite([], []))
        self.files = [change.file for change in self._changes]

    def changes(self) -> list[Change]:
        return self._changes


def carry_out(plan: Plan | Removal) -> list[Problem]:
    """Gives the files that could not be written."""
    if not plan.files:
        return []
    from intention.comments import write_all

    return write_all(plan.changes())
