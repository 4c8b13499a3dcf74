"""From a resource's name to its XML: the one part of resources that knows about res/ folders."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from atg.source.files import Element, Files

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
SCREEN_KINDS = ("layout", "menu", "xml", "navigation")
_KINDS = frozenset({*SCREEN_KINDS, "values", "drawable", "mipmap", "raw"})
_MOST_LOCALES = 6  # a phrase that more of them share is a name, and means the same in each
_LOCALE = re.compile(r"(?!car$|hdr$)[a-z]{2,3}|b\+.*")
_PHONE_QUALIFIER = re.compile(r"v\d+|port|notnight|normal|\w*dpi|en|rUS")


class Document(NamedTuple):
    file: str
    root: Element


class ResourceFiles(Protocol):
    """Where resources come from. Attributes and values are spelt as in source: "@string/ok"."""

    def files(self, kind: str) -> Mapping[str, list[str]]:
        """For each name, its files in every configuration; the one that a phone uses is first."""

    def documents(self, kind: str, name: str) -> list[Document]:
        """The XML of those files, in that order."""

    def values(self, word: bytes) -> Iterator[Document]:
        """The default and English <resources> that may hold the word, in order of priority."""

    def translations(self, phrase: str) -> Iterator[Document]:
        """The <resources> of any locale that may hold the phrase, in any case."""

    def sources(self) -> Mapping[str, str]:
        """The XML text of each layout, menu, preference file and graph, by "kind/name"."""


class ResourceFolders:
    """The res/ folders of a source tree."""

    def __init__(self, files: Files, source_files: Iterable[str]) -> None:
        self._files = files
        self._by_kind: dict[str, dict[str, list[str]]] = {}
        self._value_files: list[str] = []
        for file in source_files:
            *above, folder, name = f"/{file}".split("/")
            kind = folder.partition("-")[0]
            if kind not in _KINDS or "assets" in above or name.endswith((".java", ".kt")):
                continue
            if kind == "values":
                self._value_files += [file] if name.endswith(".xml") else []
            elif name.endswith(".xml") or kind not in SCREEN_KINDS:
                self._by_kind.setdefault(kind, {}).setdefault(name.partition(".")[0], []).append(
                    file
                )
        for names in self._by_kind.values():
            for variants in names.values():
                if len(variants) > 1:
                    variants.sort(key=_distance_from_phone)

    def files(self, kind: str) -> Mapping[str, list[str]]:
        return self._by_kind.get(kind, {})

    def documents(self, kind: str, name: str) -> list[Document]:
        variants = self.files(kind).get(name, [])
        return list(self._parsed(file for file in variants if file.endswith(".xml")))

    def values(self, word: bytes) -> Iterator[Document]:
        return self._parsed(file for file, data in self._english_values.items() if word in data)

    def translations(self, phrase: str) -> Iterator[Document]:
        # Lowering bytes only reaches ASCII, so other scripts need each likely spelling.
        forms = (phrase, phrase.lower(), phrase.capitalize())
        spellings = {form.encode(errors="replace").lower() for form in forms}
        is_partial = {
            file: all(b">%s<" % form not in data for form in present)
            for file, data in self._lowered_values.items()
            if (present := [form for form in spellings if form in data])
        }
        return self._parsed(sorted(is_partial, key=is_partial.__getitem__)[:_MOST_LOCALES])

    def sources(self) -> Mapping[str, str]:
        return {
            f"{kind}/{name}": _COMMENT.sub("", "".join(map(self._files.text, variants)))
            for kind in SCREEN_KINDS
            for name, variants in self.files(kind).items()
        }

    @cached_property
    def _english_values(self) -> dict[str, bytes]:
        english = (file for file in self._value_files if _locale(file) in ("", "en", "en-rUS"))
        ordered = sorted(english, key=lambda file: (not _locale(file), _distance_from_phone(file)))
        return {file: self._files.read(file) for file in ordered}

    @cached_property
    def _lowered_values(self) -> dict[str, bytes]:
        # "qq" and "qqq" hold notes for translators, which no user sees.
        shown = (file for file in self._value_files if not _locale(file).startswith("qq"))
        return {file: self._files.read(file).lower() for file in shown}

    def _parsed(self, files: Iterable[str]) -> Iterator[Document]:
        return (Document(f, root) for f in files if (root := self._files.xml(f)) is not None)


def _qualifiers(file: str) -> list[str]:
    return file.rsplit("/", 2)[-2].split("-")[1:]


def _locale(file: str) -> str:
    qualifiers = _qualifiers(file)
    if not qualifiers or not _LOCALE.fullmatch(qualifiers[0]):
        return ""
    return "-".join([qualifiers[0], *(q for q in qualifiers[1:2] if re.fullmatch(r"r[A-Z]{2}", q))])


def _distance_from_phone(file: str) -> tuple[bool, int]:
    """Sorts first the configuration that an upright, recent phone picks."""
    qualifiers = _qualifiers(file)
    levels = (int(q[1:]) for q in qualifiers if re.fullmatch(r"v\d+", q))
    return not all(map(_PHONE_QUALIFIER.fullmatch, qualifiers)), -max(levels, default=0)
