"""A disposable cache. Whatever goes wrong with it, the caller only sees a miss."""

from __future__ import annotations

import hashlib
import os
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar, get_args

import msgspec

from atg.storage import write_whole

T = TypeVar("T")
Section = Literal["apk", "code", "runs"]
MAX_BUNDLED = 5000
KEPT_DAYS = 30  # after its last use
SUFFIX = ".atg-cache"  # the folder may hold other programs' files too

_CHECKSUM_BYTES = 4
_PRIVATE = 0o600  # entries quote the user's source


def key_of(*contents: bytes) -> str:
    """For a value that is made from these, by this release."""
    digest = hashlib.sha256(_code_version())
    for content in contents:
        digest.update(b"%d:" % len(content))
        digest.update(content)
    return digest.hexdigest()[:40]


class Cache:
    """Values kept as MessagePack files, under the content that they were made from."""

    def __init__(self, folder: Path | None, section: Section) -> None:
        self._folder = folder / section if folder else None
        self.is_off = folder is None

    def get(self, key: str, kind: type[T]) -> T | None:
        if self._folder is None:
            return None
        with suppress(OSError, msgspec.DecodeError, RecursionError):
            stored = (path := self._folder / f"{key}{SUFFIX}").read_bytes()
            payload = stored[_CHECKSUM_BYTES:]
            if stored[:_CHECKSUM_BYTES] == _checksum(payload):
                with suppress(OSError):
                    os.utime(path)  # so that it is not swept
                return _decoder(kind).decode(payload)  # type: ignore[arg-type,no-any-return]
        return None

    def put(self, key: str, value: object) -> None:
        if self._folder is None:
            return
        with suppress(OSError, RecursionError):
            payload = msgspec.msgpack.encode(value)
            write_whole(self._folder / f"{key}{SUFFIX}", _checksum(payload) + payload, _PRIVATE)


def sweep(folder: Path) -> None:
    """Delete the old entries. Those for an earlier commit, build or release are never replaced."""
    oldest = time.time() - KEPT_DAYS * 24 * 3600
    for section in get_args(Section):
        with suppress(OSError), os.scandir(folder / section) as entries:
            for entry in entries:
                if entry.name.endswith(SUFFIX) and entry.stat().st_mtime < oldest:
                    Path(entry).unlink(missing_ok=True)


class Bundle:
    """Many small values kept as one entry, since a file for each is slow to write."""

    def __init__(self, cache: Cache, name: str) -> None:
        self._cache = cache
        self._key = key_of(name.encode(errors="replace"))
        self._stored = cache.get(self._key, dict[str, msgspec.Raw]) or {}
        self.changed: dict[str, object] = {}  # encoded only when saved, so they may still grow
        self._added = 0

    def keys(self) -> set[str]:
        """Of the values that are stored or will be."""
        return {*self._stored, *self.changed}

    def add(self, key: str, encoded: bytes) -> None:
        self._stored[key] = msgspec.Raw(encoded)
        self._added += 1

    def get(self, key: str, kind: type[T]) -> T | None:
        if key in self._stored:
            stored = self._stored[key] = self._stored.pop(key)  # the last used are kept longest
            with suppress(msgspec.DecodeError, RecursionError):
                return _decoder(kind).decode(stored)  # type: ignore[arg-type,no-any-return]
        return None

    def save(self) -> None:
        if not (self.changed or self._added) or self._cache.is_off:
            return
        for key, value in self.changed.items():
            with suppress(RecursionError):
                self._stored[key] = msgspec.Raw(msgspec.msgpack.encode(value))
        kept = max(MAX_BUNDLED, len(self.changed) + self._added)
        self._cache.put(self._key, dict(list(self._stored.items())[-kept:]))


_decoder = cache(msgspec.msgpack.Decoder)


def _checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(_CHECKSUM_BYTES)


@cache
def _code_version() -> bytes:
    """Changes whenever the code that makes cached values does."""
    here = Path(__file__)
    modules = [here, *sorted(here.with_name("source").glob("*.py"))]
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).digest()
