"""The app as a whole. Each part is imported and built when it is first asked for."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from atg.errors import Problem

if TYPE_CHECKING:
    from atg.graph import Graph
    from atg.link.code import Code
    from atg.link.effects import Effects
    from atg.link.handlers import Handlers
    from atg.link.screens import Screens
    from atg.source.project import Project
    from atg.source.store import Store

T = TypeVar("T")


class App:
    def __init__(self, project: Project, cache: Path | None = None) -> None:
        self.project = project
        self._cache = cache
        self._parts: dict[object, Any] = {}

    @classmethod
    def load(cls, path: Path, *, cache: Path | None = None) -> App:
        """The Android project or APK at `path`. Raises InputError if there is none."""
        if path.is_file():
            from atg.apk.project import ApkProject

            return cls(ApkProject(path, cache), cache)
        from atg.source.project import Project

        return cls(Project.load(path), cache)

    def version_at(self, path: Path) -> App:
        """Another version of this app. The files that are the same in both are parsed once."""
        other = App.load(path, cache=self._cache)
        other.store = self.store
        return other

    @classmethod
    def empty(cls) -> App:
        """One that declares nothing, for a run that has only saved screens."""
        from atg.source.files import Files
        from atg.source.modules import Module
        from atg.source.project import Project

        files = Files(Path(os.devnull))
        return cls(Project(files, [Module(files.root, files, {})]))

    @property
    def is_empty(self) -> bool:
        return self.project.root == Path(os.devnull)

    @property
    def problems(self) -> list[Problem]:
        """The files that could not be read so far."""
        return sorted(set(self.project.problems))

    def read_ahead(self) -> None:
        """For work that will read much of the code: a second process may then help with it."""
        root = self.project.root
        self.store.read_ahead([f"{root}{os.sep}{it}" for it in self.project.unordered_code_files])

    def stop_reading_ahead(self) -> None:
        if "store" in vars(self):
            self.store.stop_reading_ahead()

    def part(self, make: Callable[[App], T]) -> T:
        """What `make` gives for this app, made once, so that its users share what it has learnt."""
        if make not in self._parts:
            self._parts[make] = make(self)
        made: T = self._parts[make]
        return made

    @cached_property
    def store(self) -> Store:
        from atg.source.store import Store

        return Store(self._cache, self.project.namespace)

    @cached_property
    def code(self) -> Code:
        from atg.link.code import Code

        return Code(self.project, self.store)

    @cached_property
    def screens(self) -> Screens:
        from atg.link.screens import Screens

        return Screens(self.project, self.code)

    @cached_property
    def handlers(self) -> Handlers:
        from atg.link.handlers import Handlers

        return Handlers(self)

    @cached_property
    def effects(self) -> Effects:
        from atg.link.effects import Effects

        return Effects(self)

    @cached_property
    def graph(self) -> Graph:
        from atg.graph import Graph

        return Graph(self)
