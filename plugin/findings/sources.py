"""A file of the suite, read just closely enough to tell its comments, strings and statements."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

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


class Token(NamedTuple):
    kind: str  # comment, string or code
    text: str
    start: int
    line: int
    last_line: int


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
        return self._by_line.get(line, [])

    def statement(self, line: int) -> range:
        """The lines of the simple statement, or of the block's header, that this one is part of."""
        return self._statements.get(line, range(line, line + 1))

    @cached_property
    def _tokens(self) -> list[Token]:
        prose = _LINES if self._suffix in _PROSE_SUFFIXES else _SCRIPT
        pattern = _JAVA if self._suffix == ".java" else prose
        return [
            Token(
                it.lastgroup or "", it[0], it.start(), *map(self._line, (it.start(), it.end() - 1))
            )
            for it in pattern.finditer(self.text)
        ]

    def _line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    @cached_property
    def _by_line(self) -> dict[int, list[Token]]:
        by_line: dict[int, list[Token]] = {}
        for token in self._tokens:
            for line in range(token.line, token.last_line + 1) if token.text != "\n" else ():
                by_line.setdefault(line, []).append(token)
        return by_line

    @cached_property
    def _statements(self) -> dict[int, range]:
        is_code = self._suffix not in (*_PROSE_SUFFIXES, *_DATA_SUFFIXES)
        return {line: lines for lines in self._spans() for line in lines} if is_code else {}

    def _spans(self) -> Iterator[range]:
        first, depth = None, 0
        for token in self._tokens:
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
