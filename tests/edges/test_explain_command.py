"""The three views of `explain`."""

import json
from html import escape

import pytest
from markdown_it import MarkdownIt

SOURCES = "app/src/main/java/com/example/notes"
HOSTILE = "[red]<b>*x*|`y`&amp;"


def explained(cli, *paths):
    outcome = cli("explain", *paths, "--format", "json")
    assert outcome.code == 0
    return {test["name"]: test for test in json.loads(outcome.out)["tests"]}


def test_json_gives_each_step_with_its_evidence(example, cli):
    test = explained(cli)["test_1"]
    assert (test["file"], test["line"]) == ("python-suite/test_notes.py", 7)
    assert [statement["line"] for statement in test["statements"]] == [8, 9, 10, 11]
    assert [step["content"] for step in test["setup"]] == ["ada", None, None]
    step = test["steps"][0]
    assert "note" in step.pop("intention")
    assert step["widget"].pop("line") in range(18, 25)
    assert step["handler"].pop("line") in range(26, 31)
    assert step == {
        "line": 8,
        "action": "tap",
        "by": "id",
        "selector": "fab",
        "content": None,
        "optional": False,
        "seen": None,
        "screen": "com.example.notes.NoteListActivity",
        "opens": "com.example.notes.NoteEditorActivity",
        "widget": {"file": "app/src/main/res/layout/activity_note_list.xml"},
        "handler": {"file": f"{SOURCES}/NoteListActivity.java", "template": "id-binding"},
    }


def test_example_is_fully_resolved_and_uses_all_five_templates(example, cli):
    steps = [step for test in explained(cli).values() for step in test["setup"] + test["steps"]]
    assert len({step["handler"]["template"] for step in steps if step["handler"]}) >= 5
    assert "not resolved" not in cli("explain").out


def test_a_widget_that_only_may_hold_the_text_is_called_a_guess(example, write, cli):
    source = """
        def test_it(driver):
            driver.find_element("id", "fab")
            driver.find_element("xpath", "//*[@text='Something else']").click()
    """
    write({"test_guess.py": source})
    out = cli("explain", "test_guess.py").out
    assert (out.count("(a guess)"), "1 of the widgets is a guess." in out) == (1, True)


def test_partly_known_selector_and_content_are_null(shop, write, cli):
    source = """
        def test_row(driver, unknown):
            driver.find_element("id", f"row_{unknown}").send_keys("a" + unknown)
    """
    write({"tests/test_row.py": source})
    (step,) = explained(cli)["test_row"]["steps"]
    assert (step["by"], step["selector"], step["content"], step["widget"]) == ("id", *[None] * 3)
    text = cli("explain").out
    assert "not resolved: id row_..." in text
    assert "Found 1 of 2 widgets" in text


def test_text_shows_widget_handler_and_destination(example, cli):
    text = cli("explain", "python-suite/test_notes.py").out
    assert "python-suite/test_notes.py:7 test_1\n" in text
    assert "widget   FloatingActionButton fab, app/src/main/res/layout/activity_note_list" in text
    assert f"handler  id-binding, {SOURCES}/NoteListActivity.java:" in text
    assert "leads to NoteEditorActivity" in text
    assert "\x1b" not in text


@pytest.mark.parametrize("form", ["text", "json", "markdown"])
def test_password_is_in_no_view(example, cli, form):
    assert "horse" not in "".join(cli("explain", "--format", form)[1:])


@pytest.fixture
def hostile(shop, write):
    source = f"""
        def test_odd(driver):
            driver.find_element("id", "e1").send_keys("{HOSTILE}")
            driver.find_element("id", "\\x1b[2J\\x9b\\ud800").click()
    """
    write({"tests/test_odd.py": source})


def test_users_text_cannot_steer_the_terminal(hostile, cli, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    text = cli("explain").out
    assert "\x1b[1" in text
    assert HOSTILE in text
    assert "\x1b[2J" not in text
    assert "\x9b" not in text


def test_users_text_does_not_become_markdown(hostile, cli):
    page = MarkdownIt().enable("table").render(cli("explain", "--format", "markdown").out)
    assert escape(HOSTILE) in page
    assert page.count("<table>") == 2


def test_corrected_sentences_stand_in(shop, write, cli):
    source = """
        # atg-intent-keep: Buy the basket.
        def test_pay(driver):
            # atg-intent-keep: Hand over
            # atg-intent-keep: the money.
            driver.find_element("id", "b1").click()
    """
    write({"tests/test_pay.py": source})
    test = explained(cli)["test_pay"]
    assert test["intention"] == "Buy the basket"
    assert test["statements"] == [{"line": 5, "intention": "Hand over the money"}]
