"""Usage, settings, finding the app, and how a run ends."""

import json
import os
import subprocess
import sys

import pytest
from pytest_atg_intent import output
from pytest_atg_intent.inputs import Inputs
from pytest_atg_intent.settings import cache_folder

MODULE = [sys.executable, "-m", "pytest_atg_intent"]


def assert_refused(outcome, *words):
    assert (outcome.code, outcome.out) == (2, "")
    assert outcome.err.startswith("atg-intent: error: ")
    assert outcome.err.count("\n") == 1
    for word in words:
        assert word in outcome.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["explian"], "invalid choice"),
        (["explain", "--format", "xml"], "invalid choice"),
        (["annotate", "--check", "--remove"], "not allowed with"),
        (["explain", "nowhere"], "nowhere: no such file or folder"),
        (["explain", "--app", "nowhere"], "nowhere: no such file or folder"),
        (["explain", "--app", "tests"], "Android"),
        (["explain", "app"], "no tests found in app"),
        (["explain", "new\nline"], "new\\nline"),
        (["explain", "x" * 5000], "x" * 100),
    ],
)
def test_bad_usage_is_one_line(shop, cli, arguments, cause):
    assert_refused(cli(*arguments), cause)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('ap = "app"', "did you mean `app`?"),
        ("comment_width = 80", "did you mean `comment-width`?"),
        ("zzz = 1", "use one of app, paths"),
        ('paths = "tests"', 'did you mean ["tests"]?'),
        ('comments = "test"', "did you mean `tests`?"),
        ("app = 3", "`app`"),
        ("paths = [3]", "`paths`"),
        ("comment-width = 3", ">= 40"),
        ("app = ", "TOML"),
        ("[tool]\natg-intent = 1", "must be a table"),
    ],
)
def test_wrong_setting_is_named_with_advice(shop, write, cli, text, advice):
    write({"atg-intent.toml": text})
    assert_refused(cli("explain"), "atg-intent.toml", advice)


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("pyproject.toml", b'[tool.atg-intent]\napp = "app"\npaths = ["tests"]\n'),
        ("atg-intent.toml", b'\xef\xbb\xbfapp = "app"\r\npaths = [".\\\\tests"]\r\n'),
        ("atg-intent.toml", b'[tool.atg-intent]\napp = "app"\npaths = ["tests"]\n'),
        ("atg-intent.toml", b'[atg-intent]\napp = "app"\npaths = ["tests"]\n'),
    ],
)
def test_settings_are_found_above_and_relative_to_their_file(shop, write, file, content):
    write({"sub/pyproject.toml": "[tool.other]", "second/AndroidManifest.xml": "<manifest/>"})
    (shop / file).write_bytes(content)
    inputs = Inputs(start=shop / "sub")
    assert (inputs.app_path, inputs.paths) == (shop / "app", [shop / "tests"])


def test_options_win_over_settings(shop, write, cli):
    write({"atg-intent.toml": 'app = "gone"\npaths = ["gone"]'})
    assert cli("explain", "tests", "--app", "app").code == 0


def test_settings_outside_the_repository_are_not_read(write):
    folder = write({"atg-intent.toml": "zzz = 1", "repository/.git/HEAD": ""})
    assert Inputs(start=folder / "repository").settings.app is None


def test_modules_of_one_gradle_build_are_one_app(write):
    manifests = ["app/src/main", "app/src/debug", "lib/src/main", "../node_modules/x", "../build/x"]
    folder = write({f"android/{name}/AndroidManifest.xml": "" for name in manifests})
    write({".git/HEAD": "", "android/settings.gradle.kts": "", "tests/a.py": ""})
    (folder / "loop").symlink_to(folder)
    assert Inputs(start=folder / "tests").app_path == folder / "android"


def test_two_apps_or_none_ask_for_the_option(shop, write, cli):
    write({"second/AndroidManifest.xml": "<manifest/>"})
    assert_refused(cli("explain"), "(app, second)", "--app")
    for manifest in shop.glob("*/AndroidManifest.xml"):
        manifest.unlink()
    assert_refused(cli("explain"), "no Android app found", "--app")


def test_cache_folder_is_the_variable_or_the_users_own(monkeypatch, tmp_path):
    monkeypatch.setenv("ATG_INTENT_CACHE", str(tmp_path))
    assert cache_folder() == tmp_path
    monkeypatch.delenv("ATG_INTENT_CACHE")
    assert "atg-intent" in cache_folder().parts


def test_ctrl_c_ends_quietly(shop, cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("intention.explain.explain_scripts", interrupt)
    assert cli("explain") == (130, "", "atg-intent: interrupted\n")


def test_closed_pipe_ends_quietly(shop):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MODULE, "explain"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 141
    assert b"Error" not in done.stderr


def test_progress_of_slow_work_goes_to_standard_error(shop, cli, monkeypatch):
    monkeypatch.setattr(output, "_LOG_SECONDS", 0)
    outcome = cli("explain", "--format", "json")
    assert outcome.err == "atg-intent: 1 of 1 tests\n"
    assert json.loads(outcome.out)["version"] == 1


def test_version_loads_no_command():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *MODULE[1:], "--version"],
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith("atg-intent 0.")
    assert "commands" not in done.stderr
    assert "lxml" not in done.stderr
