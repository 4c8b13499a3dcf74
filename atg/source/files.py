"""An app's files: listing them, reading them and searching their bytes."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from lxml import etree

from atg import paths
from atg.errors import Problem
from atg.source.lines import without_lone_cr

Element = etree._Element

MAX_FILE_BYTES = 20_000_000
ANDROID = "{http://schemas.android.com/apk/res/android}"
TOOLS = "{http://schemas.android.com/tools}"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # characters


def entries(folder: str | Path) -> tuple[list[str], list[str]]:
    """The sorted names of a folder's subfolders and files, hidden ones left out."""
    try:
        with os.scandir(folder) as found:
            shown = (e for e in found if e.name[0] != "." and _leads_somewhere(e))
            listed = sorted((e.name, e.is_dir(), e.is_file()) for e in shown)
    except OSError:
        return [], []
    return [e[0] for e in listed if e[1]], [e[0] for e in listed if e[2]]


def _leads_somewhere(entry: os.DirEntry[str]) -> bool:
    """Asking what a link to itself is raises an error, which would lose the whole folder."""
    return not entry.is_symlink() or os.path.exists(entry)  # noqa: PTH110 - it never raises


def walk(top: str | Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """Like os.walk, but sorted, and safe where links form a loop."""
    pending = [str(top)]
    seen = set()
    while pending:
        folder = pending.pop()
        try:
            status = os.stat(folder)  # noqa: PTH116 - Path objects would triple the cost of a listing
        except OSError:
            continue
        if (status.st_dev, status.st_ino) in seen:
            continue
        seen.add((status.st_dev, status.st_ino))
        folders, files = entries(folder)
        yield folder, folders, files
        pending.extend(f"{folder}{os.sep}{name}" for name in reversed(folders))


class Files:
    """Reads files by their path from the app's root, and keeps a list of those that are bad."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.problems: list[Problem] = []
        self._trees: dict[str, Element | None] = {}

    def relative(self, path: str | Path) -> str:
        return paths.relative(path, self.root)

    def has(self, file: str) -> bool:
        return (self.root / file).is_file()

    def read(self, file: str) -> bytes:
        """The file's bytes; none, and a problem, if it cannot be read."""
        try:
            with open(f"{self.root}{os.sep}{file}", "rb", buffering=0) as stream:  # noqa: PTH123
                if os.fstat(stream.fileno()).st_size <= MAX_FILE_BYTES:
                    data = stream.read()
                    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                        self.report(file, "is saved as UTF-16, which cannot be searched; use UTF-8")
                    return data
            self.report(file, f"larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
        except OSError as error:
            self.report(file, f"cannot be read: {error.strerror}")
        return b""

    def text(self, file: str) -> str:
        return without_lone_cr(self.read(file)).decode("utf-8-sig", errors="replace")

    def xml(self, file: str) -> Element | None:
        """The file's root element, parsed once."""
        if file not in self._trees:
            self._trees[file] = self._parse(file)
        return self._trees[file]

    def report(self, file: str, message: str) -> None:
        if all(problem.file != file for problem in self.problems):
            self.problems.append(Problem(file, message))

    def _parse(self, file: str) -> Element | None:
        parser = etree.XMLParser(remove_comments=True, remove_pis=True, no_network=True)
        try:
            return etree.fromstring(self.read(file), parser)
        except etree.XMLSyntaxError as error:
            self.report(file, f"not well-formed XML: {error.msg}")
            return None


def local_name(qualified: object) -> str:
    """A tag or attribute name without its XML namespace."""
    return str(qualified).rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    """Attributes by bare name. Design-time ones, which the app never sees, keep "tools:"."""
    return {_attribute_name(name): str(value) for name, value in element.items()}


@lru_cache(maxsize=4096)
def _attribute_name(qualified: str) -> str:
    return ("tools:" if qualified.startswith(TOOLS) else "") + local_name(qualified)


def line_of(element: Element) -> int:
    """The line on which the element's start tag ends."""
    return element.sourceline or 0  # type: ignore[return-value]
