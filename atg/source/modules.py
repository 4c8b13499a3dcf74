"""Which modules of a repository make up its app, and which files each one holds."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from atg.paths import BUILD_FOLDERS, INSTALLED_FOLDERS
from atg.source.files import Files, entries, walk
from atg.source.gradle import BuildScript, catalog_versions, constants_in, key_of

MANIFEST = "AndroidManifest.xml"

_SCRIPTS = ("build.gradle", "build.gradle.kts")
_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_NOT_MODULES = (
    INSTALLED_FOLDERS | BUILD_FOLDERS | {"res", "assets", "bin", "gen", "buildSrc", "Pods"}
)
_TEST_SET = re.compile(r"^tests?(?![a-z])|Tests?(?![a-z])|^(ios|js|desktop|native|wasm\w*)Main$")
_SOURCE_SET_PARTS = frozenset({"java", "kotlin", "res", MANIFEST})
_SHARED_BUILD_CODE = (
    "*.gradle*",
    "gradle/*.gradle*",
    *(f"{name}/src/main/**/*.*" for name in ("buildSrc", "build-logic", "build-logic/*")),
)
_LEVELS_TO_BUILD_ROOT = 4


class Module:
    def __init__(self, folder: Path, files: Files, constants: dict[str, str]) -> None:
        self.folder = folder
        self._files = files
        scripts = [files.relative(folder / name) for name in _SCRIPTS if (folder / name).is_file()]
        self.script = BuildScript(files.text(scripts[0]), constants) if scripts else None

    @cached_property
    def source_sets(self) -> list[Path]:
        """The folders of src/ that are built into the app, main first; none in the old layout."""
        sets = [self.folder / "src" / name for name in entries(self.folder / "src")[0]]
        if not any(_SOURCE_SET_PARTS.intersection(chain(*entries(path))) for path in sets):
            return []
        kept = (path for path in sets if not _TEST_SET.search(path.name))
        return sorted(kept, key=lambda path: path.name != "main")

    @cached_property
    def manifests(self) -> list[str]:
        paths = (folder / MANIFEST for folder in [self.folder, *self.source_sets])
        return [self._files.relative(path) for path in paths if path.is_file()]

    @cached_property
    def _manifest_bytes(self) -> bytes:
        return b"".join(map(self._files.read, self.manifests))

    @property
    def is_android(self) -> bool:
        return bool(self.manifests) or bool(self.script and self.script.is_library)

    @property
    def is_test(self) -> bool:
        if self.script:
            return self.script.is_test
        return b"<instrumentation" in self._manifest_bytes and not self.has_launcher

    @cached_property
    def is_application(self) -> bool:
        if self.script and (self.script.is_application or self.script.is_library):
            return self.script.is_application and bool(self.manifests)
        return self.has_launcher or (self.folder.name == "app" and bool(self.manifests))

    @property
    def has_launcher(self) -> bool:
        return b"LAUNCHER" in self._manifest_bytes

    @property
    def prominence(self) -> tuple[bool, bool, bool, int]:
        """Orders modules by how likely each is to be the repository's app."""
        activities = self._manifest_bytes.count(b"<activity")
        return self.is_application, self.folder.name == "app", self.has_launcher, activities

    @cached_property
    def implied_namespace(self) -> str:
        """Where a build plugin sets it: the package that holds the manifest's `.Name` classes."""
        names = re.findall(rb'name="((?:\.\w+)+)"', self._manifest_bytes)
        files = [file for file in self.source_files() if file.endswith((".java", ".kt"))]
        for name in map(bytes.decode, names):
            package, _, stem = name.rpartition(".")
            for file in (it for it in files if it.rpartition(".")[0].endswith(f"/{stem}")):
                declared = rf"(?m)^\s*package\s+([\w.]+){re.escape(package)}(?![\w.])"
                if found := re.search(declared, self._files.text(file)):
                    return found[1]
        return ""

    def applied_code(self, top: Path) -> Iterator[str]:
        """The scripts that its own includes. `top` is the root of the build."""
        names = self.script.applied if self.script else []
        paths = (folder / name for name in names for folder in (self.folder, top))
        return (self._files.text(self._files.relative(it)) for it in paths if it.is_file())

    def source_files(self) -> Iterator[str]:
        """Every file of its source sets, resources and assets."""
        for top in self._source_folders():
            start = self._files.relative(top)
            for folder, _, names in walk(top):
                prefix = start + folder[len(str(top)) :].replace(os.sep, "/")
                yield from (f"{prefix}/{name}" for name in names)

    def _source_folders(self) -> list[Path]:
        loose = ["res", "assets", "java", "kotlin"] + ([] if self.source_sets else ["src"])
        declared = self.script.source_folders if self.script else []
        added = [name for name in declared if "$" not in name and "build" not in Path(name).parts]
        paths = (Path(os.path.normpath(self.folder / name)) for name in loose + added)
        inside = (path for path in paths if not self.folder.is_relative_to(path))
        return list(dict.fromkeys([*self.source_sets, *inside]))


