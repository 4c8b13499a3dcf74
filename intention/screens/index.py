"""The files of a recording. Users commit them, so the format has a version.

A folder holds `tests/NAME.json`, one index a test, and `screens/DIGEST.xml` and `.png`. No two
processes write the same index, and every file appears whole or not at all.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec

from atg.errors import InputError
from atg.source.files import MAX_FILE_BYTES
from atg.storage import decode_versioned, write_whole
from intention.model import Action, Locator

VERSION = 1
INDEXES, SCREENS = "tests", "screens"

_DIGEST = "[0-9a-f]{16}"
_OWN_FILE = re.compile(rf"{_DIGEST}\.(xml|png)|\.[0-9a-f]{{32}}\.tmp")
_LONGEST_NAME = 80


class Lookup(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the element was found."""

    by: str
    selector: str
    index: int | None = None
    within: Lookup | None = None

    def locator(self) -> Locator:
        within = self.within.locator() if self.within else None
        return Locator(self.by, self.selector, within, self.index)


class Moment(msgspec.Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The screen just before an action. With no action, the screen that a session ended on."""

    action: Action | None = None
    statement: int | None = None  # of the test's own body, from 0: comments and formatters keep it
    lookup: Lookup | None = None
    point: tuple[int, int] | None = None  # of a gesture that names no element
    activity: str | None = None
    screen: Annotated[str, msgspec.Meta(pattern=rf"\A{_DIGEST}\Z")] | None = None


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    """A step as it was read from source at the time. It tells when the recording is out of date."""

    action: Action
    selector: str | None = None
    widget: str | None = None


class Recording(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    file: str  # relative to the recordings' folder
    group: str | None = None
    name: str
    case: str | None = None  # the positions of its parameters, whose values may be secret
    passed: bool
    steps: tuple[Moment, ...]
    with_app: bool = False  # whether the widgets of `read` could be looked for
    read: tuple[Reading, ...] = ()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def dump_path(folder: Path, screen: str) -> Path:
    return folder / SCREENS / f"{screen}.xml"


def index_paths(folder: Path) -> list[Path]:
    return sorted((folder / INDEXES).glob("*.json"))


def read_index(path: Path) -> Recording:
    """The message of an InputError does not name the file."""
    try:
        with path.open("rb") as stream:
            return decode_versioned(stream.read(MAX_FILE_BYTES), Recording, VERSION, "recording")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def save(folder: Path, recording: Recording, files: Mapping[str, bytes]) -> bool:
    """Write the screens and then their index, unless a failed run would replace a passed one."""
    index = folder / INDEXES / _index_name(recording)
    if not recording.passed and _has_passed(index):
        return False
    for name, data in files.items():
        path = folder / SCREENS / name
        if path.exists():
            path.touch()  # keeps another run from pruning it before the index is there
        else:
            write_whole(path, data)
    write_whole(index, msgspec.json.format(msgspec.json.encode(recording)) + b"\n")
    return True


def prune(folder: Path, older_than: float) -> None:
    """Delete the screens that no index names, and what a killed run left half written."""
    try:
        used = {it.screen for path in index_paths(folder) for it in read_index(path).steps}
    except InputError:
        return  # that index may name any of them
    for path in (*folder.glob(f"{SCREENS}/*"), *folder.glob(f"{INDEXES}/.*")):
        is_spare = _OWN_FILE.fullmatch(path.name) and path.stem not in used
        if is_spare and path.stat().st_mtime < older_than:
            path.unlink()


def _index_name(recording: Recording) -> str:
    names = (recording.group, recording.name, recording.case)
    readable = ".".join(filter(None, (Path(recording.file).stem, *names)))
    unique = digest(msgspec.json.encode([recording.file, *names]))[:8]
    return f"{re.sub(r'[^A-Za-z0-9_.-]+', '_', readable)[:_LONGEST_NAME]}.{unique}.json"


def _has_passed(index: Path) -> bool:
    try:
        return read_index(index).passed
    except InputError:
        return False
