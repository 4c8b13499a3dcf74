"""An Android project on disk: its modules, files, ids and dependencies."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from atg.errors import InputError, Problem
from atg.model import HOLE
from atg.source.files import Files
from atg.source.gradle import catalog_libraries
from atg.source.manifest import Manifest, merge
from atg.source.modules import Module, app_modules, build_root, shared_build_code
from atg.source.resource_files import ResourceFolders
from atg.source.resources import Resources

# Toolkits that draw the app's widgets from code that is not Android source.
_FOREIGN_TOOLKITS = {
    "React Native": ("com.facebook.react", "react-native"),
    "Flutter": ("io.flutter", "flutterEmbedding", "flutter-gradle-plugin", "flutter.gradle"),
    "Cordova": ("org.apache.cordova", "CordovaLib"),
    "Capacitor": ("capacitor-android",),
}


class Project:
    """Everything is read on first use. Files are named by their path from `root`, with "/"."""

    def __init__(self, files: Files, modules: list[Module]) -> None:
        self.root = files.root
        self.files = files
        self.modules = modules  # the app's own first
        self._preferred: tuple[str, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Project:
        """The app in a repository or module."""
        if not path.is_dir():
            cause = "is not a folder" if path.exists() else "does not exist"
            raise InputError(f"the app {path} {cause}")
        files = Files(path.resolve())
        modules = app_modules(files)
        if not modules:
            raise InputError(f"no Android project in {path}: it has no AndroidManifest.xml")
        return cls(files, modules)

    @property
    def problems(self) -> list[Problem]:
        """The bad files met so far."""
        return self.files.problems

    @cached_property
    def source_files(self) -> tuple[str, ...]:
        """Code, resources and assets. Of two that declare the same thing, the first counts."""
        return tuple(sorted(self._listed, key=lambda file: not _is_in(file, self._preferred)))

    @cached_property
    def _listed(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(file for m in self.modules for file in m.source_files()))

    def prefer(self, source_sets: Iterable[str]) -> None:
        """Let these source sets count first. It raises if files were listed in another order."""
        preferred = tuple(f"src/{name}/" for name in source_sets)
        listed = self.source_files if "source_files" in vars(self) else ()
        if any(_is_in(file, preferred) != _is_in(file, self._preferred) for file in listed):
            raise InputError("the suite is for another flavour than was read: load the app again")
        self._preferred = preferred

    @cached_property
    def code_files(self) -> tuple[str, ...]:
        return _code_among(self.source_files)

    @property
    def unordered_code_files(self) -> tuple[str, ...]:
        """Those that are on disk. They may be asked for before a flavour is preferred."""
        return _code_among(self._listed)

    @property
    def manifest_files(self) -> list[str]:
        return [file for module in self.modules for file in module.manifests]

    @cached_property
    def manifest(self) -> Manifest:
        return merge(
            (file, root, root.get("package") or self._namespace_of(module))
            for module in self.modules
            for file in module.manifests
            if (root := self.files.xml(file)) is not None
        )

    @cached_property
    def resources(self) -> Resources:
        scripts = [module.script for module in reversed(self.modules) if module.script]
        generated = {name: text for script in scripts for name, text in script.strings.items()}
        return Resources(ResourceFolders(self.files, self.source_files), generated)

    @cached_property
    def namespace(self) -> str:
        """The package of the app module's R class."""
        return self._namespace_of(self.modules[0])

    @cached_property
    def namespaces(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(self._namespace_of, self.modules))))

    @cached_property
    def application_ids(self) -> tuple[str, ...]:
        """The package of each variant, as far as they are known."""
        known = [name for name in self._variant_ids if HOLE not in name]
        return tuple(known or filter(None, [self.namespace]))

    @property
    def are_application_ids_certain(self) -> bool:
        """Whether no build of this project can have another package."""
        script = self.modules[0].script
        if script is None or script.sets_ids_otherwise or HOLE in "".join(self._variant_ids):
            return False
        return "applicationId" not in self._build_logic

    @cached_property
    def dependencies(self) -> tuple[str, ...]:
        """Libraries as "group:artifact"."""
        return tuple(sorted(self._dependencies - {HOLE}))

    @property
    def are_dependencies_certain(self) -> bool:
        """Whether the build scripts name every library in a way that could be read."""
        has_archives = any(any(m.folder.glob("libs/*.aar")) for m in self.modules)
        has_scripts = all(module.script for module in self.modules)
        is_shared = re.search(r"(?i)implementation[\s\"'(]", self._build_logic)
        return has_scripts and not (has_archives or is_shared or HOLE in self._dependencies)

    @property
    def packed_ids(self) -> frozenset[str] | None:
        """Every id, those of libraries included. Only a build tells them."""
        return None

    @cached_property
    def foreign_toolkit(self) -> str | None:
        """React Native, Flutter or the like, if the app's widgets are not in Android source."""
        app = self.modules[0]
        text = "".join(
            [app.script.source if app.script else "", *map(self.files.text, app.manifests)]
        )
        named = (name for name, signs in _FOREIGN_TOOLKITS.items() if any(s in text for s in signs))
        return next(named, None)

    @cached_property
    def _build_logic(self) -> str:
        own = {module.script.source for module in self.modules if module.script}
        top = build_root(self.modules[0].folder)
        applied = (code for module in self.modules for code in module.applied_code(top))
        shared = (*shared_build_code(top, self.files), *applied)
        return "\n".join(code for code in shared if code not in own)

    @cached_property
    def _variant_ids(self) -> list[str]:
        script = self.modules[0].script
        return script.application_ids(self.namespace) if script else []

    @cached_property
    def _dependencies(self) -> set[str]:
        catalog: dict[str, tuple[str, ...]] = {}
        for path in sorted(build_root(self.modules[0].folder).glob("gradle/*.toml")):
            file = self.files.relative(path)
            try:
                catalog |= catalog_libraries(self.files.text(file))
            except tomllib.TOMLDecodeError as error:
                self.files.report(file, f"not valid TOML: {error}")
        scripts = (module.script for module in self.modules if module.script)
        return {name for script in scripts for name in script.dependencies(catalog)}

    def _namespace_of(self, module: Module) -> str:
        if module.script and module.script.namespace:
            return module.script.namespace
        roots = (root for root in map(self.files.xml, module.manifests) if root is not None)
        declared = next(filter(None, (root.get("package") for root in roots)), None)
        return declared or module.implied_namespace


def _code_among(files: Iterable[str]) -> tuple[str, ...]:
    code = (file for file in files if file.endswith((".java", ".kt")))
    return tuple(file for file in code if "/assets/" not in f"/{file}")


def _is_in(file: str, folders: tuple[str, ...]) -> bool:
    return any(it in file for it in folders)
