"""Pairs the steps that were read from a test with the actions that were recorded from it."""

from collections.abc import Sequence

from atg.holes import could_equal, is_blank
from intention.model import Operation, Step

from .index import Moment

_SAME, _POSSIBLE = 3, 1
_MOST_MOMENTS = 2000  # a soak test repeats itself


def fit(operation: Operation, moment: Moment) -> int:
    """How surely the two are the same action; 0 if they cannot be."""
    if operation.action is not moment.action:
        return 0
    locator, lookup = operation.locator, moment.lookup
    if locator is None or lookup is None or is_unknown(locator.selector):
        return _POSSIBLE
    return _SAME * could_equal(locator.selector, lookup.selector)


def is_unknown(selector: str) -> bool:
    return is_blank(selector.rpartition(":id/")[2])


def align(steps: Sequence[Step], moments: Sequence[Moment]) -> dict[int, int]:
    """From a step's position to its moment's: the best pairs that keep both orders."""
    moments = moments[:_MOST_MOMENTS]
    fits = [[fit(step.operation, moment) for moment in moments] for step in steps]
    best = [[0] * (len(moments) + 1) for _ in range(len(steps) + 1)]
    for i in reversed(range(len(steps))):
        for j in reversed(range(len(moments))):
            paired = fits[i][j] and fits[i][j] + best[i + 1][j + 1]
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    pairs, i, j = {}, 0, 0
    while i < len(steps) and j < len(moments):
        if fits[i][j] and best[i][j] == fits[i][j] + best[i + 1][j + 1]:
            pairs[i] = j
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs
