"""Notes what a piece of work reads from the file system, and tells later whether that has changed.

Python's audit events name each file opened and each folder listed, so no reader can forget to
report one. They say nothing of `stat`, by which code learns that a file is absent, so those
functions are wrapped while the work runs.
"""

import hashlib
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

import msgspec

# A second edit this soon after a first may get the same timestamp: FAT counts in two seconds.
_TICK_NS = 3_000_000_000
_LITTER = ("__pycache__", ".pytest_cache")
_WRITING = os.O_WRONLY | os.O_RDWR
# On Windows those of os.path do not go through os.stat.
_PROBES = ((os, "stat"), (os, "lstat"), *((os.path, it) for it in ("exists", "isfile", "isdir")))

_stat = os.stat
_listeners: list["Watch"] = []


class Observed(msgspec.Struct):
    """States by path. Paths are bytes, since not every file name is text."""

    statuses: dict[bytes, tuple[int, ...]] = {}
    listings: dict[bytes, bytes] = {}
    contents: dict[bytes, bytes] = {}  # only where the status is too young to be trusted

    def holds(self) -> bool:
        return (
            all(_status(path) == state for path, state in self.statuses.items())
            and all(_listing(path) == state for path, state in self.listings.items())
            and all(_content(path) == state for path, state in self.contents.items())
        )

    def add(self, earlier: "Observed") -> None:
        """What this has seen stands: another run may have seen the same file after an edit."""
        self.statuses = earlier.statuses | self.statuses
        self.listings = earlier.listings | self.listings
        self.contents = earlier.contents | self.contents

    def without(self, files: Iterable[str]) -> "Observed":
        """A file that was read under yet another name stays."""
        gone = {os.fsencode(name) for file in files for name in spellings(file)}
        statuses = {path: state for path, state in self.statuses.items() if path not in gone}
        contents = {path: state for path, state in self.contents.items() if path not in gone}
        return Observed(statuses, self.listings, contents)


class Watch:
    """A state is taken before the first read, so an edit during the work counts as a change."""

    def __init__(self, is_ignored: Callable[[bytes], bool]) -> None:
        self.observed = Observed()
        self._is_ignored = is_ignored
        self._scratch: tuple[bytes, ...] = ()
        self._is_busy = False

    @contextmanager
    def running(self) -> Iterator[None]:
        _listen()
        originals = [(owner, name, getattr(owner, name)) for owner, name in _PROBES]
        for owner, name, probe in originals:
            setattr(owner, name, self._noting(probe))
        _listeners.append(self)
        try:
            yield
        finally:
            _listeners.remove(self)
            for owner, name, probe in originals:
                setattr(owner, name, probe)

    @property
    def is_running(self) -> bool:
        return self in _listeners

    def note(self, given: Any, *, is_listed: bool = False) -> None:
        if self._is_busy or not isinstance(given, str | bytes | os.PathLike):
            return
        self._is_busy = True
        try:
            self._observe(os.fsencode(given), is_listed)
        except ValueError:  # not a possible path, so nothing will ever be there
            pass
        finally:
            self._is_busy = False

    def hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if not arguments[2] & _WRITING:
                self.note(arguments[0])
        elif event == "tempfile.mkdtemp":
            self._is_busy = True
            made = os.fsencode(arguments[0])
            self._scratch += (made, os.path.realpath(made))
            self._is_busy = False
        else:
            self.note("." if arguments[0] is None else arguments[0], is_listed=True)

    def _observe(self, path: bytes, is_listed: bool) -> None:
        observed = self.observed
        if path in (observed.listings if is_listed else observed.statuses):
            return
        if path.startswith(self._scratch) or b"__pycache__" in path or self._is_ignored(path):
            return
        if is_listed:
            observed.listings[path] = _listing(path)
            return
        settled = time.time_ns() - _TICK_NS
        status = observed.statuses[path] = _status(path)
        if status and stat.S_ISREG(status[0]) and max(status[-2:]) > settled:
            observed.contents[path] = _content(path)

    def _noting(self, probe: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(probe)
        def noting(path: Any, **options: Any) -> Any:
            self.note(path)
            return probe(path, **options)

        return noting


def spellings(file: str) -> set[str]:
    """The names under which a file is likely to be opened."""
    return {file, os.path.abspath(file), os.path.realpath(file)}  # noqa: PTH100 - links stay


@cache
def _listen() -> None:
    """An audit hook cannot be taken out again, so one serves the whole process."""
    events = frozenset({"open", "os.scandir", "os.listdir", "tempfile.mkdtemp"})

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in events:
            for watch in _listeners:
                watch.hear(event, arguments)

    sys.addaudithook(hook)


def _status(path: bytes) -> tuple[int, ...]:
    try:
        found = _stat(path)
    except OSError:
        return ()
    identity = (found.st_mode, found.st_ino % 2**63)
    if not stat.S_ISREG(found.st_mode):
        return identity
    return (*identity, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def _listing(path: bytes) -> bytes:
    try:
        with os.scandir(os.fsdecode(path)) as entries:
            rows = sorted((it.name, _kind(it)) for it in entries if it.name not in _LITTER)
    except OSError:
        return b""
    return hashlib.sha256(ascii(rows).encode()).digest()


def _kind(entry: os.DirEntry[str]) -> object:
    if entry.is_symlink():
        return _status(os.fsencode(entry.path))[:2]
    return entry.is_dir(), entry.is_file()


def _content(path: bytes) -> bytes:
    try:
        with open(path, "rb") as stream:  # noqa: PTH123 - Path takes no bytes
            return hashlib.file_digest(stream, "sha256").digest()
    except OSError:
        return b""
