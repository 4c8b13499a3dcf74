"""The package and imports of a Java or Kotlin file, read from its bytes.

They are a fifth of what a parser would have to read, and need none.
"""

from __future__ import annotations

import re
from codecs import BOM_UTF8

_PACKAGE = re.compile(rb"(?m)package\s+([\w.`\x80-\xff]+)[ \t]*(?:;|//|\r?$)")
_NAME = rb"[\w`\x80-\xff]++"
_IMPORTED = rb"import\s++(?:static\s++)?(%b(?:\s*+\.\s*+(?:%b|\*))*+)(?:[ \t]+as[ \t]+(%b))?" % (
    (_NAME,) * 3
)
_IMPORT = re.compile(_IMPORTED + rb"(?=[ \t]*+(?:[;\r\n/]|\Z))")
_COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/"
_HEADER = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:(?:\s++|%b)*+(?:package\s++[^\s;/]++|%b|@file:.*\)(?=\s))[ \t]*+;?)*+"
    % (_COMMENT, _IMPORTED)
)


def package(source: bytes) -> str:
    for found in _PACKAGE.finditer(source):
        before = _line_before(source, found.start()).rstrip(b" \t")
        if before in (b"", BOM_UTF8) or before.endswith(b"*/"):
            return _plain(found[1])
    return ""


def imports(source: bytes) -> tuple[dict[str, str], tuple[str, ...]]:
    """The qualified name of each name that is imported, and what `import x.*` opens."""
    named, wildcards = {}, []
    first_body = source.find(b"{", length(source))
    for found in _IMPORT.finditer(source, 0, first_body if first_body >= 0 else len(source)):
        before = _line_before(source, found.start())
        if (before and before.strip(b" \t\xef\xbb\xbf")[-1:] not in b";/") or b"//" in before:
            continue
        name = _plain(found[1])
        holder, _, last = name.rpartition(".")
        if last == "*":
            wildcards.append(holder)
        else:
            named[_plain(found[2]) if found[2] else last] = name
    return named, tuple(wildcards)


def length(source: bytes) -> int:
    """How many of the first bytes surely hold nothing else."""
    found = _HEADER.match(source)
    return found.end() if found else 0


def _line_before(source: bytes, at: int) -> bytes:
    return source[source.rfind(b"\n", 0, at) + 1 : at]


def _plain(name: bytes) -> str:
    return name.translate(None, b"` \t\r\n").decode("utf-8", "replace")
