"""A sentence in the making."""

from dataclasses import dataclass
from enum import IntEnum

from .grammar import capitalised

STEP_WORDS = 14


class Weight(IntEnum):
    """How much a step says about what its statement or its test is for."""

    PREPARING = 0  # focusing a field, scrolling, opening a menu
    PASSING = 1  # getting past an introduction, going back
    CHECKING = 2
    MOVING = 3
    CHOOSING = 4
    DOING = 5


@dataclass(frozen=True, slots=True)
class Sentence:
    """An imperative in lower case, and details that are added in order while they fit."""

    core: str
    weight: Weight
    details: tuple[str | None, ...] = ()
    purpose: str | None = None  # what it serves, where that is not the core: "add a note"

    @property
    def gist(self) -> str:
        return self.purpose or self.core

    def clause(self, limit: int = STEP_WORDS) -> str:
        text = self.core
        for detail in filter(None, self.details):
            longer = text + detail if detail.startswith(",") else f"{text} {detail}"
            if len(longer.split()) <= limit:
                text = longer
        return text

    def text(self, limit: int = STEP_WORDS) -> str:
        return capitalised(self.clause(limit))
