"""The facts of code files, from an earlier run, from a second process, or else read now."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from atg.cache import Bundle, Cache
from atg.errors import Problem, contained
from atg.source.ahead import Ahead, Text, has_spare_core
from atg.source.facts import Block, File
from atg.source.readers import Kept, declared_methods, reader_for

MAX_PARSED_BYTES = 2_000_000
FEWEST_READ_AHEAD = 100  # files; with fewer, a run is over before a second process is of use
MOST_EDITED = 12  # with more files to parse, the cache is probably of another version or suite
KEPT_TREES = 400  # a syntax tree takes some twenty times the memory of its text


class Store:
    """It goes by content, so versions and checkouts of one app share what they have in common."""

    def __init__(self, cache_folder: Path | None, app_name: str) -> None:
        self._cache = Cache(cache_folder, "code")
        self._bundle = Bundle(self._cache, app_name)
        self._ahead = Ahead()
        self._offered: Callable[[], list[Text]] | None = None
        self._reader = lru_cache(KEPT_TREES)(reader_for)
        # Bodies are lowered bit by bit, so a file's facts are worth most at the very end.
        self.save = weakref.finalize(self, self._bundle.save)

    def read_ahead(self, files: Sequence[str], content_of: Callable[[str], bytes]) -> None:
        """Put a spare core to work on these files, once it is clear that many are new."""
        if len(files) >= FEWEST_READ_AHEAD and not self._ahead.is_started and has_spare_core():
            self._offered = lambda: [(_language(file), content_of(file)) for file in files]
            if self._bundle.is_empty:
                self._start_ahead()

    def _start_ahead(self) -> None:
        if (offered := self._offered) and not self._ahead.is_started:
            self._ahead.start(lambda: list(filter(self._is_new, offered())))

    def _is_new(self, text: Text) -> bool:
        is_known = not self._bundle.is_empty and self._key(*text) in self._bundle
        return len(text[1]) <= MAX_PARSED_BYTES and not is_known

    def _key(self, language: str, content: bytes) -> str:
        return self._cache.key(language.encode(), content)

    def facts(self, file: str, content: bytes, report: Callable[[Problem], object]) -> File:
        if len(content) > MAX_PARSED_BYTES:
            limit = MAX_PARSED_BYTES // 1_000_000
            report(Problem(file, f"larger than the limit of {limit} MB for code"))
            content = b""
        language = _language(file)
        key, unsaved = self._key(language, content), self._bundle.changed
        if encoded := self._ahead.ready.pop((language, content), None):
            self._bundle.add(key, encoded)
        if (kept := self._bundle.get(key, Kept)) is None:
            if len(unsaved) >= MOST_EDITED:
                self._start_ahead()
            with contained(report, file, "is left out"):
                kept = unsaved[key] = Kept(self._reader(language, content).outline())
            kept = kept or Kept(self._reader(language, b"").outline())
        reader = self._reader  # not `self`, which the facts would then keep from being saved

        def lower(span: tuple[int, int]) -> Block:
            with contained(report, file, "a method is left out"):
                if (body := kept.body_at(span)) is None:
                    unsaved[key], body = kept, reader(language, content).body_at(span)
                return body
            return Block(1, 1)

        for method in declared_methods(kept.outline.top):
            method.defer(lower)
        return kept.outline


def _language(file: str) -> str:
    return file.rpartition(".")[2]
