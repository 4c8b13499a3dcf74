"""A file of the suite, read just closely enough to tell its comments, strings and statements."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct

_TRIPLE = r'"""(?s:\\.|.)*?(?:"""|\Z)|' + r"'''(?s:\\.|.)*?(?:'''|\Z)"
_STRING = r'"(?:\\(?s:.)|[^"\\\n])*"?|' + r"'(?:\\(?s:.)|[^'\\\n])*'?"
_SCRIPT = re.compile(rf"(?P<comment>#.*)|(?P<string>{_TRIPLE}|{_STRING})|(?P<code>\\\n|\w+|\S|\n)")
_JAVA = re.compile(
    rf"(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))|(?P<string>{_TRIPLE}|{_STRING})|(?P<code>\w+|\S)"
)
# Prose, where an apostrophe opens nothing and only a whole line is a comment.
_LINES = re.compile(
    r"(?m)(?P<comment>^[ \t]*#.*)|(?P<string>\"[^\"\n]*\"|\B'[^'\n]*'\B)|(?P<code>\w+|\S|\n)"
)
_PROSE_SUFFIXES = (".feature", ".properties", ".ini", ".cfg", ".conf")
_DATA_SUFFIXES = (".json", ".yaml", ".yml", ".toml")


class Token(Struct, frozen=True):
    kind: str  # comment, string or code
    text: str
    start: int
    line: int


class Source:
    def __init__(self, file: str) -> None:
        content = b""
        with suppress(OSError):  # whoever read the tests reports it
            content = Path(file).read_bytes()
        self.text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors="replace"))
        self._suffix = Path(file).suffix
        self._starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    def span(self, line: int) -> tuple[int, int]:
        start, following = (*self._starts[line - 1 : line + 1], *[len(self.text) + 1] * 2)[:2]
        return start, following - 1

    def on(self, line: int) -> list[Token]:
        """The tokens that begin on, end on or run through a line."""
        start, end = self.span(line) if line > 0 else (0, -1)
        first = bisect_right(self._matches, start, key=re.Match.end)
        last = bisect_left(self._matches, end, key=re.Match.start)
        return [self._token(it) for it in self._matches[first:last] if it[0] != "\n"]

    def statement(self, line: int) -> range:
        """The lines of the simple statement, or of the block's header, that this one is part of."""
        return self._statements.get(line, range(line, line + 1))

    @cached_property
    def _matches(self) -> list[re.Match[str]]:
        prose = _LINES if self._suffix in _PROSE_SUFFIXES else _SCRIPT
        return list((_JAVA if self._suffix == ".java" else prose).finditer(self.text))

    def _token(self, match: re.Match[str]) -> Token:
        return Token(match.lastgroup or "", match[0], match.start(), self._line(match.start()))

    def _line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    @cached_property
    def _statements(self) -> dict[int, range]:
        is_code = self._suffix not in (*_PROSE_SUFFIXES, *_DATA_SUFFIXES)
        return {line: lines for lines in self._spans() for line in lines} if is_code else {}

    def _spans(self) -> Iterator[range]:
        first, depth = None, 0
        for token in map(self._token, self._matches):
            if token.kind == "comment" or (first is None and token.text == "\n"):
                continue
            first = first or token.line
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            is_java = self._suffix == ".java"
            if token.text in (";", "{", "}") if is_java else token.text == "\n" and depth <= 0:
                yield range(first, token.line + 1)
                first, depth = None, 0
        if first:
            yield range(first, len(self._starts) + 1)
