"""Files that outlast a run: each is written whole, and those that users commit have a version."""

import os
from pathlib import Path
from typing import TypeVar

import msgspec

from atg.errors import InputError

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    version: int


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Replace the file in one step, so that neither a kill nor a second run can damage it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(16).hex()}.tmp")
    try:
        partial.touch(mode, exist_ok=False)
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def decode_versioned(data: bytes, kind: type[T], version: int, noun: str) -> T:
    """A JSON document of this version. The message of an InputError does not name the file."""
    try:
        text = data.decode("utf-8-sig")
        if (found := msgspec.json.decode(text, type=_Versioned).version) != version:
            raise InputError(f"a {noun} of version {found}; this release reads {version}")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"not a {noun}: {error}") from None
