"""Reads the files that may hold comments, and replaces one without ever leaving it half written."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from atg.errors import Problem
from atg.paths import relative
from intention.scripts.project import MAX_FILE_BYTES, files_under

from .edits import Change
from .outline import LANGUAGES, UnsafeEditError


def read_sources(paths: Sequence[Path]) -> dict[str, bytes]:
    """Each Python and Java file under the paths, once, by its path from the current folder."""
    sources, seen = {}, set()
    for path in _files(paths):
        if (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            with suppress(OSError):  # whoever reads the tests reports it
                if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                    sources[relative(path)] = path.read_bytes()
    return sources


def write_all(changes: Sequence[Change]) -> list[Problem]:
    """A file that cannot be written stays as it was, and does not stop the others."""
    problems = []
    for change in changes:
        try:
            _write(change)
        except UnsafeEditError as error:
            problems.append(Problem(change.file, str(error)))
        except OSError as error:
            problems.append(Problem(change.file, f"cannot be written: {error.strerror}"))
    return problems


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from (file for file in files_under(path) if file.suffix in LANGUAGES)
        else:
            yield path


def _write(change: Change) -> None:
    target = Path(change.file).resolve()
    if not os.access(target, os.W_OK):  # replacing it would ignore that
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".atg-intent-", suffix=".tmp")
    sibling = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(change.new)
            stream.flush()
            os.fsync(handle)
        _copy_owner(target, sibling)
        shutil.copymode(target, sibling)
        if target.read_bytes() != change.old:
            raise UnsafeEditError("changed since it was read; run again")
        sibling.replace(target)
    finally:
        sibling.unlink(missing_ok=True)


def _copy_owner(original: Path, copy: Path) -> None:
    wanted, actual = original.stat(), copy.stat()
    if (wanted.st_uid, wanted.st_gid) != (actual.st_uid, actual.st_gid):
        os.chown(copy, wanted.st_uid, wanted.st_gid)
