"""The findings that a suite already had, so that only new ones fail a run."""

import json
from codecs import BOM_UTF8
from pathlib import Path

import msgspec
from msgspec.structs import replace

from atg.errors import InputError
from atg.paths import relative
from atg.storage import decode_versioned
from intention.model import Finding, Severity

from ..output import printable
from .result import Result

VERSION = 1


class Entry(msgspec.Struct, frozen=True, order=True):
    """It has no line, since comments and edits move those."""

    file: str  # from the baseline's folder
    test: str
    rule: str
    locator: str


class _Document(msgspec.Struct):
    version: int
    findings: list[Entry]


def entry_of(finding: Finding, folder: Path) -> Entry:
    locator = finding.locator
    asked = printable(f"{locator.by}={locator.selector}") if locator else ""
    return Entry(_from(folder, finding.file), printable(finding.test), finding.rule, asked)


def without_known(result: Result, file: Path) -> Result:
    known, folder = read(file), file.parent
    new = [it for it in result.framed if entry_of(it.finding, folder) not in known]
    checked = {(_from(folder, name), printable(test)) for name, test in result.tests}
    gone = known - {entry_of(finding, folder) for finding in result.findings}
    return replace(
        result,
        framed=new,
        known=len(result.framed) - len(new),
        mended=sum((entry.file, entry.test) in checked for entry in gone),
    )


def update(result: Result, file: Path) -> int:
    """Gives the number of entries. Those of files that this run did not check are kept."""
    from intention.comments import Change, write_all

    folder = file.parent
    folder.mkdir(parents=True, exist_ok=True)
    file.touch()
    old = file.read_bytes()
    checked = {_from(folder, name) for name, _ in result.tests}
    entries = {it for it in read(file) if it.file not in checked and (folder / it.file).exists()}
    entries |= {entry_of(it, folder) for it in result.findings if it.severity != Severity.NOTE}
    document = msgspec.to_builtins(_Document(VERSION, sorted(entries)))
    new = f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()
    for problem in write_all([Change(str(file), old, new)]):
        raise InputError(f"{problem.file}: {problem.message}")
    return len(entries)


def read(file: Path) -> set[Entry]:
    if not file.exists():
        raise InputError(f"{file}: no such baseline; `check --update-baseline` writes one")
    if (data := file.read_bytes()) in (b"", BOM_UTF8):
        return set()
    try:
        return set(decode_versioned(data, _Document, VERSION, "baseline").findings)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _from(folder: Path, file: str) -> str:
    return printable(relative(file, folder))
