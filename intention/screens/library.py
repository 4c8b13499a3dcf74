"""The recordings and the loose dumps in some folders, each file read at most once."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby, pairwise
from pathlib import Path

from atg.errors import InputError, Problem, contained
from atg.paths import relative
from atg.source.files import walk
from intention.model import Script, stand_in

from .dumps import activity_of, load_dump
from .index import INDEXES, SCREENS, Moment, Recording, dump_path, index_paths, read_index
from .shots import Shot

_DUMP_SUFFIXES = (".xml", ".uix", ".json")
_INDEX_NAME = re.compile(r".*\.[0-9a-f]{8}\.json")
# What DroidBot writes beside its states.
_NOT_DUMPS = re.compile(r"event_.*\.json|index\.json")


@dataclass(frozen=True)
class Take:
    """A recording, and where it is kept."""

    recording: Recording
    index: Path

    @property
    def folder(self) -> Path:
        return self.index.parent.parent

    @property
    def key(self) -> tuple[str, str | None, str]:
        it = self.recording
        return os.path.realpath(self.folder / it.file.replace("\0", "")), it.group, it.name


class Library:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.problems: set[Problem] = set()
        self._folders = folders
        self._load = cache(self._read)

    @cached_property
    def takes(self) -> list[Take]:
        """Those of passed tests come first."""
        takes = []
        for path in (path for folder in self._recorded for path in index_paths(folder)):
            with self.left_out_on_fault(path):
                takes.append(Take(read_index(path), path))
        return sorted(takes, key=lambda take: not take.recording.passed)

    def takes_of(self, script: Script) -> list[Take]:
        names = (script.name, stand_in(script.first_line), stand_in(script.line))
        keys = ((os.path.realpath(script.file), script.group, name) for name in names)
        return next((self._by_test[key] for key in keys if key in self._by_test), [])

    def shot(self, take: Take, moment: Moment) -> Shot | None:
        path = dump_path(take.folder, moment.screen) if moment.screen else None
        return self._load(path, moment.activity) if path else None

    @cached_property
    def shots(self) -> list[Shot]:
        """Every screen, loose ones in the order of their names."""
        return list(dict.fromkeys(shot for series in self._series for shot in series))

    @cached_property
    def followers(self) -> dict[Shot, set[Shot]]:
        """The screens that came right after each one."""
        found: dict[Shot, set[Shot]] = {shot: set() for shot in self.shots}
        for before, after in (pair for series in self._series for pair in pairwise(series)):
            found[before].add(after)
        return found

    @cached_property
    def _series(self) -> list[list[Shot]]:
        folders = groupby(self._loose(), key=lambda path: path.parent)
        loose = [[self._load(path, None) for path in paths] for _, paths in folders]
        recorded = [[self.shot(take, it) for it in take.recording.steps] for take in self.takes]
        return [list(filter(None, series)) for series in (*loose, *recorded)]

    @property
    def is_empty(self) -> bool:
        return not self.takes and not self.shots

    def report(self, path: Path, message: str) -> None:
        self.problems.add(Problem(relative(path), message))

    @contextmanager
    def left_out_on_fault(self, path: Path) -> Iterator[None]:
        """A bad file, or a fault of ours with it, costs only that file."""
        with contained(self.problems.add, relative(path), "it is left out"):
            try:
                yield
            except InputError as error:
                self.report(path, str(error).removeprefix(f"{path}: "))

    @cached_property
    def _by_test(self) -> dict[tuple[str, str | None, str], list[Take]]:
        found: dict[tuple[str, str | None, str], list[Take]] = {}
        for take in self.takes:
            found.setdefault(take.key, []).append(take)
        return found

    @cached_property
    def _listing(self) -> list[tuple[Path, list[str], list[str]]]:
        listed = (entry for top in self._folders for entry in walk(top))
        return [(Path(name), folders, files) for name, folders, files in listed]

    @cached_property
    def _recorded(self) -> list[Path]:
        return [
            path.parent
            for path, _, files in self._listing
            if path.name == INDEXES
            and ((path.parent / SCREENS).is_dir() or any(map(_INDEX_NAME.fullmatch, files)))
        ]

    def _loose(self) -> Iterator[Path]:
        ours = {folder / name for folder in self._recorded for name in (INDEXES, SCREENS)}
        for folder, _, files in self._listing:
            names = (it for it in files if it.lower().endswith(_DUMP_SUFFIXES))
            if folder not in ours:
                yield from (folder / it for it in names if not _NOT_DUMPS.fullmatch(it))

    def _read(self, path: Path, activity: str | None) -> Shot | None:
        with self.left_out_on_fault(path):
            tree = load_dump(path)
            return Shot(path, tree, activity or activity_of(tree))
        return None
