"""The words in a name or a sentence, and how alike two texts are."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from atg.vectors import Vectors

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_LETTERS = re.compile(r"[^\W\d_]+")


def split_words(text: str) -> list[str]:
    """Lower-case words, without digits: "saveURLButton_2" gives save, url and button."""
    return list(words_in(text))


@lru_cache(maxsize=16384)
def words_in(text: str) -> tuple[str, ...]:
    """The same words as a tuple, which callers can share."""
    return tuple(_LETTERS.findall(_HUMP.sub(" ", text).lower()))


def pascal_case(name: str) -> str:
    """As generated code spells a resource: "note_row" gives NoteRow."""
    return "".join(part[:1].upper() + part[1:] for part in name.split("_"))


@cache
def shipped_vectors() -> Vectors:
    """Word2Vec vectors of app text. Only this call pays for importing numpy."""
    from atg.vectors import Vectors
    from atg.weights import shipped

    return Vectors.read(shipped("words"))
