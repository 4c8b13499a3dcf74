"""The manual's examples, run in a copy of examples/. In expected output, `...` is any text."""

import doctest
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
import yaml
from pytest_atg_intent.settings import Settings, load_settings
from shops import commit, rename_id

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS / "getting-started.md", DOCS / "commands.md", DOCS / "ci.md"]
PAGES += [DOCS / "report.md", DOCS / "explore.md", DOCS / "graph.md"]
PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(example, page):
    sessions = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M)
    assert sessions
    for command, expected in sessions:
        done = subprocess.run(
            f"exec 2>&1; {command}", shell=True, env=os.environ | PATH, capture_output=True
        )
        printed = re.sub(r"atg-intent: \d+ of \d+ \w+\n", "", done.stdout.decode())
        is_shown = doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS)
        assert is_shown, f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_settings_on_the_page_are_valid(write, page):
    for text in blocks(page, "toml"):
        assert load_settings(write({"pyproject.toml": text})) != Settings()


def test_every_setting_is_documented():
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    for field in msgspec.structs.fields(Settings):
        assert re.search(rf"^\| [^|]*`{field.encode_name}`", manual, re.M)


def test_the_workflow_annotates_a_breaking_change(example):
    commit()
    rename_id("fab", "add")
    commit()
    steps = yaml.safe_load(Path("github-workflow.yml").read_bytes())["jobs"]["check"]["steps"]
    scripts = [step["run"] for step in steps if step.get("run", "").startswith("atg-intent")]
    listed, annotated, written = (
        subprocess.run(["sh", "-ec", script], env=os.environ | PATH, capture_output=True, text=True)
        for script in scripts
    )
    assert (listed.returncode, annotated.returncode, written.returncode) == (0, 1, 0)
    assert "::error title=atg-intent (stale-locator),file=python-suite/pages.py" in annotated.stdout
    assert json.loads(Path(steps[-1]["with"]["sarif_file"]).read_bytes())["runs"][0]["results"]
