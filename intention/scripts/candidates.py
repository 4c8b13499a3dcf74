"""Which files may hold Appium tests."""

import re
from collections.abc import Iterator
from pathlib import Path

from intention.scripts.project import Project, files_under
from intention.scripts.runners import python

SUFFIXES = (".py", ".java", ".feature")

# A Java file in a folder is parsed only if it may hold a test; most of an app's own do not.
_JAVA_SIGNS = (b"Test", b"void main")
_CLIENTS = re.compile(rb"io\.appium|org\.openqa|com\.codeborne")
_ON_DEVICE = re.compile(
    rb"import (static )?(android(x|\.support|)\.test|com\.robotium|org\.robolectric)\."
)
_MANIFESTS = ("src/main/AndroidManifest.xml", "AndroidManifest.xml")


def candidates(project: Project, path: Path) -> Iterator[Path]:
    """Those under a folder, or a named file with the features that it binds."""
    files = _in_folder(project, path) if path.is_dir() else _with_features(project, path)
    return (file for file in files if file.suffix != ".java" or not _is_apps_own(project, file))


def _in_folder(project: Project, folder: Path) -> Iterator[Path]:
    for path in files_under(folder):
        if path.suffix == ".java":
            source = project.read(path) or b""
            if any(sign in source for sign in _JAVA_SIGNS):
                yield path
        elif path.suffix in SUFFIXES:
            yield path


def _with_features(project: Project, path: Path) -> Iterator[Path]:
    yield path
    module = project.module(path) if path.suffix == ".py" else None
    for written in python.features(module) if module else ():
        tail = f"/{written.lstrip('./').rstrip('/')}/"
        yield from (each for each in project.files(".feature") if tail in f"{each.as_posix()}/")


def _is_apps_own(project: Project, path: Path) -> bool:
    """Espresso and its kin also click and type, and an app's unit tests lead deep into its code."""
    source = project.read(path) or b""
    if _CLIENTS.search(source):
        return False
    if _ON_DEVICE.search(source):
        return True
    folders = (folder for folder in path.parents if folder.name == "src")
    modules = (each.parent for each in folders if each.parent.is_relative_to(project.root))
    module = next((m for m in modules if any((m / it).is_file() for it in _MANIFESTS)), None)
    if module is None:
        return False
    near = (folder for folder in path.parents[:2] if folder.is_relative_to(module))
    return not any(project.mentions(folder, ".java", _CLIENTS) for folder in (*near, module))
