"""The comment changes that a run calls for, shared by the command and the pytest option."""

from atg.errors import Problem
from intention.comments import Change, plan_suite, read_sources
from intention.model import Suite

from .inputs import Inputs


def plan_comments(inputs: Inputs) -> tuple[list[Change], list[Problem]]:
    # Read before the slow part, so that a file saved meanwhile is noticed when it is written.
    sources = read_sources(inputs.paths)
    return plan_suite(
        sources,
        inputs.require_tests(),
        with_statements=inputs.settings.comments == "all",
        width=inputs.settings.comment_width,
    )


def plan_removal(inputs: Inputs) -> tuple[list[Change], list[Problem]]:
    """Needs no app: against an empty suite, every comment of ours is stale."""
    return plan_suite(read_sources(inputs.paths), Suite([], []))
