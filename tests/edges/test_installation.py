"""The project as users get it. These tests download its dependencies."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from shops import git, rename_id

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
PACKAGES = {"atg": "atg", "intention": "intention", "plugin": "pytest_atg_intent"}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree's distributable files, committed."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in [*ROOT.glob("*.md"), "pyproject.toml", "LICENSE", ".pre-commit-hooks.yaml"]:
        shutil.copy(ROOT / file, folder)
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"]):
        git("-C", folder, *command)
    return folder


def test_wheel_made_from_the_sdist_holds_every_file(repository, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    tracked = [
        name.split("/", 1) for name in git("-C", repository, "ls-files", *PACKAGES).splitlines()
    ]
    assert shipped == {f"{PACKAGES[package]}/{rest}" for package, rest in tracked}
    assert wheel.stat().st_size < 25_000_000


def test_pre_commit_installs_and_runs_both_hooks(repository, example, write, tmp_path_factory):
    config = f"""
        repos:
          - repo: {repository}
            rev: {git("-C", repository, "rev-parse", "HEAD")}
            hooks:
              - id: atg-intent-annotate
              - id: atg-intent-check
    """
    write({".pre-commit-config.yaml": config})
    git("init")
    git("add", ".")
    home = {"PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("pre-commit"))}

    def run_hook():
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, env=os.environ | home, capture_output=True, text=True)

    first = run_hook()
    assert "files were modified by this hook" in first.stdout, first.stdout
    assert "# atg-intent: " in (example / "python-suite/test_notes.py").read_text()
    git("add", ".")
    assert run_hook().returncode == 0

    git("commit", "-m", "Start")
    rename_id("fab", "add")
    git("add", ".")
    app_only = run_hook()
    assert re.search(r"atg-intent check\.+Failed", app_only.stdout), app_only.stdout
    assert "error[stale-locator]" in app_only.stdout


def test_tox_example_installs_the_project_and_checks(repository, example):
    pytest.importorskip("tox")
    source = {"ATG_INTENT_SOURCE": str(repository)}
    command = [sys.executable, "-m", "tox", "run", "--", "--strict"]
    done = subprocess.run(command, env=os.environ | source, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "found nothing wrong" in done.stdout
