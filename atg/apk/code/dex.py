"""The tables of a dex file. Only what is asked for is decoded, so libraries cost nearly nothing."""

from __future__ import annotations

import struct
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple, TypeAlias

from mutf8 import decode_modified_utf8

# What reading past the end of a table, or nonsense in it, raises.
DAMAGE = (struct.error, LookupError, ValueError, RuntimeError)

_NO_INDEX = 0xFFFFFFFF
_STRING, _ARRAY, _ANNOTATION, _NULL, _BOOLEAN = 0x17, 0x1C, 0x1D, 0x1E, 0x1F


Annotations: TypeAlias = dict[str, dict[str, object]]  # the arguments of each, by its type


class Flag(IntEnum):
    PUBLIC = 0x1
    PRIVATE = 0x2
    PROTECTED = 0x4
    STATIC = 0x8
    FINAL = 0x10
    BRIDGE = 0x40
    INTERFACE = 0x200
    ABSTRACT = 0x400
    SYNTHETIC = 0x1000
    ENUM = 0x4000


class FieldRef(NamedTuple):
    """Types are descriptors, such as "I" and "Lorg/notes/Note;"."""

    owner: str
    name: str
    type: str


class MethodRef(NamedTuple):
    owner: str
    name: str
    params: tuple[str, ...]
    returns: str


class Field(NamedTuple):
    ref: FieldRef
    flags: int
    value: object  # of a constant
    annotations: Annotations


class Method(NamedTuple):
    ref: MethodRef
    flags: int
    dex: Dex
    code_offset: int  # 0 if it has no body
    annotations: Annotations

    @property
    def line(self) -> int:
        """Where it starts in its source file, or 0 if the build kept no lines."""
        offset = self.code_offset and self.dex.word(self.code_offset + 8)
        return offset and Cursor(self.dex, offset).number()


class Dex:
    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"dex\n") or self._size_stated(data) > len(data):
            raise ValueError("not a whole dex file")
        self.data = data
        tables = struct.unpack_from("<12I", data, 56)
        self._strings, self._types, self._protos, self._fields, self._methods = tables[1:10:2]
        self._class_count, self._classes = tables[10:]
        self.string = cache(self._string)
        self.type = cache(self._type)
        self.field = cache(self._field)
        self.method = cache(self._method)

    @staticmethod
    def _size_stated(data: bytes) -> int:
        return int.from_bytes(data[32:36], "little")

    def classes(self) -> list[Class]:
        table = self.data[self._classes : self._classes + 32 * self._class_count]
        return [Class(self, row) for row in struct.iter_unpack("<8I", table)]

    def word(self, offset: int) -> int:
        return int(struct.unpack_from("<I", self.data, offset)[0])

    def words(self, offset: int, count: int) -> tuple[int, ...]:
        return struct.unpack_from(f"<{count}I", self.data, offset)

    def type_list(self, offset: int) -> tuple[str, ...]:
        if not offset:
            return ()
        indices = struct.unpack_from(f"<{self.word(offset)}H", self.data, offset + 4)
        return tuple(map(self.type, indices))

    def _string(self, index: int) -> str:
        cursor = Cursor(self, self.word(self._strings + 4 * index))
        cursor.number()
        return str(decode_modified_utf8(self.data[cursor.at : self.data.index(0, cursor.at)]))

    def _type(self, index: int) -> str:
        return self.string(self.word(self._types + 4 * index))

    def _field(self, index: int) -> FieldRef:
        owner, type, name = struct.unpack_from("<HHI", self.data, self._fields + 8 * index)
        return FieldRef(self.type(owner), self.string(name), self.type(type))

    def _method(self, index: int) -> MethodRef:
        owner, proto, name = struct.unpack_from("<HHI", self.data, self._methods + 8 * index)
        returns, params = self.words(self._protos + 12 * proto + 4, 2)
        return MethodRef(
            self.type(owner), self.string(name), self.type_list(params), self.type(returns)
        )


class Cursor:
    """Reads the parts of a dex file that have no fixed width."""

    def __init__(self, dex: Dex, at: int) -> None:
        self._dex = dex
        self.at = at

    def number(self) -> int:
        number = 0
        for shift in range(0, 35, 7):
            byte = self._dex.data[self.at]
            self.at += 1
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return number

    def array(self) -> list[object]:
        return [self._value() for _ in range(self.number())]

    def annotation(self) -> tuple[str, dict[str, object]]:
        dex = self._dex
        type = dex.type(self.number())
        return type, {dex.string(self.number()): self._value() for _ in range(self.number())}

    def _value(self) -> object:
        """A string, truth value, whole number or list. Anything else is None."""
        size, kind = divmod(self._dex.data[self.at], 32)
        self.at += 1
        if kind in (_NULL, _BOOLEAN):
            return bool(size) if kind == _BOOLEAN else None
        if kind in (_ARRAY, _ANNOTATION):
            return self.array() if kind == _ARRAY else self.annotation()
        raw = self._dex.data[self.at : self.at + size + 1]
        self.at += size + 1
        if kind == _STRING:
            return self._dex.string(int.from_bytes(raw, "little"))
        return int.from_bytes(raw, "little", signed=True) if kind <= 6 else None


class Class:
    def __init__(self, dex: Dex, row: tuple[int, ...]) -> None:
        self._dex = dex
        self.type = dex.type(row[0])
        self.flags, self._base, self._interfaces, _, self._notes, self._data, self._values = row[1:]

    @property
    def base(self) -> str:
        return "Ljava/lang/Object;" if self._base == _NO_INDEX else self._dex.type(self._base)

    @property
    def interfaces(self) -> tuple[str, ...]:
        return self._dex.type_list(self._interfaces)

    @property
    def annotations(self) -> Annotations:
        return self._annotations(self._notes and self._dex.word(self._notes))

    @property
    def fields(self) -> list[Field]:
        return self._members[0]

    @property
    def methods(self) -> dict[MethodRef, Method]:
        return self._members[1]

    @cached_property
    def _members(self) -> tuple[list[Field], dict[MethodRef, Method]]:
        if not self._data:
            return [], {}
        dex, cursor = self._dex, Cursor(self._dex, self._data)
        counts = [cursor.number() for _ in range(4)]
        values = iter(Cursor(dex, self._values).array() if self._values else ())
        notes = self._member_notes()
        fields, methods = [], {}
        for group, count in enumerate(counts):
            index = 0
            for _ in range(count):
                index += cursor.number()
                flags, is_field = cursor.number(), group < 2
                annotations = self._annotations(notes.get((is_field, index), 0))
                if is_field:
                    fields.append(Field(dex.field(index), flags, next(values, None), annotations))
                else:
                    ref = dex.method(index)
                    methods[ref] = Method(ref, flags, dex, cursor.number(), annotations)
        return fields, methods

    def _member_notes(self) -> dict[tuple[bool, int], int]:
        """Where each member's annotations are, by whether it is a field and by its index."""
        if not self._notes:
            return {}
        fields, methods = self._dex.words(self._notes + 4, 2)
        pairs = self._dex.words(self._notes + 16, 2 * (fields + methods))
        return {(at < 2 * fields, pairs[at]): pairs[at + 1] for at in range(0, len(pairs), 2)}

    def _annotations(self, offset: int) -> Annotations:
        dex = self._dex
        items = dex.words(offset + 4, dex.word(offset)) if offset else ()
        return dict(Cursor(dex, item + 1).annotation() for item in items)
