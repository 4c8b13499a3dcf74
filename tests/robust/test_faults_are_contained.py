"""A fault of ours costs one test or one file, and shows no traceback."""

import json
import re

import pytest

from atg.link.screens.pages import Pages
from atg.link.transitions.entries import Entries

TWO_TESTS = """
    def test_first(driver):
        driver.find_element("id", "e1").send_keys("Spring")

    def test_second(driver):
        driver.find_element("id", "b1").click()
"""


@pytest.fixture
def fail_once(shop, write, monkeypatch):
    write({"tests/test_pay.py": TWO_TESTS})
    monkeypatch.delenv("ATG_INTENT_DEBUG")

    def break_first_call(target):
        mending = pytest.MonkeyPatch()

        def fail(*_, **__):
            mending.undo()
            raise KeyError("Zq7hunter")

        mending.setattr(target, fail)

    return break_first_call


@pytest.mark.parametrize(
    ("target", "file"),
    [
        ("intention.scripts.trace.Trace.act", "tests/test_pay.py"),
        ("intention.walk.Walker.walk", "tests/test_pay.py"),
        ("intention.wording.goals.goal", "tests/test_pay.py"),
        ("atg.source.java.JavaReader.outline", "src/org/shop/Cart.java"),
        ("atg.source.syntax.Reader.body_at", "src/org/shop/Cart.java"),
    ],
)
def test_the_rest_is_explained(fail_once, cli, target, file):
    fail_once(target)
    code, out, err = cli("explain", "--format", "json")
    document = json.loads(out)
    assert (code, document["tests"][-1]["name"]) == (0, "test_second")
    assert [it["file"] for it in document["problems"]] == [file]
    assert "internal KeyError" in err
    assert "hunter" not in out + err


@pytest.mark.parametrize(
    "target", ["intention.screens.witness.Witness.amend", "intention.wording.goals.goal"]
)
def test_the_rest_is_explained_beside_saved_screens(fail_once, write, cli, target):
    write({"atg-recordings/notes.txt": ""})
    fail_once(target)
    code, out, _ = cli("explain", "--format", "json")
    assert (code, [it["name"] for it in json.loads(out)["tests"]]) == (0, ["test_second"])


@pytest.mark.parametrize("command", ["graph", "report"])
@pytest.mark.parametrize(
    ("target", "name"),
    [(Entries, "of"), (Pages, "build")],
    ids=["the ways in", "the widgets"],
)
def test_the_rest_of_the_graph_is_shown(example, monkeypatch, cli, command, target, name):
    sound = getattr(target, name)

    def fail_for_one(self, screen, *rest):
        if screen.name.endswith("SettingsActivity"):
            raise KeyError
        return sound(self, screen, *rest)

    monkeypatch.delenv("ATG_INTENT_DEBUG")
    monkeypatch.setattr(target, name, fail_for_one)
    code, out, err = cli(command, "--format", "json")
    ends = {(it["from"], it["to"]) for it in json.loads(out)["transitions"]}
    assert code == 0
    assert ("com.example.notes.SignInActivity", "com.example.notes.NoteListActivity") in ends
    assert re.search(r"SettingsActivity .*: internal KeyError", err)


@pytest.mark.parametrize(
    "target", ["intention.screens.library.load_dump", "intention.screens.shots.Shot.find"]
)
def test_the_other_saved_screens_are_used(fail_once, write, cli, target):
    dump = '<hierarchy><node package="org.shop" resource-id="org.shop:id/served"/></hierarchy>'
    test = 'def test_it(driver):\n    driver.find_element("id", "served").click()'
    write({"dumps/a.xml": dump, "dumps/b.xml": dump, "tests/test_pay.py": test})
    fail_once(target)
    document = json.loads(cli("explain", "--screens", "dumps", "--format", "json").out)
    assert document["tests"][0]["steps"][0]["seen"]["file"] == "dumps/b.xml"
    assert [it["file"] for it in document["problems"]] == ["dumps/a.xml"]


def test_any_other_fault_is_one_line(fail_once, cli):
    fail_once("atg.app.App.load")
    code, _, err = cli("explain")
    assert (code, len(err.splitlines())) == (2, 1)
    assert "ATG_INTENT_DEBUG" in err


def test_the_traceback_can_be_asked_for(fail_once, cli, monkeypatch):
    fail_once("intention.walk.Walker.walk")
    monkeypatch.setenv("ATG_INTENT_DEBUG", "1")
    with pytest.raises(KeyError):
        cli("explain")


@pytest.mark.parametrize(
    "target", ["intention.scripts.trace.Trace.act", "intention.wording.goals.goal"]
)
def test_a_test_that_is_left_out_keeps_its_comments(fail_once, cli, shop, target):
    cli("annotate")
    file = shop / "tests/test_pay.py"
    annotated = file.read_text()
    file.write_text(annotated.replace("# atg-intent: Pay now.", "# atg-intent: Stale."))
    fail_once(target)
    assert "internal KeyError" in cli("annotate").err
    assert file.read_text().count('"Spring"') == annotated.count('"Spring"') > 1
    assert "Stale" not in file.read_text()
