"""Paths as reports show them, and the repository that holds a folder."""

import os
from pathlib import Path

# Folders that hold none of a project's own sources.
INSTALLED_FOLDERS = frozenset({"node_modules", "site-packages", "__pycache__", "venv"})
BUILD_FOLDERS = frozenset({"build", "target", "out", "dist"})


def relative(path: str | Path, start: str | Path = os.curdir) -> str:
    """With "/" on every system."""
    return os.path.relpath(path, start).replace(os.sep, "/")


def folders_up_to_repository(start: Path) -> list[Path]:
    """`start` and its parents, up to the repository's root if there is one."""
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if (folder / ".git").exists():
            break
    return folders


def repository_root(start: Path) -> Path:
    """`start` itself where no repository holds it."""
    top = folders_up_to_repository(start)[-1]
    return top if (top / ".git").exists() else start
