"""The caption that a picture's name or description stands for."""

import re
import tomllib
from itertools import accumulate
from operator import or_
from pathlib import Path
from typing import NamedTuple

from atg.words import split_words

NO_CAPTION = ""
# A name that only starts like a known one often shows something else.
_GUESS = 0.1
_NEGATIONS = frozenset({"off", "slash", "no", "not", "x", "cancel", "remove", "minus", "dismiss"})

_TABLE = tomllib.loads(Path(__file__).with_name("captions.toml").read_text(encoding="utf-8"))
_STYLE, _PICTURES, _HEADS = (set(_TABLE[key].split()) for key in ("style", "pictures", "heads"))
_FRAMES = list(accumulate((set(row.split()) for row in _TABLE["frames"]), or_, initial=set[str]()))
_SKIPPED = re.compile(_TABLE["skipped"])


class Label(NamedTuple):
    caption: str
    trust: float = 1.0


def plain_words(name: str) -> list[str]:
    """A name's words, without those for its style and size."""
    # An "x" after a digit is a size, as in "24x24" and "2x".
    return [word for word in split_words(re.sub(r"\dx", " ", name)) if word not in _STYLE]


_CAPTIONS = {
    frozenset(plain_words(name)): caption
    for caption, names in _TABLE["captions"].items()
    for name in names.split(",")
}
_KNOWN_WORDS = frozenset().union(*_CAPTIONS)


def label_of(name: str) -> Label | None:
    if _SKIPPED.search(name):
        return None
    words = plain_words(name)
    for frames in _FRAMES:
        if caption := _CAPTIONS.get(frozenset(words) - frames):
            return Label(caption)
    if _PICTURES.intersection(words):
        return Label(NO_CAPTION)
    if words and words[0] in _HEADS and not _NEGATIONS.intersection(words):
        return Label(_CAPTIONS[frozenset(words[:1])], _GUESS)
    return None


def subject_of(name: str) -> str | None:
    """What a name says that has nothing in common with the table's names, such as "airplane"."""
    words = [word for word in plain_words(name) if word not in _FRAMES[-1]]
    if _SKIPPED.search(name) or _KNOWN_WORDS.intersection(words):
        return None
    return " ".join(words) if words and min(map(len, words)) > 2 else None
