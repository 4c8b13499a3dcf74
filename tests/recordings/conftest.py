import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from pytest_atg_intent.cli import main

ROOT = Path(__file__).parents[2]
REPLAY = SimpleNamespace(**runpy.run_path(str(ROOT / "tools" / "replay" / "replay.py")))


@pytest.fixture(scope="session")
def appium_url():
    if not (REPLAY.APPIUM.exists() and shutil.which("node")):
        pytest.skip("Appium is not installed: ./run setup")
    with REPLAY.appium_server() as url:
        yield url


def _pytest(folder, *arguments, **variables):
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "-q", *arguments]
    environment = os.environ | variables
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def run_pytest():
    return _pytest


@pytest.fixture(scope="session")
def recorded_run(appium_url, tmp_path_factory):
    """The example suite, recorded by two workers, with the app's source at hand."""
    folder = REPLAY.copy_suite(tmp_path_factory.mktemp("recorded"))
    options = ["--atg-record", "--atg-app", ROOT / "examples" / "notes-app", "-n", "2"]
    cache = str(tmp_path_factory.mktemp("cache"))
    return folder, _pytest(folder, *options, APPIUM_URL=appium_url, ATG_INTENT_CACHE=cache)


@pytest.fixture
def recorded(recorded_run, tmp_path, monkeypatch):
    """A copy of that suite and its recordings as the current folder. It holds no app."""
    folder = shutil.copytree(recorded_run[0], tmp_path / "suite")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def suite_copy(tmp_path):
    return REPLAY.copy_suite(tmp_path)


@pytest.fixture
def notes_app(tmp_path):
    return shutil.copytree(ROOT / "examples" / "notes-app", tmp_path / "app")


@pytest.fixture
def ask(capsys):
    """Runs a command, and gives its JSON document with `code` and `err` added."""

    def run(*arguments):
        code = main([*map(str, arguments), "--format", "json"])
        out, err = capsys.readouterr()
        return json.loads(out or "{}") | {"code": code, "err": err}

    return run
