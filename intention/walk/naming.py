"""How well the names around a step agree with the name of a screen."""

from functools import lru_cache

from atg.model import Screen
from atg.words import split_words
from intention.model import Operation, Step

_NOISE = frozenset({"activity", "fragment", "screen", "page", "dialog", "view", "base"})


@lru_cache(maxsize=4096)
def name_words(name: str | None) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in split_words(name or "")) - _NOISE


def suite_words(operation: Operation) -> frozenset[str]:
    """The names of the page objects that the operation went through."""
    return name_words(" ".join([call.owner or "" for call in operation.calls]))


def label_of(step: Step | None) -> str | None:
    if step is None or step.widget is None:
        return step.text if step else None
    return step.text or step.widget.attributes.get("title") or step.widget.text


def agreement(screen: Screen | None, names: frozenset[str]) -> float:
    """From 0 to 1."""
    return _overlap(screen, names) if screen and names else 0


@lru_cache(maxsize=4096)
def _overlap(screen: Screen, names: frozenset[str]) -> float:
    words = name_words(screen.short_owner)
    return len(words & names) / len(words | names) if words else 0
