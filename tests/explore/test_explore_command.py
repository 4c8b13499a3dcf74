"""`atg-intent explore` on the example app, against a stand-in adb."""

import json
import signal
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")

APP = "com.example.notes"
SIGN_IN, LIST, NOTE = ".SignInActivity", ".NoteListActivity", ".NoteActivity"
EDITOR, SETTINGS = ".NoteEditorActivity", ".SettingsActivity"
WORLD = {
    "devices": {"emulator-5554": "device"},
    "api": 34,
    "root": False,
    "package": APP,
    "installed": [APP],
    "exported": [SIGN_IN],
    "crashing": [],
    "explorer": "finishes",
    # The source does not state that the settings open the editor.
    "opens": {SIGN_IN: [LIST], LIST: [NOTE, SETTINGS], SETTINGS: [EDITOR]},
}


@pytest.fixture
def explore(cli, example, tmp_path_factory, monkeypatch):
    """Runs the command in a world with these changes. `explore.commands()` is what adb got."""
    folder = tmp_path_factory.mktemp("world")
    stand_in = Path(__file__).with_name("stand_in_adb.py")
    (folder / "adb").write_text(f'#!/bin/sh\nexec "{sys.executable}" -IS "{stand_in}" "$@"\n')
    (folder / "adb").chmod(0o755)
    monkeypatch.setenv("ADB_WORLD", str(folder))
    monkeypatch.delenv("ANDROID_SERIAL", raising=False)

    def run(*arguments, **changes):
        (folder / "world.json").write_text(json.dumps(WORLD | changes))
        for name in ("events", "commands"):
            (folder / name).write_text("")
        options = ("--adb", folder / "adb", "--no-predict", "--budget", "50m", "--episode", "1h")
        return cli("explore", *options, *arguments)

    run.commands = lambda: (folder / "commands").read_text().splitlines()
    return run


def observed(cli):
    graph = json.loads(cli("graph", "--no-predict", "--format", "json").out)
    return {
        (it["from"].removeprefix(APP), it["to"].removeprefix(APP), it["kind"])
        for it in graph["activity_transitions"]
        if it["source"] == "observed"
    }


def test_a_dry_run_shares_the_budget_by_degree_and_touches_no_device(explore):
    plan = json.loads(explore("--dry-run", "--budget", "100s", "--format", "json").out)["plan"]
    assert plan[0] == {"activity": APP + LIST, "degree": 8, "seconds": 40, "start": APP + SIGN_IN}
    assert sum(row["seconds"] for row in plan) == 100
    assert "NoteListActivity         8    20:00  SignInActivity" in explore("--dry-run").out
    assert explore.commands() == []


@pytest.mark.parametrize("api", [28, 34])
def test_what_was_observed_is_reported_and_joins_the_graph(explore, cli, api):
    code, out, _ = explore("--format", "json", root=True, api=api)
    result = json.loads(out)
    assert code == 0
    assert len(result["activities"]["seen"]) == result["activities"]["total"] == 5
    new = {(it["from"], it["to"]) for it in result["transitions"]["seen"] if it["new"]}
    assert (APP + SETTINGS, APP + EDITOR) in new
    counts = [sample["activities"] for sample in result["timeline"]]
    assert counts == sorted(counts)
    # The busiest first, and then those that its episode did not come to.
    assert [it["start"] for it in result["episodes"][:3]] == [
        APP + it for it in (LIST, EDITOR, SIGN_IN)
    ]
    launches = {
        (source, target) for source, targets in WORLD["opens"].items() for target in targets
    }
    seen = observed(cli)
    assert {it[:2] for it in seen if it[2] == "launch"} - {(LIST, SIGN_IN)} == launches
    assert (NOTE, LIST, "return") in seen


def test_a_later_run_adds_to_an_earlier_one(explore, cli):
    explore()
    explore(opens={SIGN_IN: [SETTINGS]})
    assert {(SIGN_IN, LIST, "launch"), (SIGN_IN, SETTINGS, "launch")} <= observed(cli)
    assert cli("check").code == 0


