"""Additions to the `shop` project, and ways to change it."""

import re
import subprocess
import sys
from pathlib import Path

CART = "app/res/layout/cart.xml"
DRIVER = """
    from unittest.mock import Mock

    import pytest

    @pytest.fixture
    def driver():
        return Mock()
"""


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, "-c", "protocol.file.allow=always", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit():
    """Commit the current folder, in a new repository if need be."""
    if not Path(".git/objects").exists():
        Path(".git/HEAD").unlink(missing_ok=True)
        git("init")
    git("add", ".")
    git("commit", "--allow-empty", "-m", "Change")


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def rename_id(old, new):
    """In the example's app."""
    for file in Path("notes-app").rglob("*.*"):
        if file.is_file():
            file.write_bytes(
                re.sub(rf"(?<=id[./]){old}\b".encode(), new.encode(), file.read_bytes())
            )


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, capture_output=True, text=True)
