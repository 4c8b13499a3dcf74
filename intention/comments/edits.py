"""Turns notes into whole-line edits of one file, and proves that they touch nothing else."""

import re
from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from .outline import Language, Outline, UnsafeEditError
from .text import KEPT, OURS, WIDTH, full_sentence, spells, wrap

# Other tools' comments that apply to the very next line, and so must stay next to it.
_NEXT_LINE_PRAGMA = re.compile(r"noinspection\b|nosemgrep\b|.*\b(disable|ignore)-next|\$FALL")
_INDENT = re.compile(rb"(?:[ \t]*\f)*([ \t]*)")
_TAB_WIDTH = 4


@dataclass(frozen=True, slots=True)
class Note:
    """A sentence about the code on a line."""

    line: int
    intention: str


@dataclass(frozen=True, slots=True)
class Change:
    """One file before and after. The same value drives the check, the diff and the write."""

    file: str
    old: bytes
    new: bytes


def plan(
    source: bytes,
    language: Language,
    notes: Sequence[Note],
    width: int = WIDTH,
    *,
    keeps_others: bool = False,
) -> bytes:
    """The source with these notes as our comments. Raises UnsafeEditError."""
    body = source.removeprefix(BOM_UTF8)
    outline = language.outline(body)
    ours = sorted(_marked(outline, outline.comments, OURS))
    stale = set() if keeps_others else set(ours)
    added: dict[int, list[bytes]] = {}
    for opening, intentions in _by_opening(outline, notes).items():
        block = _block_above(outline, opening)
        present = _marked(outline, block, OURS)
        stale |= present.keys()
        if _marked(outline, block, KEPT):
            continue
        line = _above_pragmas(outline, opening)
        line_when_bare = line - bisect_left(ours, line)
        sentences = [
            language.defuse(full_sentence(intention, outline.encoding), line_when_bare)
            for intention in intentions
        ]
        # A formatter may have moved our lines sideways; they are rewritten only for new words.
        if spells(list(present.values()), " ".join(sentences)):
            stale -= present.keys()
        else:
            added[line] = _render(outline, opening, language.leader, sentences, width)
    edited = b"".join(
        b"".join(added.get(number, ())) + (b"" if number in stale else text)
        for number, text in enumerate(outline.lines, 1)
    )
    if edited != body:
        _prove_same_code(outline, language.outline(edited))
    return source.removesuffix(body) + edited


def kept_sentence(outline: Outline, line: int) -> str | None:
    """What a user wrote in place of our comment for the code on this line."""
    block = _block_above(outline, _opening_for(outline, line))
    return " ".join(_marked(outline, block, KEPT).values()).removesuffix(".") or None


def _by_opening(outline: Outline, notes: Sequence[Note]) -> dict[int, list[str]]:
    grouped: dict[int, list[str]] = {}
    for note in notes:
        if note.intention.strip() and outline.openings:
            intentions = grouped.setdefault(_opening_for(outline, note.line), [])
            if note.intention not in intentions:
                intentions.append(note.intention)
    return grouped


def _opening_for(outline: Outline, line: int) -> int:
    """The nearest line at or above this one that can take a comment, or else the first."""
    return outline.openings[max(bisect_right(outline.openings, line) - 1, 0)]


def _block_above(outline: Outline, line: int) -> list[int]:
    """The run of comment and blank lines that leads up to this one."""

    def holds_no_code(number: int) -> bool:
        return number > 0 and (number in outline.comments or outline.lines[number - 1].isspace())

    return sorted(takewhile(holds_no_code, count(line - 1, -1)))


def _above_pragmas(outline: Outline, line: int) -> int:
    while (above := outline.comments.get(line - 1)) and not above.startswith(OURS):
        if not _NEXT_LINE_PRAGMA.match(above):
            break
        line -= 1
    return line


def _marked(outline: Outline, lines: Iterable[int], marker: str) -> dict[int, str]:
    return {
        line: outline.comments[line].removeprefix(marker).strip()
        for line in lines
        if outline.comments.get(line, "").startswith(marker)
    }


def _render(
    outline: Outline, opening: int, leader: str, sentences: list[str], width: int
) -> list[bytes]:
    found = _INDENT.match(outline.lines[opening - 1])
    prefix = f"{found[1].decode() if found else ''}{leader} {OURS} "
    columns = width - len(prefix.expandtabs(_TAB_WIDTH))
    ending = _line_ending(outline.lines, opening)
    return [
        (prefix + piece).encode(outline.encoding) + ending
        for sentence in sentences
        for piece in wrap(sentence, columns)
    ]


def _line_ending(lines: list[bytes], number: int) -> bytes:
    """That of this line, or of the one before where the file has no final newline."""
    for line in reversed(lines[max(number - 2, 0) : number]):
        if found := re.search(rb"(\r\n|\r|\n)\Z", line):
            return found[0]
    return b"\n"


def _prove_same_code(old: Outline, new: Outline) -> None:
    if (_bare(old), old.code, old.encoding) != (_bare(new), new.code, new.encoding):
        raise UnsafeEditError("left alone, because a comment there would change the code")


def _bare(outline: Outline) -> bytes:
    ours = _marked(outline, outline.comments, OURS)
    return b"".join(text for number, text in enumerate(outline.lines, 1) if number not in ours)