def test_an_activity_that_will_not_start_is_approached_from_the_nearest_that_does(explore, cli):
    result = json.loads(explore("--format", "json", root=True, crashing=[NOTE]).out)
    assert {it["start"] for it in result["episodes"] if it["target"] == APP + NOTE} == {APP + LIST}
    assert (NOTE, LIST, "return") not in observed(cli), "a crash is no way back"


def test_without_root_only_exported_activities_are_started(explore):
    out = explore().out
    starts = {it for it in explore.commands() if " am start " in it}
    home = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER"
    assert starts == {f"-s emulator-5554 shell am start -W {home} -n {APP}/{APP}{SIGN_IN}"}
    assert "NoteListActivity, from SignInActivity" in out
    assert "Covered activities 2 of 5 (40%), transitions 2 of 10 (20%)" in out


def test_another_explorer_runs_by_its_template_on_the_named_device(explore):
    template = "CLASSPATH=${JARS} exec app_process / Ape -p {package} -m {minutes} -s {seed}"
    explore("--device", "b", "--explorer", template, devices={"a": "device", "b": "device"})
    first, *rest = explore.commands()
    assert first == "devices" and all(it.startswith("-s b ") for it in rest)
    runs = [it.partition("; ")[2] for it in rest if "echo $$" in it]
    assert runs[0] == f"CLASSPATH=${{JARS}} exec app_process / Ape -p {APP} -m 5 -s 1"
    assert runs[1].endswith("-s 2")


def test_the_explorer_is_stopped_when_the_time_is_up(explore):
    assert explore("--budget", "4s", explorer="goes on").code == 0
    assert any("pkill -P" in it for it in explore.commands())


@pytest.fixture
def _interruptible():
    """A shell starts its background jobs with Ctrl-C ignored."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.usefixtures("_interruptible")
@pytest.mark.parametrize(
    ("event", "code", "message"),
    [("is interrupted", 130, "interrupted"), ("is unplugged", 2, "emulator-5554 was lost")],
)
def test_a_run_that_is_cut_short_keeps_what_it_has(explore, cli, event, code, message):
    outcome = explore(explorer=event)
    assert outcome.code == code
    assert message in outcome.err
    assert "Covered activities 2 of 5" in outcome.out
    assert "pkill -P" in "".join(explore.commands())
    assert (SIGN_IN, LIST, "launch") in observed(cli)


@pytest.mark.parametrize(
    ("arguments", "world", "message"),
    [
        ([], {"devices": {}}, "no device is attached"),
        ([], {"devices": {"a": "device", "b": "offline"}}, "name a device with --device: a, b"),
        (["--device", "c"], {}, "no device is called c"),
        ([], {"devices": {"a": "unauthorized"}}, "device a is unauthorized"),
        ([], {"installed": []}, f"{APP} is not installed"),
        (["--package", "a; b"], {}, "a; b is not installed"),
        ([], {"api": 23}, "needs 26"),
        (["--adb", "nowhere"], {}, "nowhere was not found"),
        (["--budget", "10"], {}, "not a time"),
        (["--episode", "0s"], {}, "not a time"),
        (["--explorer", "ape {pkg}"], {}, "no value for {pkg}"),
        (["--explorer", "adb shell monkey"], {}, "what follows `adb shell`"),
    ],
)
def test_bad_input_is_refused_before_the_app_is_touched(explore, arguments, world, message):
    code, _, err = explore(*arguments, **world)
    assert code == 2
    assert message in err
    assert all(it.endswith(" am get-current-user") for it in explore.commands() if " am " in it)


@pytest.mark.parametrize(
    ("world", "message"),
    [({"explorer": "fails"}, "monkey aborted"), ({"exported": []}, "did not stay open")],
)
def test_a_run_that_cannot_work_says_why(explore, world, message):
    code, _, err = explore(**world)
    assert code == 2
    assert message in err
