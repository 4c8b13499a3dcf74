"""The real Appium client and server, with a driver that plays the example app's screens."""

import json
import signal
import textwrap
from pathlib import Path

import pytest
from pytest_atg_intent.cli import main

from atg.predict.training.collect import read_set

pytestmark = pytest.mark.appium

PACKAGE = "com.example.notes"


def steps_of(answer, name):
    return next(test for test in answer["tests"] if test["name"] == name)["steps"]


def index_of(folder, name):
    (path,) = folder.glob(f"atg-recordings/tests/*.{name}.*")
    return json.loads(path.read_text())


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_parallel_run_leaves_plain_files_with_no_secret(recorded_run):
    folder, done = recorded_run
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Recorded 7 tests in atg-recordings" in done.stdout
    files = [path for path in (folder / "atg-recordings").rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".xml", ".png"}
    assert not [
        path for path in files if b"horse" in path.read_bytes() + bytes(path.relative_to(folder))
    ]
    dumps = [path.read_bytes() for path in files if path.suffix == ".xml"]
    assert len(dumps) == len(set(dumps)) < 20

    user, password, submit, fab, *_ = index_of(folder, "test_1")["steps"]
    assert (fab["action"], fab["statement"], fab["activity"]) == (
        "tap", 0, f"{PACKAGE}.NoteListActivity",
    )  # fmt: skip
    screens = folder / "atg-recordings" / "screens"
    has_picture = [(screens / f"{it['screen']}.png").exists() for it in (user, password, submit)]
    assert has_picture == [True, True, False]
    assert 'text="•••"' in (screens / f"{submit['screen']}.xml").read_text(encoding="utf-8")


def test_an_absolute_path_to_an_unlabelled_icon_is_explained_by_the_recording_alone(recorded, ask):
    pytest.importorskip("rapidocr")
    blind = steps_of(ask("explain", "test_by_path.py"), "test_3")
    steps = steps_of(ask("explain", "test_by_path.py", "--vision"), "test_3")
    icon = steps[-2]
    assert icon["selector"].startswith("/hierarchy/")
    assert (icon["widget"], icon["screen"]) == (None, f"{PACKAGE}.NoteActivity")
    assert "delete" in icon["intention"].lower()
    assert steps[-3]["intention"] == 'Open the note "Groceries"'
    assert steps[-3]["opens"] == f"{PACKAGE}.NoteActivity"
    assert steps[-1]["intention"] == "Confirm deleting the note"
    assert steps[-1]["intention"] != blind[-1]["intention"]

    # Nothing but its pixels says what this icon does once the test stops before the dialog.
    index = next(recorded.glob("atg-recordings/tests/*test_3*"))
    recording = json.loads(index.read_text())
    index.write_text(json.dumps(recording | {"steps": recording["steps"][:-2]}))
    for options, says_delete in [([], False), (["--vision"], True)]:
        icon = steps_of(ask("explain", "test_by_path.py", *options), "test_3")[-2]
        assert (icon["intention"] == "Delete the note") is says_delete, icon


def test_recorded_widgets_lead_back_to_the_source(recorded, notes_app, ask):
    answer = ask("explain", "test_by_path.py", "--app", notes_app)
    row, icon, confirm = steps_of(answer, "test_3")[-3:]
    assert answer["problems"] == []
    assert row["widget"]["file"].endswith("row_note.xml")
    assert row["handler"]["file"].endswith("NoteAdapter.kt")
    assert icon["handler"]["template"] == "if-else"
    assert confirm["handler"]["template"] == "dialog-button"
    assert icon["seen"]["age"] == "current"


def test_comments_do_not_age_a_recording_but_a_changed_step_does(recorded, ask, capsys):
    assert main(["annotate"]) == main(["annotate", "--check"]) == 0
    assert "out of date" not in capsys.readouterr().err
    assert '# atg-intent: Open the note "Groceries".' in Path("test_by_path.py").read_text()
    edit(Path("test_notes.py"), '"btn2"', '"btn1"')
    (problem,) = ask("explain")["problems"]
    assert "test_2 is out of date: the test has changed" in problem["message"]


def test_a_recording_does_not_hide_what_the_app_has_since_lost(recorded, notes_app, ask):
    assert ask("check", "--app", notes_app)["findings"] == []
    for path in notes_app.rglob("*"):
        if path.suffix in (".xml", ".java"):
            path.write_text(path.read_text().replace("/empty", "/none").replace(".empty", ".none"))
    answer = ask("check", "--app", notes_app)
    assert answer["code"] == 1
    assert {it["test"] for it in answer["findings"]} == {"test_2", "test_sign_in"}
    assert all("is out of date" in it["message"] for it in answer["findings"])
    assert "the app has changed" in answer["err"]


def test_transitions_are_observed_with_or_without_the_app(recorded, notes_app, ask):
    def edges(*options):
        found = ask("graph", "--no-predict", *options)["activity_transitions"]
        return {(it["from"][18:], it["to"][18:], it["kind"]): it["source"] for it in found}

    alone, joined = edges(), edges("--app", notes_app)
    assert set(alone.values()) == {"observed"}
    assert ("NoteEditorActivity", "NoteListActivity", "return") in alone
    assert joined["NoteListActivity", "SignInActivity", "launch"] == "observed"
    assert joined["NoteActivity", "NoteEditorActivity", "launch"] == "static"


