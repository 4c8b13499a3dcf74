"""Which files differ between two versions of an app and of whatever lies around it."""

import filecmp
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from atg.app import App
from atg.source.files import MAX_FILE_BYTES
from atg.source.modules import build_root
from intention.scripts.project import files_under

_CODE = (".py", ".java", ".kt", ".kts", ".gradle", ".feature", ".js", ".ts", ".tsx", ".dart")


@dataclass(frozen=True, slots=True)
class Difference:
    base: App
    app: App
    files: tuple[str, ...]  # changed, added or deleted; from the app's root, which they may leave

    @classmethod
    def between(cls, base: App, app: App) -> Self:
        """Of two copies of a project, or two APKs. An APK and a project differ as a whole."""
        if base.project.root.is_file() and app.project.root.is_file():
            return cls._of_builds(base, app)
        if base.project.root.is_file() or app.project.root.is_file():
            return cls._of(base, app, ["."])
        builds = {it.project.files.relative(build_root(it.project.root)) for it in (base, app)}
        top = builds.pop() if len(builds) == 1 else "."
        names = [*_under(top, base, app), *base.project.source_files, *app.project.source_files]
        return cls._of(base, app, names)

    @classmethod
    def among(cls, base: App, app: App, suspects: Iterable[Path], new: Iterable[Path]) -> Self:
        """Where version control has named the candidates, and the files that it does not track.

        Of those only sources count, since reports and logs gather in any work tree.
        """
        relative, sources = app.project.files.relative, set(app.project.source_files)
        names = [name for path in suspects for name in _under(relative(path), base, app)]
        names += (name for name in map(relative, new) if name in sources or name.endswith(_CODE))
        return cls._of(base, app, names)

    @classmethod
    def _of_builds(cls, base: App, app: App) -> Self:
        old, new = base.project, app.project
        names = sorted({*old.source_files, *new.source_files})
        return cls(base, app, tuple(it for it in names if old.files.read(it) != new.files.read(it)))

    @classmethod
    def _of(cls, base: App, app: App, names: Iterable[str]) -> Self:
        old, new = base.project.root, app.project.root
        return cls(base, app, tuple(it for it in sorted({*names}) if _differs(old / it, new / it)))


def _under(name: str, *versions: App) -> Iterator[str]:
    for project in (version.project for version in versions):
        path = project.root / name
        yield from map(project.files.relative, files_under(path) if path.is_dir() else [path])


def _differs(old: Path, new: Path) -> bool:
    """Line ends aside, which a checkout on Windows rewrites."""
    try:
        if not (old.is_file() and new.is_file()):
            return old.is_file() or new.is_file()
        if max(old.stat().st_size, new.stat().st_size) > MAX_FILE_BYTES:
            return not filecmp.cmp(old, new, shallow=False)
        return len({path.read_bytes().replace(b"\r\n", b"\n") for path in (old, new)}) > 1
    except OSError:
        return True
