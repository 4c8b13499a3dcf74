"""Guesses from a file's bytes that save parsing it. Each may say yes wrongly, but hardly no."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from string import ascii_letters, digits

# Whether the word between two offsets of a file may be used in some way.
Sign = Callable[[bytes, int, int], object]

_CLASS_KEYWORD = re.compile(rb"(?:class|interface|object|enum|record)\b")
_BEFORE_SUPERTYPE = re.compile(rb"(?:extends|implements|[,:]|//.*|\*/)\s*[\w.]*\Z")
_NEW = re.compile(rb"\bnew\s+[\w.]*\Z")
_PARENTHESIS = re.compile(rb"[()]\s*(\{)?")
_AFTER_CALLEE = re.compile(rb"`?\s*[({<]|::new")
_AFTER_CLASS = re.compile(rb"\s*(?:\.\s*class\b|::|\??>)")
_AFTER_TARGET = re.compile(rb"\s*=[^=]")
_DECLARING = (b"fun ", b"void ", b"boolean ", b"int ", b"class ")
_BEFORE_METHOD = re.compile(
    rb"([ \t]*+)(?:.*\bfun\s+(?:<.*>\s*)?(?:[\w<>*?, .]+\.)?"
    rb"|(?!return|new|else|throw|case)[\w@][\w@<>\[\],.? ]*[\w>\]]\s+)"
)
_WORD_BYTES = frozenset(f"{ascii_letters}{digits}_".encode())
_LONGEST_HEADER = 4000
_LONGEST_HEAD = 300


def uses(content: bytes, text: str) -> Iterator[tuple[int, int]]:
    """The span of each place that holds the text as whole words."""
    wanted = text.encode("utf-8", "replace")
    end, size = 0, len(content)
    while wanted and (start := content.find(wanted, end)) >= 0:
        end = start + len(wanted)
        if (end == size or content[end] not in _WORD_BYTES) and not _is_joined(content, start):
            yield start, end


def _is_joined(content: bytes, start: int) -> bool:
    return start > 0 and content[start - 1] in _WORD_BYTES


def declares(content: bytes, name: str, keywords: str) -> bool:
    """Whether the name follows one of the keywords, such as "fun|val", on its line."""
    before = _declaring(keywords)
    starts = ((content.rfind(b"\n", max(at - 200, 0), at), at) for at, _ in uses(content, name))
    return any(before.search(content, max(line, at - 200, 0), at) for line, at in starts)


@cache
def _declaring(keywords: str) -> re.Pattern[bytes]:
    return re.compile(rb"\b(?:%b)\s+(?:[^=\n]*[.>]\s*)?`?\Z" % keywords.encode())


def method_head(content: bytes, start: int, end: int) -> re.Match[bytes] | None:
    """What stands before the name on its line, if it declares a method. Group 1 is the indent."""
    if not content.startswith((b"(", b" ("), end):
        return None
    line = max(content.rfind(b"\n", 0, start) + 1, start - _LONGEST_HEAD)
    opened = content.rfind(b"{", line, start) + 1  # a class written on one line
    head = _BEFORE_METHOD.fullmatch(content, line, start)
    return head or (_BEFORE_METHOD.fullmatch(content, opened, start) if opened else None)


def is_called(content: bytes, start: int, end: int) -> bool:
    """Whether a name is called or referred to as a function, other than where it is declared."""
    if content.endswith(b"::", 0, start):
        return True
    return bool(_AFTER_CALLEE.match(content, end)) and not content.endswith(_DECLARING, 0, start)


def is_assigned(content: bytes, start: int, end: int) -> bool:
    return bool(_AFTER_TARGET.match(content, end))


@cache
def is_resource(kind: str) -> Sign:
    """The sign of `name` in `R.kind.name`."""
    before = re.compile(rb"%b\s*\.\s*`?\Z" % kind.encode())
    return lambda content, start, _: before.search(content, max(start - 120, 0), start)


def is_given_as_class(content: bytes, start: int, end: int) -> bool:
    """Whether a name is in a class literal, a type argument or a string."""
    line = content.rfind(b"\n", 0, start) + 1
    return bool(_AFTER_CLASS.match(content, end)) or content.find(b'"', line, start) >= 0


def is_derived_from(content: bytes, start: int, end: int) -> bool:
    """Whether a name is in the header of a class, or makes an anonymous one."""
    near = max(start - 120, 0)
    if content[end : end + 1] in b".:[":
        return False
    if content.find(b"new", near, start) >= 0 and _NEW.search(content, near, start):
        return _has_body(content, end)
    return bool(_BEFORE_SUPERTYPE.search(content, near, start)) and _is_in_header(content, start)


def _is_in_header(content: bytes, at: int) -> bool:
    keywords = _CLASS_KEYWORD.finditer(content, max(at - _LONGEST_HEADER, 0), at)
    headers = (content[it.end() : at] for it in keywords if not _is_joined(content, it.start()))
    return any(
        header.count(b"(") == header.count(b")")
        and header.count(b"{") == header.count(b"}")
        and b"\n}" not in header
        for header in headers
    )


def _has_body(content: bytes, start: int) -> bool:
    """Whether a brace follows the arguments that come next."""
    depth = 0
    for found in _PARENTHESIS.finditer(content, start):
        depth += 1 if found[0].startswith(b"(") else -1
        if depth == 0:
            return bool(found[1])
    return True
