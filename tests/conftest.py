import shutil
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from android import app_with
from pytest_atg_intent.cli import main

pytest_plugins = ["pytester"]

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def _private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ATG_INTENT_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(autouse=True)
def _faults_are_raised(monkeypatch):
    monkeypatch.setenv("ATG_INTENT_DEBUG", "1")


@pytest.fixture
def write(tmp_path):
    """Write dedented files into the test's folder, and return that folder."""

    def write_files(files):
        for name, text in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return tmp_path

    return write_files


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        return Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def example(tmp_path, monkeypatch):
    """A copy of examples/ as the current folder."""
    litter = shutil.ignore_patterns(".*", "__pycache__", "ruff.toml")
    shutil.copytree(EXAMPLES, tmp_path, ignore=litter, dirs_exist_ok=True)
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def shop(write, monkeypatch):
    """A repository with a one-button app and one test, as the current folder."""
    widgets = """
        <Button android:id="@+id/b1" android:text="Pay now"/>
        <EditText android:id="@+id/e1" android:hint="Coupon"/>
        <EditText android:id="@+id/e2" android:inputType="textPassword"/>
    """
    folder = write(
        {
            ".git/HEAD": "",
            **app_with(widgets),
            "tests/test_pay.py": """
                def test_pay(driver):
                    driver.find_element("id", "b1").click()
                """,
        }
    )
    monkeypatch.chdir(folder)
    return folder
