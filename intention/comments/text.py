"""The text of our comments: how a sentence is written, and how it is recognised again."""

import textwrap
import unicodedata
from collections.abc import Sequence

from atg.model import HOLE

OURS = "atg-intent:"
KEPT = "atg-intent-keep:"
WIDTH = 88

_NARROWEST = 30
# Linters take typographic punctuation in a comment for a mistake.
_ASCII_PUNCTUATION = str.maketrans(
    {
        **dict.fromkeys("\u2018\u2019\u201a\u201b\u2032\u00b4", "'"),
        **dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"'),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2022\u00b7", "-"),
        **dict.fromkeys(("\u2026", HOLE), "..."),
        "\u00d7": "x",
        "\u2039": "<",
        "\u203a": ">",
    }
)
# By category: isprintable() would give other comments as Python learns new characters.
_INVISIBLE = {"Cc", "Cf", "Cs", "Co"}


def full_sentence(intention: str, encoding: str) -> str:
    """One line of plain text with a full stop, in characters that the encoding has."""
    visible = "".join(
        character
        for character in intention.translate(_ASCII_PUNCTUATION)
        if character.isspace() or unicodedata.category(character) not in _INVISIBLE
    )
    sentence = " ".join(visible.split())
    if not sentence.endswith((".", "?", "!")):
        sentence += "."
    return sentence.encode(encoding, errors="replace").decode(encoding)


def wrap(sentence: str, width: int) -> list[str]:
    has_wide_letters = any(unicodedata.east_asian_width(letter) in "WF" for letter in sentence)
    columns = max(width, _NARROWEST) // (2 if has_wide_letters else 1)
    return textwrap.wrap(sentence, columns, break_on_hyphens=False)


def spells(pieces: Sequence[str], text: str) -> bool:
    """Whether the pieces are this text, wrapped at any width."""
    for piece in pieces:
        if not piece or not text.startswith(piece):
            return False
        text = text.removeprefix(piece).lstrip()
    return not text
