import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pytest_atg_intent.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def example_in(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_the_readme_shows_what_annotate_writes(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    file, patch = Path("python-suite/test_notes.py"), example_in("README.md", "diff")
    assert re.sub(r"(?m)^\+.*\n|^ ", "", patch) in file.read_text("utf-8")
    assert main(["annotate"]) == 0
    assert re.sub(r"(?m)^.", "", patch) in file.read_text("utf-8")


def test_the_api_example_runs():
    command = [sys.executable, "-c", example_in("docs/api.md", "python")]
    printed = subprocess.check_output(command, cwd=ROOT / "examples", text=True)
    assert 'Enter "Groceries" as the note title' in printed
    assert "NoteListActivity launch com.example.notes.NoteEditorActivity" in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_options_in_commands_exist(page, capsys):
    shown = r"(?<![\w.-])atg-intent ((?:train [a-z]\w+)|[a-z]+) ([^`'#|\n]*)"
    for command, rest in re.findall(shown, page.read_text("utf-8")):
        if options := set(re.findall(r"--[a-z-]+", rest)):
            with pytest.raises(SystemExit):
                main([*command.split(), "--help"])
            assert options <= set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
