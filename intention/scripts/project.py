"""The files of a suite's project, listed and parsed on demand."""

import operator
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, takewhile
from pathlib import Path

from atg.errors import Problem
from atg.paths import BUILD_FOLDERS, INSTALLED_FOLDERS, relative
from atg.source.lines import without_lone_cr
from intention.scripts import ir
from intention.scripts.values import Module

MAX_FILE_BYTES = 2_000_000
MAX_FOLDERS = 20_000
_MARKERS = (
    "pyproject.toml", "setup.py", "setup.cfg", "tox.ini", "pytest.ini", "requirements.txt",
    "behave.ini", "atg-intent.toml", "pom.xml", "build.gradle", "build.gradle.kts",
)  # fmt: skip
_PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"


def files_under(folder: Path) -> Iterator[Path]:
    for parent, names in _walk(folder):
        yield from (Path(parent, name) for name in names)


def _walk(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Folders with their files, but no hidden ones, virtualenvs or build output."""
    for parent, folders, names in islice(os.walk(folder), MAX_FOLDERS):
        if "pyvenv.cfg" in names or "conda-meta" in folders:
            folders.clear()
            continue
        is_project = any(marker in names for marker in _MARKERS) or parent == str(folder)
        skipped = INSTALLED_FOLDERS | BUILD_FOLDERS if is_project else INSTALLED_FOLDERS
        folders[:] = sorted(f for f in folders if f not in skipped and not f.startswith("."))
        yield parent, sorted(names)


def root_of(folder: Path) -> Path:
    """The repository that holds the folder, or failing that the best guess at its project."""
    ancestors = [a for a in (folder, *folder.parents) if a not in Path.home().parents]
    if repository := next((a for a in ancestors if (a / ".git").exists()), None):
        return repository
    marked = next((a for a in ancestors if any((a / m).is_file() for m in _MARKERS)), None)
    current = Path.cwd() if Path.cwd() in ancestors else None
    sources = next((a.parent for a in ancestors if a.name in {"src", "tests", "features"}), None)
    return min(filter(None, (marked, current)), key=_depth, default=sources or folder)


def _depth(path: Path) -> int:
    return len(path.parts)


class Project:
    def __init__(self, root: Path, problems: set[Problem]) -> None:
        self.root = root
        self.data: dict[Path, Module] = {}  # the data files that have been read
        self._problems = problems
        self._sources: dict[str, dict[Path, bytes]] = {}
        self._searches: dict[tuple[str, str], list[Path]] = {}
        self._mentions: dict[tuple[Path, str, re.Pattern[bytes]], bool] = {}
        self._modules: dict[Path, Module | None] = {}
        self._imports: dict[tuple[Path, str], Path | None] = {}
        self.unparsed: set[str] = set()  # the imported files that could not be read
        self._stand_in = cache(lambda path: Module(path, relative(path), ir.Unit(())))

    @cached_property
    def _folders_by_file(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for parent, names in _walk(self.root):
            for name in names:
                index.setdefault(name, []).append(parent)
        return index

    @cached_property
    def top_folders(self) -> frozenset[str]:
        return frozenset(path.name for path in self.root.glob("*/") if path.is_dir())

    def report(self, path: Path, message: str) -> None:
        self._problems.add(Problem(relative(path), message))

    def read(self, path: Path) -> bytes | None:
        try:
            if not path.is_file():
                self.report(path, "is not a regular file")
            elif path.stat().st_size > MAX_FILE_BYTES:
                self.report(path, f"is larger than the limit of {MAX_FILE_BYTES:,} bytes")
            else:
                return without_lone_cr(path.read_bytes())
        except OSError as error:
            self.report(path, f"cannot be read: {error.strerror}")
        return None

    def containing(self, suffix: str, pattern: str) -> list[Path]:
        """The files of one kind in which a regular expression is found."""
        if suffix not in self._sources:
            self._sources[suffix] = {path: self.read(path) or b"" for path in self.files(suffix)}
        if (suffix, pattern) not in self._searches:
            search = re.compile(pattern.encode()).search
            sources = self._sources[suffix].items()
            self._searches[suffix, pattern] = [path for path, source in sources if search(source)]
        return self._searches[suffix, pattern]

    def mentions(self, folder: Path, suffix: str, pattern: re.Pattern[bytes]) -> bool:
        """Whether some file under the folder does. Unlike `containing`, it stops at the first."""
        key = (folder, suffix, pattern)
        if key not in self._mentions:
            paths = (path for path in files_under(folder) if path.suffix == suffix)
            self._mentions[key] = any(pattern.search(self.read(path) or b"") for path in paths)
        return self._mentions[key]

    def files(self, suffix: str) -> list[Path]:
        index = self._folders_by_file
        return sorted(Path(f, name) for name in index if name.endswith(suffix) for f in index[name])

    def module(self, path: Path) -> Module | None:
        if path not in self._modules:
            unit = ir.Unit(()) if path.is_dir() else self._parse(path)
            self._modules[path] = Module(path, relative(path), unit) if unit else None
        return self._modules[path]

    def _parse(self, path: Path) -> ir.Unit | None:
        source = self.read(path)
        if path.suffix == ".java":
            from intention.scripts.lower.java import lower
        else:
            from intention.scripts.lower.python import lower
        try:
            return None if source is None else lower(source)
        except SyntaxError as error:
            language = "Java" if path.suffix == ".java" else _PYTHON
            self.report(path, f"does not parse as {language} at line {error.lineno or 1}")
        except ValueError:
            self.report(path, "does not parse")
        except (RecursionError, MemoryError):
            self.report(path, "is nested too deeply to be read")
        return None

    def python_module(self, name: str, origin: Module) -> Module | None:
        key = (origin.folder, name)
        if key not in self._imports:
            self._imports[key] = self._python_path(name, origin.folder)
        return self.imported(self._imports[key], origin)

    def imported(self, path: Path | None, origin: Module) -> Module | None:
        """A file that cannot be read still counts among those that `origin` uses."""
        module = self.module(path) if path else None
        if path and module is None and origin.uses is not None:
            self.unparsed.add(relative(path))
            origin.uses.add(self._stand_in(path))
        return module

    def _python_path(self, name: str, folder: Path) -> Path | None:
        parts = [part for part in name.split(".") if part]
        bases = [folder, *folder.parents]
        if level := len(name) - len(name.lstrip(".")):
            bases = bases[level - 1 : level]
        else:  # the root itself may be a package
            bases = [base for base in bases if base.is_relative_to(self.root.parent)]
        places = [base.joinpath(*parts) for base in bases]
        files = (f for p in places for f in (p / "__init__.py", Path(f"{p}.py")) if f.is_file())
        found = next(files, None) or next(filter(_holds_python, places), None)
        if found or level:
            return found
        # The suite puts some other folder on the import path.
        tails = ([*parts[:-1], f"{parts[-1]}.py"], [*parts, "__init__.py"])
        paths = (path for tail in tails for path in self.ending_with(tail))
        roots = (p for p in paths if len(parts) > 1 or not _is_in_package(p))
        return nearest(roots, folder)

    def java_module(self, qualified: str, origin: Module) -> Module | None:
        """The file of a top-level class, even if its folder does not follow its package."""
        folder = origin.folder
        key = (folder, qualified)
        if key not in self._imports:
            package, _, name = qualified.rpartition(".")
            beside = folder / f"{name}.java"
            if package == origin.unit.package and beside.is_file():
                paths = [beside]
            else:
                paths = self.ending_with([f"{name}.java"])
                paths.sort(key=lambda path: -shared_depth(path, folder))
            mark = package.encode()
            modules = ((p, self.module(p)) for p in paths if mark in (self.read(p) or b""))
            fitting = (path for path, it in modules if it is None or it.unit.package == package)
            self._imports[key] = next(fitting, None)
        return self.imported(self._imports[key], origin)

    def ending_with(self, parts: list[str]) -> list[Path]:
        paths = (Path(folder, parts[-1]) for folder in self._folders_by_file.get(parts[-1], ()))
        return [path for path in paths if list(path.parts[-len(parts) :]) == parts]


def _holds_python(folder: Path) -> bool:
    return folder.is_dir() and any(path.suffix == ".py" for path in files_under(folder))


def _is_in_package(path: Path) -> bool:
    folder = path.parent.parent if path.name == "__init__.py" else path.parent
    return (folder / "__init__.py").is_file()


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, one, other)))


def shared_depth(one: Path, other: Path) -> int:
    return shared_length(one.parts, other.parts)


def nearest(paths: Iterable[Path], folder: Path) -> Path | None:
    return max(paths, key=lambda path: shared_depth(path, folder), default=None)
