"""The oldest version of a client library that a suite's own files allow."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from atg.model import Place
from atg.paths import relative
from atg.source.files import MAX_FILE_BYTES
from intention.scripts.project import root_of

_LOCKS = ("uv.lock", "poetry.lock", "pdm.lock", "pylock*.toml", "Pipfile.lock", "gradle.lockfile")
_DECLARATIONS = (
    *("*requirements*.txt", "requirements/*.txt", "requirements*.in", "constraints*.txt"),
    *("pyproject.toml", "Pipfile", "setup.py", "setup.cfg", "tox.ini"),
    *("pom.xml", "build.gradle", "build.gradle.kts", "gradle/*.versions.toml"),
)
_COMMENT = re.compile(r"(?m)(?:^|\s)(?:#|//).*$|<!--(?s:.*?)(?:-->|\Z)")
_VERSION = r"(?P<version>\d[\w.]*|\$\{?[\w.-]+\}?)"
# What follows a library's name in each kind of file.
_PYTHON = (
    rf"(?:\[[\w, -]*\])? *\(? *(?:(?:<=?|!=) *[\w.*]+ *, *)*(?:===?|~=|>=?) *{_VERSION}",
    rf"\"? *= *(?:\{{[^}}\n]*version *= *)?[\"'](?:\^|~=?|==|>=?)? *{_VERSION}",
    rf"\"\s+version = \"{_VERSION}",
    rf"\": *\{{[^{{}}]*\"version\": *\"=={_VERSION}",
)
_JAVA = (
    rf"</artifactId>(?:\s*<(?!version)\w+>[^<]*</\w+>)*\s*<version>\s*\[?{_VERSION}",
    rf":{_VERSION}",
    rf"[\"'], *version *[:=] *[\"']{_VERSION}",
    r"[\"'], *version(?:\.ref)? *[:=] *[\"']?(?P<version>[A-Za-z][\w.-]*)",
)


class Pin(Struct, frozen=True):
    version: str
    place: Place

    def is_from(self, version: str) -> bool:
        return _numbers(self.version) >= _numbers(version)


def pin_of(library: str, folder: Path, *, is_java: bool) -> Pin | None:
    """From the nearest folder that pins it. A lock file wins, and of several the oldest."""
    name = "[-_.]".join(map(re.escape, library.split("-")))
    endings = _JAVA if is_java else _PYTHON
    patterns = [re.compile(rf"(?i)(?<![\w.-]){name}{ending}") for ending in endings]
    top = root_of(folder)
    for above in (it for it in (folder, *folder.parents) if it.is_relative_to(top)):
        for globs in (_LOCKS, _DECLARATIONS):
            files = (file for glob in globs for file in sorted(above.glob(glob)))
            if pins := [pin for file in files for pin in _pins_in(file, patterns)]:
                return min(pins, key=lambda pin: _numbers(pin.version))
    return None


def _pins_in(file: Path, patterns: list[re.Pattern[str]]) -> Iterator[Pin]:
    text = _text(file)
    for found in (it for pattern in patterns for it in pattern.finditer(text)):
        version = found["version"]
        if not version[0].isdigit():
            version = _defined(
                version.strip("${}"), text + _text(file.with_name("gradle.properties"))
            )
        if version:
            yield Pin(
                version.rstrip("."), Place(relative(file), text.count("\n", 0, found.start()) + 1)
            )


def _defined(variable: str, text: str) -> str | None:
    """The value of a Maven property, a Gradle variable or an entry of a version catalog."""
    for name in (variable, variable.rpartition(".")[2]):
        if found := re.search(
            rf"(?<![\w.-]){re.escape(name)}(?:>\s*| *[=:] *[\"']?)(\d[\w.]*)", text
        ):
            return found[1]
    return None


def _text(file: Path) -> str:
    """Without comments. Names and versions are ASCII, and `pip freeze` on Windows writes UTF-16."""
    try:
        content = (
            file.read_bytes() if file.is_file() and file.stat().st_size <= MAX_FILE_BYTES else b""
        )
    except OSError:
        return ""
    text = content.decode("ascii", errors="ignore").replace("\0", "")
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)


def _numbers(version: str) -> tuple[int, ...]:
    numbers = [int(part) for part in re.findall(r"(?:^|\.)(\d{1,9})", version)]
    return (*numbers, 0, 0)[:3]
