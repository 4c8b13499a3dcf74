"""An APK's files under the names and in the forms that source has, cached by its content."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from atg.apk.archive import Archive
from atg.cache import Cache, key_of
from atg.source.files import MAX_FILE_BYTES, Element, Files

if TYPE_CHECKING:
    from atg.apk.unpacking import Unpacker


class Contents(Struct):
    texts: dict[str, bytes] = {}
    members: dict[str, str] = {}  # the files that are left in the zip until they are asked for
    problems: dict[str, str] = {}


class ApkFiles(Files):
    def __init__(self, archive: Archive, cache: Path | None) -> None:
        super().__init__(archive.path.resolve())
        self._archive = archive
        self._cache = Cache(cache, "apk")
        self._texts: dict[str, bytes] = {}
        self._members = {name: name for name in archive.sizes if name.startswith("assets/")}
        self._members |= self._load("resources", lambda: self._unpacker.resources()).members
        self.names = (*self._texts, *self._members)

    def load_code(self, application_id: str, components: list[str]) -> tuple[str, ...]:
        """The names of the files for the app's own classes."""
        code = self._load("code", lambda: self._unpacker.code(application_id, components))
        return tuple(code.texts)

    def has(self, file: str) -> bool:
        return file in self._texts or file in self._members

    def read(self, file: str) -> bytes:
        if file not in self._members:
            return self._texts.get(file, b"")
        member = self._members[file]
        if self._archive.sizes[member] > MAX_FILE_BYTES:
            self.report(file, f"larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
            return b""
        data = self._archive.read(member)
        is_compiled = file.endswith(".xml") and not file.startswith(("assets/", "res/raw"))
        return (self._unpacker.xml(data) or b"") if is_compiled else data

    def _parse(self, file: str) -> Element | None:
        root = super()._parse(file)
        if root is not None and b"\n" not in self._texts.get(file, b""):
            for element in root.iter():
                element.sourceline = 0  # type: ignore[assignment]
        return root

    def _load(self, part: str, make: Callable[[], Contents]) -> Contents:
        key = key_of(part.encode(), self._digest)
        contents = self._cache.get(key, Contents)
        if contents is None:
            self._cache.put(key, contents := make())
        self._texts |= contents.texts
        for file, message in contents.problems.items():
            self.report(file, message)
        return contents

    @cached_property
    def _digest(self) -> bytes:
        """Of the APK and of the code that reads it."""
        with self.root.open("rb") as stream:
            digest = hashlib.file_digest(stream, "sha256")
        here = Path(__file__).parent
        for module in sorted(it for kind in ("*.py", "*.txt") for it in here.rglob(kind)):
            digest.update(module.read_bytes())
        return digest.digest()

    @cached_property
    def _unpacker(self) -> Unpacker:
        from atg.apk.unpacking import Unpacker

        return Unpacker(self._archive)