def test_observed_transitions_seed_training(recorded, notes_app, ask, tmp_path):
    graph = ask("graph", "--no-predict")
    (tmp_path / "apps").mkdir()
    app = notes_app.rename(tmp_path / "apps" / "notes")
    (app / "atg-graph.json").write_text(json.dumps(graph))
    assert main(["train", "predictor", str(app.parent), "--set", str(tmp_path / "set")]) == 0
    (sample,) = read_set(tmp_path / "set")
    assert len(sample.confirmed) == 4


def test_a_java_suite_uses_the_screens_of_a_python_one(recorded, ask):
    suite = Path(__file__).parents[2] / "examples" / "java-suite"
    answer = ask("explain", suite, "--screens", "atg-recordings")
    # The id btn1 is one button on a note and another in the settings.
    said = [
        step["intention"]
        for name in ("case1", "case2")
        for step in steps_of(answer, name)
        if step["selector"] == "btn1"
    ]
    assert "edit" in said[0].lower()
    assert said[1] == "Delete all notes"


AWKWARD = """
    import os

    import pytest

    def test_echo(driver):
        driver.find_element("id", "et1").send_keys("ada")
        driver.find_element("id", "et2").send_keys("tr0ub4dor&3")
        driver.find_element("id", "go").click()
        driver.find_element("id", "fab").click()
        driver.find_element("id", "et1").send_keys("It is tr0ub4dor&3.")
        driver.find_element("id", "done").click()
        driver.find_element("xpath", "//*[@text='It is tr0ub4dor&3.']").click()

    def test_hidden(driver, notes):
        driver.find_element("id", os.urandom(0).hex() + "".join(map(chr, b"fab"))).click()
        exec("driver.find_element('id', 'done').click()")

    def test_fails(driver, notes):
        notes.tap(notes.FAB)
        driver.implicitly_wait(0)
        driver.find_element("id", "gone").click()
        driver.back()

    def test_quits(driver):
        driver.find_element("id", "et1").clear()
        driver.quit()
        driver.quit = lambda: None

    @pytest.mark.skipif("KILL" not in os.environ, reason="only when asked")
    def test_killed(driver, notes):
        os.kill(os.getpid(), 9)
"""


def test_awkward_tests_keep_their_results_and_their_secrets(
    suite_copy, appium_url, run_pytest, ask
):
    (suite_copy / "test_odd.py").write_text(textwrap.dedent(AWKWARD))
    options = ["test_odd.py", "--atg-record", "--junitxml=junit.xml", "--tb=line"]
    done = run_pytest(suite_copy, *options, APPIUM_URL=appium_url)
    assert "1 failed, 3 passed, 1 skipped" in done.stdout, done.stdout
    assert "Not everything" not in done.stdout
    written = list((suite_copy / "atg-recordings").rglob("*.*"))
    for data in (done.stdout.encode(), *map(Path.read_bytes, [*written, suite_copy / "junit.xml"])):
        assert b"tr0ub4dor" not in data
    for step in index_of(suite_copy, "test_echo")["steps"][-3:]:
        assert not (suite_copy / "atg-recordings" / "screens" / f"{step['screen']}.png").exists()
    assert index_of(suite_copy, "test_fails")["passed"] is False
    assert [it.get("action") for it in index_of(suite_copy, "test_quits")["steps"]] == [
        "clear",
        None,
    ]

    answer = ask("explain", suite_copy / "test_odd.py", "--screens", suite_copy / "atg-recordings")
    assert "tr0ub4dor" not in json.dumps(answer)
    assert [it["selector"] for it in steps_of(answer, "test_hidden")] == ["fab", "done"]

    before = {path: path.read_bytes() for path in written}
    options = ["test_odd.py", "--atg-record", "-k", "quits or killed"]
    killed = run_pytest(suite_copy, *options, APPIUM_URL=appium_url, KILL="1")
    assert killed.returncode == -signal.SIGKILL
    assert {it: it.read_bytes() for it in (suite_copy / "atg-recordings").rglob("*.*")} == before


def test_a_folder_that_cannot_be_written_fails_no_test(suite_copy, appium_url, run_pytest):
    (suite_copy / "taken").write_text("")
    options = ["--atg-record", "--atg-screens", "taken/below", "-k", "test_1"]
    done = run_pytest(suite_copy, *options, APPIUM_URL=appium_url)
    assert done.returncode == 0, done.stdout
    assert "Not everything could be recorded" in done.stdout


def test_a_scenario_is_recorded_under_its_feature(suite_copy, appium_url, run_pytest, ask):
    feature = suite_copy / "notes.feature"
    feature.write_text("Feature: Notes\n  Scenario: Adding\n    When I add a note\n")
    steps = """
        from pytest_bdd import scenarios, when

        scenarios("notes.feature")

        @when("I add a note")
        def add(driver, notes):
            driver.find_element("id", "fab").click()
    """
    (suite_copy / "test_steps.py").write_text(textwrap.dedent(steps))
    done = run_pytest(suite_copy, "test_steps.py", "--atg-record", APPIUM_URL=appium_url)
    assert "Recorded 1 test" in done.stdout, done.stdout
    answer = ask("explain", feature, "--screens", suite_copy / "atg-recordings")
    assert answer["problems"] == []
    assert steps_of(answer, "Adding")[-1]["opens"] == f"{PACKAGE}.NoteEditorActivity"
