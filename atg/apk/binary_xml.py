"""Compiled XML as the text that it was made from, each element on its original line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from androguard.core import axml

from atg.apk.table import Table, as_written
from atg.source.files import ANDROID

MAX_LINE = 60_000  # lxml counts no further
_OF_ONE_BUILD = ("versionCode", "versionName")  # would make any two builds differ
_NAMESPACES = (
    f' xmlns:android="{ANDROID.strip("{}")}" xmlns:app="http://schemas.android.com/apk/res-auto"'
)


def decoded(data: bytes, table: Table) -> bytes:
    """Raises ValueError if it is not compiled XML."""
    parser = axml.AXMLParser(data)
    written: list[str] = []
    line = 1
    while parser.is_valid() and (event := next(parser)) != axml.END_DOCUMENT:
        if event == axml.START_TAG:
            gap = min(max(parser.m_lineNumber, line), MAX_LINE) - line
            line += gap
            namespaces = "" if written else _NAMESPACES
            attributes = "".join(dict(_attributes(parser, table)).values())
            written.append("\n" * gap + f"<{_name(parser.name)}{namespaces}{attributes}>")
        elif event == axml.END_TAG:
            written.append(f"</{_name(parser.name)}>")
    if not parser.is_valid() or not written:
        raise ValueError("not compiled XML")
    return "".join(written).encode()


def _attributes(parser: axml.AXMLParser, table: Table) -> Iterator[tuple[str, str]]:
    for index in range(parser.getAttributeCount()):
        # androguard puts ":" for "_" in the names of the framework's attributes.
        name = _name(parser.getAttributeName(index))
        namespace, type = parser.getAttributeNamespace(index), parser.getAttributeValueType(index)
        if type == axml.TYPE_STRING:
            value = parser.getAttributeValue(index)
            value = value if name == "pathData" else as_written(value)
        else:
            value = table.value(type, parser.getAttributeValueData(index), name)
        if name in _OF_ONE_BUILD:
            continue
        if name == "id":
            value = value.replace("@id/", "@+id/")
        prefix = "android:" if f"{{{namespace}}}" == ANDROID else "app:" if namespace else ""
        yield prefix + name, f" {prefix}{name}={quoteattr(value)}"


def _name(name: str) -> str:
    return re.sub(r"[^\w.-]|^(?![^\W\d])", "_", name.replace("$", "."))
