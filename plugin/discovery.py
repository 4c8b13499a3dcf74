"""Finds the app when neither an option nor a setting names it."""

import os
from collections.abc import Iterator
from pathlib import Path

from atg.errors import InputError
from atg.paths import BUILD_FOLDERS, INSTALLED_FOLDERS, repository_root

_SKIPPED_FOLDERS = BUILD_FOLDERS | INSTALLED_FOLDERS | {"bin"}  # Eclipse builds into bin
_MAX_DEPTH = 8
# The files that mark a project's root, the surest first.
_ROOT_MARKS = (("settings.gradle", "settings.gradle.kts"), ("build.gradle", "build.gradle.kts"))
_ADVICE = "name one with --app (pytest: --atg-app) or the `app` setting"


class NoAppError(InputError):
    """Saved screens can stand in for the app."""


def find_app(start: Path) -> Path:
    """The one Android project in the repository that holds `start`."""
    top = repository_root(start)
    projects = sorted({_project_root(folder, top) for folder in _manifest_folders(top)})
    if not projects:
        raise NoAppError(f"no Android app found under {top}; {_ADVICE}")
    if len(projects) > 1:
        names = ", ".join(os.path.relpath(project) for project in projects[:5])
        raise InputError(f"found {len(projects)} Android projects ({names}); {_ADVICE}")
    return projects[0]


def _manifest_folders(top: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(top):
        folder = Path(name)
        if "AndroidManifest.xml" in files:
            yield folder
        if "AndroidManifest.xml" in files or len(folder.parts) - len(top.parts) >= _MAX_DEPTH:
            folders.clear()
        folders[:] = [f for f in folders if f not in _SKIPPED_FOLDERS and not f.startswith(".")]


def _project_root(manifest_folder: Path, top: Path) -> Path:
    above = [f for f in (manifest_folder, *manifest_folder.parents) if f.is_relative_to(top)]
    for marks in _ROOT_MARKS:
        for folder in above:
            if any((folder / mark).is_file() for mark in marks):
                return folder
    is_source_set = manifest_folder.parent.name == "src"
    return manifest_folder.parent.parent if is_source_set else manifest_folder
