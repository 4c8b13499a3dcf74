"""The zip file: whether it is a whole APK, and its members within limits."""

from __future__ import annotations

import re
import zipfile
import zlib
from pathlib import Path

from atg.errors import InputError

MANIFEST = "AndroidManifest.xml"
TABLE = "resources.arsc"
MAX_MEMBER_BYTES = 100_000_000  # of a dex file or the resource table
MAX_CODE_BYTES = 300_000_000  # of those together
MAX_UNPACKED_BYTES = 4_000_000_000
UNIVERSAL = (
    "make a universal APK with "
    "`bundletool build-apks --mode=universal --bundle=app.aab --output=app.apks`, "
    "and take universal.apk out of that zip"
)

_DEX = re.compile(r"classes(\d*)\.dex")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


class Archive:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(path)
        except OSError as error:
            raise self.refusal(f"cannot be read: {error.strerror}") from None
        except _BAD_ZIP:
            with path.open("rb") as stream:
                is_zip = stream.read(2) == b"PK"
            cause = "is truncated or damaged" if is_zip else "is neither a folder nor an APK"
            raise self.refusal(cause) from None
        self.sizes = {it.filename: it.file_size for it in self._zip.infolist()}
        dexes = filter(None, map(_DEX.fullmatch, self.sizes))
        self.dex_files = [it[0] for it in sorted(dexes, key=lambda it: int(it[1] or 1))]
        self._check_kind()
        self._check_sizes()

    def refusal(self, cause: str) -> InputError:
        return InputError(f"the app {self.path} {cause}")

    def read(self, name: str) -> bytes:
        """No member gives more bytes than its stated size."""
        if self._zip.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.refusal(f"is not an APK: Android cannot unpack its {name}")
        try:
            with self._zip.open(name) as stream:
                return stream.read(self.sizes[name])
        except (OSError, *_BAD_ZIP):
            raise self.refusal(f"is damaged: its {name} cannot be unpacked") from None

    def check_total(self, names: list[str], limit: int) -> None:
        if sum(self.sizes[name] for name in names) > limit:
            what = f"has a {names[0]} that unpacks" if len(names) == 1 else "unpacks"
            raise self.refusal(f"{what} to more than the limit of {limit // 1_000_000} MB")

    def _check_kind(self) -> None:
        if MANIFEST in self.sizes:
            return
        if f"base/manifest/{MANIFEST}" in self.sizes:
            raise self.refusal(f"is an app bundle: {UNIVERSAL}")
        if "universal.apk" in self.sizes:
            raise self.refusal("is a set of APKs: unzip it and name its universal.apk")
        if any(name.endswith(".apk") for name in self.sizes):
            raise self.refusal(f"is a set of split APKs: {UNIVERSAL}")
        raise self.refusal(f"is a zip file but not an APK: it has no {MANIFEST}")

    def _check_sizes(self) -> None:
        read = [name for name in (MANIFEST, TABLE, *self.dex_files) if name in self.sizes]
        for name in read:
            self.check_total([name], MAX_MEMBER_BYTES)
        self.check_total(read, MAX_CODE_BYTES)
        self.check_total(list(self.sizes), MAX_UNPACKED_BYTES)
