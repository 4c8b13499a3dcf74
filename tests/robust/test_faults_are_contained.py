"""A fault of ours costs one test or one file, and shows no traceback."""

import json

import pytest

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
