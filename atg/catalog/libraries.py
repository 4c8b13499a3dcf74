"""Whether an id or a text that the app does not declare comes from one of its libraries."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable, Sequence, Set
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

from atg.catalog.widgets import widget_for
from atg.holes import could_equal
from atg.model import HOLE


class Verdict(StrEnum):
    LIBRARY = "library"
    NO_LIBRARY = "no library"
    CANNOT_TELL = "cannot tell"


class Provenance(Struct, frozen=True):
    verdict: Verdict
    library: str | None = None  # the catalog's name for it, or "framework"


class Libraries:
    """Give it a project's `dependencies`, `are_dependencies_certain` and `packed_ids`."""

    def __init__(
        self, dependencies: Sequence[str], are_certain: bool, packed_ids: Set[str] | None = None
    ) -> None:
        self._packed_ids = packed_ids
        named = {dependency: _libraries_named(dependency) for dependency in dependencies}
        # These may declare anything, so no answer about an undeclared name is certain.
        self.unknown = tuple(
            dependency
            for dependency, names in named.items()
            if not names and not _fits(dependency, _catalog()["widgetless"])
        )
        self._is_complete = are_certain and not self.unknown
        direct = [name for names in named.values() for name in names]
        if not self._is_complete:
            direct.append("material")  # most libraries with widgets bring it along
        are_named = are_certain and packed_ids is None
        self._present = _with_their_own(direct if are_named else _catalog()["libraries"])

    def of_id(self, name: str) -> Provenance:
        """For a bare id in the app's own package."""
        return self._provenance(
            library
            for library in self._present
            if self._packed_ids is None or name in self._packed_ids
            if _fits(name, _entry(library).get("ids", "")) or name in _declared(library, "ids")
        )

    def of_text(self, text: str) -> Provenance:
        """For an English text or description, in any case."""
        if widget_for(description=text, text=text):
            return Provenance(Verdict.LIBRARY, "framework")
        return self._provenance(
            library
            for library in [*self._present, "framework"]
            if _has_text(library, text.casefold())
        )

    def _provenance(self, owners: Iterable[str]) -> Provenance:
        for owner in owners:
            return Provenance(Verdict.LIBRARY, owner)
        return Provenance(Verdict.NO_LIBRARY if self._is_complete else Verdict.CANNOT_TELL)


def is_framework_id(name: str) -> bool:
    """Whether Android 10 has "android:id/<name>". Later versions and some phones have more."""
    return name in _declared("framework", "ids")


def _has_text(library: str, folded: str) -> bool:
    texts, templates = _texts(library)
    rivals = texts if HOLE in folded else templates
    return folded in texts or any(could_equal(known, folded) for known in rivals)


@cache
def _texts(library: str) -> tuple[frozenset[str], list[str]]:
    """All of them in lower case, and those with a part that is filled in."""
    known = [*_entry(library).get("texts", []), *_declared(library, "texts")]
    texts = frozenset(map(str.casefold, known))
    return texts, [text for text in texts if HOLE in text]


def _libraries_named(dependency: str) -> list[str]:
    libraries = _catalog()["libraries"]
    return [name for name, entry in libraries.items() if _fits(dependency, entry["coordinates"])]


def _with_their_own(libraries: Iterable[str]) -> list[str]:
    found = list(dict.fromkeys(libraries))
    for library in found:
        found += [used for used in _entry(library).get("uses", "").split() if used not in found]
    return found


def _fits(name: str, patterns: str) -> bool:
    # Compiling each pattern takes long.
    return any(name.startswith(start) and fnmatchcase(name, it) for start, it in _starts(patterns))


@cache
def _starts(patterns: str) -> list[tuple[str, str]]:
    return [(re.split(r"[*?[]", pattern)[0], pattern) for pattern in patterns.split()]


def _entry(library: str) -> Any:
    return _catalog()["libraries"].get(library, {})


@cache
def _catalog() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _declared(library: str, kind: str) -> frozenset[str]:
    from_source = _extracted("library_ids").get(library, ()) if kind == "ids" else ()
    return frozenset((*_extracted("declared").get(library, {}).get(kind, ()), *from_source))


@cache
def _extracted(name: str) -> Any:
    return json.loads(Path(__file__).with_name(f"{name}.json").read_bytes())
