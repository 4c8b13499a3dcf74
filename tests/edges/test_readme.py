import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pytest_atg_intent.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def python_example(page):
    return re.search(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_readme_shows_what_annotate_writes(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    assert main(["annotate"]) == 0
    assert python_example("README.md") in Path("python-suite/test_notes.py").read_text("utf-8")


def test_the_api_example_runs():
    command = [sys.executable, "-c", python_example("docs/api.md")]
    printed = subprocess.check_output(command, cwd=ROOT / "examples", text=True)
    assert 'Enter "Groceries" as the note title' in printed
    assert "NoteListActivity launch com.example.notes.NoteEditorActivity" in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
