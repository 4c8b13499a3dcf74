"""The facts of code files, from an earlier run, from a second process, or else read now."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from atg.cache import Bundle, Cache
from atg.errors import Problem, contained
from atg.source.ahead import Ahead, has_spare_core
from atg.source.facts import Block, File
from atg.source.readers import MAX_PARSED_BYTES, Kept, declared_methods, key_for, reader_for

FEWEST_READ_AHEAD = 100  # files; with fewer, a run is over before a second process is of use
MOST_EDITED = 12  # with more files to parse, the cache is probably of another version or suite
KEPT_TREES = 400  # a syntax tree takes some twenty times the memory of its text


class Store:
    """It goes by content, so versions and checkouts of one app share what they have in common."""

    def __init__(self, cache_folder: Path | None, app_name: str) -> None:
        self._bundle = Bundle(Cache(cache_folder, "code"), app_name)
        self._offered: list[str] = []
        self._ahead: Ahead | None = None
        self._reader = lru_cache(KEPT_TREES)(reader_for)
        # Bodies are lowered bit by bit, so a file's facts are worth most at the very end.
        self.save = weakref.finalize(self, self._bundle.save)

    def read_ahead(self, paths: list[str]) -> None:
        """Put a spare core to work on these files, once it is clear that many are new."""
        if self._ahead is None and len(paths) >= FEWEST_READ_AHEAD and has_spare_core():
            self._offered = paths
            if not self._bundle.keys():
                self._start_ahead()

    def _start_ahead(self) -> None:
        paths, self._offered = self._offered, []
        if paths:
            with suppress(OSError, RuntimeError):
                self._ahead = Ahead((paths, self._bundle.keys()))

    def stop_reading_ahead(self) -> None:
        self._offered = []
        if self._ahead:
            self._ahead.stop()

    def facts(self, file: str, content: bytes, report: Callable[[Problem], object]) -> File:
        if len(content) > MAX_PARSED_BYTES:
            limit = MAX_PARSED_BYTES // 1_000_000
            report(Problem(file, f"larger than the limit of {limit} MB for code"))
            content = b""
        # `lower` must not hold the store, or the facts would keep it from being saved.
        key, unsaved, reader = key_for(file, content), self._bundle.changed, self._reader
        if (kept := self._kept(key)) is None:
            with contained(report, file, "is left out"):
                kept = unsaved[key] = Kept(reader(file, content).outline())
            kept = kept or Kept(reader(file, b"").outline())

        def lower(span: tuple[int, int]) -> Block:
            with contained(report, file, "a method is left out"):
                if (body := kept.body_at(span)) is None:
                    unsaved[key], body = kept, reader(file, content).body_at(span)
                return body
            return Block(1, 1)

        for method in declared_methods(kept.outline.top):
            method.defer(lower)
        return kept.outline

    def _kept(self, key: str) -> Kept | None:
        if self._ahead and (encoded := self._ahead.ready.pop(key, None)):
            self._bundle.add(key, encoded)
        kept = self._bundle.get(key, Kept)
        if kept is None and len(self._bundle.changed) >= MOST_EDITED:
            self._start_ahead()
        return kept
