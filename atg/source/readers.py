"""The reader for a code file. A grammar is loaded only if a file needs it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Raw, Struct, msgpack

from atg.cache import key_of
from atg.source.facts import Block, Class, File, Method

if TYPE_CHECKING:
    from atg.source.syntax import Reader

MAX_PARSED_BYTES = 2_000_000

_decode_block = msgpack.Decoder(Block).decode


class Kept(Struct, array_like=True):
    """A file's facts as they are stored. Most bodies are never asked for, so they stay encoded."""

    outline: File
    bodies: dict[int, Raw] = {}  # by where each begins

    def body_at(self, span: tuple[int, int]) -> Block | None:
        return _decode_block(self.bodies[span[0]]) if span[0] in self.bodies else None


def key_for(file: str, content: bytes) -> str:
    """The same for all files that give the same facts."""
    return key_of(file.rpartition(".")[2].encode(), content)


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


def read_whole(file: str, content: bytes) -> Kept:
    reader = reader_for(file, content)
    outline = reader.outline()
    spans = filter(None, (method.span for method in declared_methods(outline.top)))
    return Kept(outline, {it[0]: Raw(msgpack.encode(reader.body_at(it))) for it in spans})