def build_root(folder: Path) -> Path:
    """The folder with the Gradle settings that this one is built under, or else itself."""
    for candidate in [folder, *folder.parents[:_LEVELS_TO_BUILD_ROOT]]:
        if any((candidate / name).is_file() for name in _SETTINGS):
            return candidate
        if (candidate / ".git").exists():
            break
    return folder


def app_modules(files: Files) -> list[Module]:
    """The app's module, then those that are built into it. Empty if there is no Android module."""
    is_module = any((files.root / name).is_file() for name in _SCRIPTS)
    top = build_root(files.root) if is_module else files.root
    modules = _modules_under(top, files)
    candidates = [m for m in modules if m.manifests and m.folder.is_relative_to(files.root)]
    if not candidates:
        return []
    app = max(candidates, key=lambda module: (module.folder == files.root, module.prominence))
    # With no script to ask, a launcher marks another app, unless ours must borrow it.
    borrows = app.script is None and not app.has_launcher
    libraries = [m for m in modules if m is not app and (borrows or not m.is_application)]
    chosen = _with_dependencies(app, libraries)
    # Build plugins can add modules that no script names, so a lone app gets every library.
    is_alone = len(libraries) == len(modules) - 1
    if is_alone or app.script is None:
        chosen += [m for m in libraries if m.is_android and m not in chosen]
    return chosen


def _modules_under(top: Path, files: Files) -> list[Module]:
    constants: dict[str, str] = {}
    modules = []
    for folder, subfolders, names in walk(top):
        if not set(_SETTINGS).isdisjoint(names):
            constants = {**constants, **_shared_constants(Path(folder), files)}
        skipped = _NOT_MODULES
        if "src" in subfolders or MANIFEST in names:
            module = Module(Path(folder), files, constants)
            modules.append(module)
            # Some repositories keep the whole build under a folder named src.
            if module.manifests or module.source_sets or module.script:
                skipped |= {"src"}
        subfolders[:] = [name for name in subfolders if name not in skipped]
    return [module for module in modules if not module.is_test]


def shared_build_code(top: Path, files: Files) -> Iterator[str]:
    """The scripts and plugins with which a build can set up all its modules at once."""
    paths = {path for pattern in _SHARED_BUILD_CODE for path in top.glob(pattern) if path.is_file()}
    return (files.text(files.relative(path)) for path in sorted(paths))


def _shared_constants(top: Path, files: Files) -> dict[str, str]:
    constants: dict[str, str] = {}
    for code in shared_build_code(top, files):
        constants |= constants_in(code)
    for path in sorted(top.glob("gradle/*.toml")):
        constants |= catalog_versions(files.text(files.relative(path)))
    if (top / "gradle.properties").is_file():
        properties = files.text(files.relative(top / "gradle.properties"))
        constants |= dict(re.findall(r"(?m)^(\w+)[ \t]*=[ \t]*(\S+)", properties))
    return constants


def _with_dependencies(app: Module, libraries: list[Module]) -> list[Module]:
    own, others = _Directory([app]), _Directory(libraries)
    features = [m for m in libraries if m.script and own.named(m.script.projects)]
    chosen = [app, *features]
    for module in chosen:
        needed = others.named(module.script.projects) if module.script else []
        chosen += [library for library in dict.fromkeys(needed) if library not in chosen]
    return chosen


class _Directory:
    def __init__(self, modules: list[Module]) -> None:
        self._by_ending: dict[str, list[Module]] = {}
        self._by_name: dict[str, list[Module]] = {}
        for module in modules:
            self._by_name.setdefault(key_of(module.folder.name), []).append(module)
            for ending in _endings(module.folder):
                self._by_ending.setdefault(ending, []).append(module)

    def named(self, projects: list[str]) -> list[Module]:
        """Those whose folders end like these Gradle paths, or failing that like their names."""
        found = []
        for project in projects:
            whole, last = key_of(project), key_of(re.split(r"[:.]", project)[-1])
            found += self._by_ending.get(whole) or self._by_name.get(last, [])
        return found


def _endings(folder: Path) -> list[str]:
    return [key_of("".join(folder.parts[start:])) for start in range(len(folder.parts))]
