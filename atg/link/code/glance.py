"""Guesses from a file's bytes that save parsing it. Each may say yes wrongly, but hardly no."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

_PACKAGE = re.compile(
    rb"(?m)(?:^|^\xef\xbb\xbf|\*/)[ \t]*package\s+([\w.`\x80-\xff]+)[ \t]*(?:;|//|\r?$)"
)
_CLASS_KEYWORD = re.compile(rb"\b(?:class|interface|object|enum|record)\b")
_BEFORE_SUPERTYPE = re.compile(rb"(?:extends|implements|[,:]|//.*|\*/)\s*[\w.]*\Z")
_NEW = re.compile(rb"\bnew\s+[\w.]*\Z")
_PARENTHESIS = re.compile(rb"[()]\s*(\{)?")
_AFTER_CALLEE = re.compile(rb"`?\s*[({<]|::new")
_AFTER_TARGET = re.compile(rb"\s*=[^=]")
_DECLARING = (b"fun ", b"void ", b"boolean ", b"int ", b"class ")
_LONGEST_HEADER = 4000


def package(content: bytes) -> str:
    found = _PACKAGE.search(content)
    return found[1].replace(b"`", b"").decode(errors="replace") if found else ""


def uses(content: bytes, text: str) -> Iterator[tuple[int, int]]:
    """The span of each place that holds the text as whole words."""
    wanted = text.encode(errors="replace")
    end = 0
    while wanted and (start := content.find(wanted, end)) >= 0:
        end = start + len(wanted)
        neighbours = (content[max(start - 1, 0) : start], content[end : end + 1])
        if not any(byte.isalnum() or byte == b"_" for byte in neighbours):
            yield start, end


def declares(content: bytes, name: str, keywords: str) -> bool:
    """Whether the name follows one of the keywords, such as "fun|val", on its line."""
    before = _declaring(keywords)
    starts = ((content.rfind(b"\n", max(at - 200, 0), at), at) for at, _ in uses(content, name))
    return any(before.search(content, max(line, at - 200, 0), at) for line, at in starts)


@cache
def _declaring(keywords: str) -> re.Pattern[bytes]:
    return re.compile(rb"\b(?:%b)\s+(?:[^=\n]*[.>]\s*)?`?\Z" % keywords.encode())


def calls(content: bytes, name: str) -> bool:
    """Whether the name is called or referred to as a function, other than where it is declared."""
    return any(
        content.endswith(b"::", 0, start)
        or (_AFTER_CALLEE.match(content, end) and not content.endswith(_DECLARING, 0, start))
        for start, end in uses(content, name)
    )


def assigns(content: bytes, name: str) -> bool:
    return any(_AFTER_TARGET.match(content, end) for _, end in uses(content, name))


def derives(content: bytes, name: str) -> bool:
    """Whether the name is in the header of a class, or makes an anonymous one."""
    for start, end in uses(content, name):
        near = max(start - 120, 0)
        if content[end : end + 1] in b".:[":
            continue
        if _NEW.search(content, near, start):
            if _has_body(content, end):
                return True
        elif _BEFORE_SUPERTYPE.search(content, near, start) and _is_in_header(content, start):
            return True
    return False


def _is_in_header(content: bytes, at: int) -> bool:
    keywords = _CLASS_KEYWORD.finditer(content, max(at - _LONGEST_HEADER, 0), at)
    headers = (content[keyword.end() : at] for keyword in keywords)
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
