"""Whether two clauses say the same."""

from functools import cache

from atg.words import shipped_vectors

from . import lexicon
from .grammar import stem

ALIKE = 0.45  # the cosine from which two verbs count as one


def _content(clause: str) -> list[str]:
    return [stem(word) for word in clause.lower().split() if word not in lexicon.DETERMINERS]


@cache
def _are_alike(first: str, second: str) -> bool:
    """Word vectors put opposites as close as synonyms, so each verb must be on the same side."""
    sides = (lexicon.CREATING_VERBS, lexicon.REMOVING_VERBS, lexicon.EDITING_VERBS)
    if not any(first in side and second in side for side in sides):
        return False
    return shipped_vectors().similarity(first, second) >= ALIKE


@cache
def is_said_by(clause: str, other: str) -> bool:
    """Whether `other` says all that `clause` does, perhaps with a similar verb."""
    ours, theirs = _content(clause), _content(other)
    if set(ours) <= set(theirs):
        return True
    is_same_thing = bool(ours[1:]) and set(ours[1:]) <= set(theirs[1:])
    return is_same_thing and _are_alike(clause.split()[0], other.split()[0])
