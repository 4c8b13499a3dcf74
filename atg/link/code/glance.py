"""Guesses from a file's bytes that save parsing it. Each may say yes wrongly, but hardly no."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable
from functools import cache, lru_cache
from string import ascii_letters, digits

# Whether the word between two offsets of a file may be used in some way.
Sign = Callable[[bytes, int, int], object]

_CLASS_KEYWORDS = (b"class", b"interface", b"object", b"enum", b"record")
_BEFORE_SUPERTYPE = re.compile(rb"(?:extends|implements|[,:]|//.*|\*/)\s*[\w.]*\Z")
_IMPORT = re.compile(rb"import [\w. ]*")
_ALIAS = re.compile(rb" as (\w+)")
_NEW = re.compile(rb"\bnew\s+[\w.]*\Z")
_PARENTHESIS = re.compile(rb"[()]\s*(\{)?")
_AFTER_CALLEE = re.compile(rb"`?\s*[({<]|::new")
_AFTER_CLASS = re.compile(rb"\s*(?:\.\s*class\b|::|\??>)")
_CLASS_BEFORE = re.compile(rb"\b([A-Z]\w*[a-z]\w*)\s*\.\Z")
_AFTER_TARGET = re.compile(rb"\s*=[^=]")
_DECLARING = (b"fun ", b"void ", b"boolean ", b"int ", b"class ")
_BEFORE_METHOD = re.compile(
    rb"([ \t]*+)(?:.*\bfun\s+(?:<.*>\s*)?(?:[\w<>*?, .]+\.)?"
    rb"|(?!return|new|else|throw|case)[\w@][\w@<>\[\],.? ]*[\w>\]]\s+)"
)
# Read backwards, a head starts with its parenthesis, which is far quicker to search for.
_REVERSED_HEAD = re.compile(rb"\( ?([\w\x80-\xff]++)\s++[\w>\]]")
_REVERSED_CALL = re.compile(rb"\( ?([\w\x80-\xff]++)")
_FUNCTION_LINE = re.compile(rb"fun\s.*")
_WORD_BYTES = frozenset(map(str.encode, f"{ascii_letters}{digits}_"))
_LONGEST_HEADER = 4000
_LONGEST_HEAD = 300


def starts(content: bytes, text: bytes) -> list[int]:
    """The offset of each place that holds the text as whole words."""
    found = []
    start = content.find(text) if text else -1
    while start >= 0:
        end = start + len(text)
        before, after = content[start - 1 : start], content[end : end + 1]
        if before not in _WORD_BYTES and after not in _WORD_BYTES:
            found.append(start)
        start = content.find(text, end)
    return found


@cache
def is_declared(keywords: str) -> Sign:
    """The sign of a name that follows one of the keywords, such as "fun|val", on its line."""
    before = re.compile(rb"\b(?:%b)\s+(?:[^=\n]*[.>]\s*)?`?\Z" % keywords.encode())

    def sign(content: bytes, start: int, _: int) -> object:
        near = max(start - 200, 0)
        return before.search(content, max(content.rfind(b"\n", near, start), near), start)

    return sign


def method_head(content: bytes, start: int, end: int) -> re.Match[bytes] | None:
    """What stands before the name on its line, if it declares a method. Group 1 is the indent."""
    if not content.startswith((b"(", b" ("), end):
        return None
    line = max(content.rfind(b"\n", 0, start) + 1, start - _LONGEST_HEAD)
    opened = content.rfind(b"{", line, start) + 1  # a class written on one line
    head = _BEFORE_METHOD.fullmatch(content, line, start)
    return head or (_BEFORE_METHOD.fullmatch(content, opened, start) if opened else None)


def method_names(content: bytes) -> set[bytes]:
    """Every name that has a `method_head` somewhere in a file, and some that have none."""
    functions = b"\n".join(_FUNCTION_LINE.findall(content))  # an extension's name follows a dot
    names = _REVERSED_HEAD.findall(content[::-1]) + _REVERSED_CALL.findall(functions[::-1])
    return set(b" ".join(names)[::-1].split())


def is_called(content: bytes, start: int, end: int) -> bool:
    """Whether a name is called or referred to as a function, other than where it is declared."""
    if content.endswith(b"::", 0, start):
        return True
    return bool(_AFTER_CALLEE.match(content, end)) and not content.endswith(_DECLARING, 0, start)


@cache
def is_called_on(classes: frozenset[str]) -> Sign:
    """The sign of a call that is not made on some other class. An import may rename a class."""
    names = frozenset(map(str.encode, classes))

    def sign(content: bytes, start: int, end: int) -> bool:
        if not is_called(content, start, end):
            return False
        receiver = _CLASS_BEFORE.search(content, max(start - 120, 0), start)
        return receiver is None or receiver[1] in names or receiver[1] in _aliases(content)

    return sign


@lru_cache(maxsize=4096)
def _aliases(content: bytes) -> frozenset[bytes]:
    return frozenset(_ALIAS.findall(content))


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
    if _IMPORT.fullmatch(content, content.rfind(b"\n", near, start) + 1 or near, start):
        return False
    if content.find(b"new", near, start) >= 0 and _NEW.search(content, near, start):
        return _has_body(content, end)
    return _is_in_header(content, start) and bool(_BEFORE_SUPERTYPE.search(content, near, start))


def _is_in_header(content: bytes, at: int) -> bool:
    ends = _keyword_ends(content)
    headers = (
        content[end:at] for end in ends[bisect(ends, at - _LONGEST_HEADER) : bisect(ends, at)]
    )
    return any(
        header.count(b"(") == header.count(b")")
        and header.count(b"{") == header.count(b"}")
        and b"\n}" not in header
        for header in headers
    )


@lru_cache(maxsize=1024)
def _keyword_ends(content: bytes) -> list[int]:
    return sorted(at + len(word) for word in _CLASS_KEYWORDS for at in starts(content, word))


def _has_body(content: bytes, start: int) -> bool:
    """Whether a brace follows the arguments that come next."""
    depth = 0
    for found in _PARENTHESIS.finditer(content, start):
        depth += 1 if found[0].startswith(b"(") else -1
        if depth == 0:
            return bool(found[1])
    return True
