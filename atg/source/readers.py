"""The reader for a code file. A grammar is loaded only if a file needs it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from atg.source.facts import Class, File, Method
    from atg.source.syntax import Reader


def reader_for(file: str, content: bytes) -> Reader:
    if file.endswith(".kt"):
        from atg.source.kotlin import KotlinReader

        return KotlinReader(content)
    from atg.source.java import JavaReader

    return JavaReader(content)


def declared_methods(cls: Class) -> Iterator[Method]:
    """Those whose bodies an outline leaves unread."""
    pending = [cls]
    while pending:
        cls = pending.pop()
        yield from cls.methods
        pending += cls.classes


def whole_facts(file: str, content: bytes) -> File:
    """With every body read."""
    reader = reader_for(file, content)
    facts = reader.outline()
    for method in declared_methods(facts.top):
        if method.span:
            method.lowered = reader.body_at(method.span)
    return facts
