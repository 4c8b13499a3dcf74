"""An app's code files: which of them hold a word, and the facts of each."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atg.link.code import glance
from atg.source import header
from atg.source.facts import Class, File
from atg.source.lines import without_lone_cr

if TYPE_CHECKING:
    from atg.source.project import Project
    from atg.source.store import Store

_WORD = re.compile(rb"[\w\x80-\xff]+")
_ONLY_WORDS = bytes(byte if _WORD.match(bytes([byte])) else 32 for byte in range(256))


class Sources:
    def __init__(self, project: Project, store: Store) -> None:
        self._project = project
        self._store = store
        self.offsets = cache(self._find_offsets)

    @cached_property
    def contents(self) -> dict[str, bytes]:
        project = self._project
        return {file: without_lone_cr(project.files.read(file)) for file in project.code_files}

    def naming(self, word: str) -> list[str]:
        """The files that hold this whole word, or each word of this text."""
        encoded = word.encode("utf-8", "replace")
        if encoded in self._index:
            return self._index[encoded].copy()
        if word.isidentifier():
            return []
        words = encoded.translate(_ONLY_WORDS).split()
        files, *others = sorted((self._index.get(part, []) for part in words), key=len) or [[]]
        shared = set(files).intersection(*others)
        return [file for file in files if file in shared]

    @cached_property
    def _index(self) -> dict[bytes, list[str]]:
        return self._files_by(lambda content: set(content.translate(_ONLY_WORDS).split()))

    def with_method(self, name: str) -> list[str]:
        """The files that may declare a method of this name."""
        return self._methods.get(name.encode("utf-8", "replace"), [])

    @cached_property
    def _methods(self) -> dict[bytes, list[str]]:
        return self._files_by(glance.method_names)

    def _files_by(self, words_of: Callable[[bytes], set[bytes]]) -> dict[bytes, list[str]]:
        index = defaultdict(list)
        for file, content in self.contents.items():
            for word in words_of(content):
                index[word].append(file)
        return index

    def may_hold(self, file: str, text: str) -> bool:
        """Quicker than `holds`, and exact only for a single word."""
        encoded = text.encode("utf-8", "replace")
        if encoded in self._index:
            return file in self._index[encoded]
        return not text.isidentifier() and encoded in self.contents[file]

    def holds(self, file: str, text: str) -> bool:
        """Whether a file holds this text as whole words."""
        return bool(self.offsets(file, text, None))

    @cached_property
    def _packages(self) -> dict[str, set[str]]:
        packages: dict[str, set[str]] = {}
        for file, content in self.contents.items():
            packages.setdefault(header.package(content), set()).add(file)
        return packages

    def _find_offsets(self, file: str, word: str, sign: glance.Sign | None) -> list[int]:
        """Where a file holds this whole word, with the sign if one is given."""
        content, encoded = self.contents[file], word.encode("utf-8", "replace")
        if sign is None:
            return glance.starts(content, encoded)
        size = len(encoded)
        return [at for at in self.offsets(file, word, None) if sign(content, at, at + size)]

    def showing(self, word: str, sign: glance.Sign, files: Iterable[str]) -> list[str]:
        """Those of the files in which the word shows the sign."""
        return [file for file in files if self.offsets(file, word, sign)]

    def may_declare(self, package: str, name: str, keywords: str) -> Iterator[str]:
        """The files of a package in which one of these words may declare the name.

        Those that are named after it come first, so that the rest are seldom looked at.
        """
        members = self._packages.get(package)
        if not members or members.isdisjoint(naming := self.naming(name)):
            return iter(())
        files = sorted(filter(members.__contains__, naming), key=lambda it: f"/{name}." not in it)
        return (file for file in files if self.offsets(file, name, glance.is_declared(keywords)))

    def facts(self, file: str) -> File:
        facts = self._store.facts(file, self.contents[file], self._project.problems.append)
        if facts.has_errors and self._is_lost(file, facts.top):
            self._project.files.report(file, "has syntax that cannot be read")
        return facts

    def _is_lost(self, file: str, top: Class) -> bool:
        has_class = self.offsets(file, Path(file).stem, glance.is_declared("class"))
        return not (top.classes if has_class else top.parts())
