"""The project as users get it. These tests download its dependencies."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
PACKAGES = {"atg": "atg", "intention": "intention", "plugin": "pytest_atg_intent"}


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, "-C", folder, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's distributable files, committed."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in [*ROOT.glob("*.md"), "pyproject.toml", "LICENSE", ".pre-commit-hooks.yaml"]:
        shutil.copy(ROOT / file, folder)
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        git(folder, *command)
    return folder


def test_wheel_made_from_the_sdist_holds_every_file(repository, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    tracked = [name.split("/", 1) for name in git(repository, "ls-files", *PACKAGES).splitlines()]
    assert shipped == {f"{PACKAGES[package]}/{rest}" for package, rest in tracked}
    assert wheel.stat().st_size < 25_000_000


def test_pre_commit_installs_the_hook_and_annotates(repository, example, write, tmp_path_factory):
    config = f"""
        repos:
          - repo: {repository}
            rev: {git(repository, "rev-parse", "HEAD")}
            hooks:
              - id: atg-intent-annotate
    """
    write({".pre-commit-config.yaml": config})
    git(example, "init")
    git(example, "add", ".")
    home = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def run_hook():
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, env=os.environ | home, capture_output=True, text=True)

    first = run_hook()
    assert "files were modified by this hook" in first.stdout, first.stdout
    assert "# atg-intent: " in (example / "python-suite/test_notes.py").read_text()
    git(example, "add", ".")
    assert run_hook().returncode == 0
