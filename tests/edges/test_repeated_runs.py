"""The cache of whole runs: it does no analysis, and never gives what a first run would not."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pytest_atg_intent import repeats, watch
from shops import CART, DRIVER, commit, edit

from atg.link.code import Code
from atg.source.readers import MAX_PARSED_BYTES
from intention.walk import Walker

ANALYSIS = ("lxml", "tree_sitter", "numpy", "intention.scripts", "intention.rules", "atg.source")
TAP = 'def test_new(driver):\n    driver.find_element("id", "{}").click()'
# Each file is either absent or has one of these contents.
VERSIONS = {
    "tests/test_new.py": [
        TAP.format("e1"),
        TAP.format("b2"),
        "from ids import X\n" + TAP.replace('"{}"', "X"),
    ],
    "ids.py": ['X = "b1"', 'X = "b3"'],
    "tests/ids/__init__.py": ['X = "b4"'],
    "app/res/values/ids.xml": ['<resources><item type="id" name="b2"/></resources>', "<broken"],
    "app/build.gradle": ["plugins { id 'com.android.application' }\ndependencies { }"],
    "atg-intent.toml": ['rules.stale-locator = "off"', 'paths = ["tests/test_pay.py"]'],
}
EDITS = [(file, text) for file, texts in VERSIONS.items() for text in (None, *texts)]


@pytest.fixture(autouse=True)
def _shop(shop):
    pass


def traced(*arguments):
    """What a new process prints, and whether it imports any of the analysis."""
    script = (
        "import atexit, runpy, sys;"
        f"atexit.register(lambda: print(any(map(sys.modules.get, {ANALYSIS})), file=sys.stderr));"
        "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    return (
        done.returncode,
        done.stdout.rpartition(" in 0.")[0] or done.stdout,
    ), done.stderr.split()[-1]


@pytest.mark.parametrize(
    "command",
    [
        "pytest_atg_intent explain",
        "pytest_atg_intent annotate --check",
        "pytest_atg_intent check --since HEAD --format sarif",
        "pytest_atg_intent graph --format json",
        "pytest_atg_intent affected --since HEAD",
        "pytest --atg-intent --atg-since HEAD -qq -p no:hypothesispytest",
    ],
)
def test_a_repeat_is_the_same_and_imports_no_analysis(write, command):
    write({"tests/conftest.py": DRIVER, ".gitignore": "__pycache__"})
    commit()
    edit(CART, "@+id/b1", "@+id/b2")
    first, is_analysed = traced(*command.split())
    assert is_analysed == "True"
    assert traced(*command.split()) == (first, "False")


@pytest.fixture
def afresh(cli, tmp_path_factory):
    """Runs a command with an empty cache."""

    def run(*arguments):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ATG_INTENT_CACHE", str(tmp_path_factory.mktemp("empty")))
            return cli(*arguments)

    return run


@settings(derandomize=True, max_examples=6, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(EDITS), min_size=5, max_size=5))
def test_after_any_edits_the_answer_is_a_first_runs(cli, afresh, write, edits):
    for file, text in edits:
        Path(file).unlink(missing_ok=True) if text is None else write({file: text})
        for command in (("check", "--notes"), ("annotate", "--diff")):
            assert cli(*command) == afresh(*command)


LOOK = 'def test_look(driver):\n    driver.find_element("xpath", "//*[@text=\'{}\']").click()'
TYPE = 'def test_type(driver):\n    driver.find_element("id", "{}").send_keys("{}")'


@pytest.mark.parametrize(
    ("command", "kept", "new"),
    [
        (("check", "--notes"), "`b2`", "`//[` is not valid"),
        (("annotate", "--diff"), "test_new.py", "//["),
    ],
)
def test_after_an_edit_to_one_test_only_its_file_is_walked(
    cli, write, monkeypatch, command, kept, new
):
    write({"tests/test_new.py": TAP.format("b2")})
    assert "test_new.py" in cli(*command).out
    walked, walk = [], Walker.walk
    monkeypatch.setattr(
        Walker, "walk", lambda it, script: walked.append(script) or walk(it, script)
    )
    write(
        {
            "tests/test_pay.py": TAP.format("b1")
            + '\n    driver.find_element("xpath", "//[").click()'
        }
    )
    shown = cli(*command).out
    assert "test_new.py" in shown
    assert kept in shown
    assert new in shown
    assert {script.file for script in walked} == {"tests/test_pay.py"}


@pytest.mark.parametrize(
    ("unchanged", "before", "after"),
    [
        (LOOK.format("Pay nou"), TYPE.format("b1", "Pay nou"), TYPE.format("b1", "milk")),
        (LOOK.format("tr0ub4dor"), TYPE.format("b1", "milk"), TYPE.format("password", "tr0ub4dor")),
        (
            TYPE.format("password", "tr0ub4dor"),
            LOOK.format("milk"),
            LOOK.format("for tr0ub4dor"),
        ),
        (TAP.format("b11"), TAP.format("b1"), TAP.format("b7")),
    ],
    ids=["typed text", "new secret", "old secret", "taken id"],
)
def test_an_edit_reaches_the_other_files_that_it_bears_on(
    cli, afresh, write, unchanged, before, after
):
    write({"tests/test_a.py": unchanged, "tests/test_pay.py": before})
    first = cli("check", "--notes")
    write({"tests/test_pay.py": after})
    repeated = cli("check", "--notes")
    assert repeated == afresh("check", "--notes") != first
    assert "tr0ub4dor" not in repeated.out or "password" not in before + after + unchanged


def lead_to_till():
    edit(CART, 'android:text="Pay now"', 'android:text="Pay now" android:onClick="pay"')
    edit("app/src/org/shop/Cart.java", "public void", "void pay(View v) { Till.go(); } public void")


@pytest.mark.parametrize("edited", ["tests/test_new.py", "tests/test_pay.py"])
def test_a_bad_file_of_the_app_is_named_only_while_a_test_leads_to_it(cli, afresh, write, edited):
    lead_to_till()
    huge = "package org.shop; class Till {}" + " " * MAX_PARSED_BYTES
    write({"app/src/org/shop/Till.kt": huge, "tests/test_new.py": TYPE.format("e1", "milk")})
    assert "Till.kt" in cli("check").err
    write({edited: TYPE.format("e1", "eggs")})
    repeated = cli("check")
    assert repeated == afresh("check")
    assert ("Till.kt" in repeated.err) == (edited == "tests/test_new.py")


def test_a_pin_is_read_again_from_a_file_that_the_tests_import(cli, write):
    test = "from setup import ID\ndef test_old(driver):\n    driver.find_element_by_id(ID).click()"
    write({"tests/test_old.py": test, "setup.py": 'ID = "b1"\nNEEDS = ["selenium==3.141"]'})
    assert cli("check").code == 0
    edit("setup.py", "3.141", "4.9")
    assert "removed-api" in cli("check").out


def test_the_base_is_read_again_where_the_tests_import_its_code(cli, afresh, write):
    shutil.copytree("app", "old")
    names = 'package org.shop; class Names { static final String BY = "%s", LABEL = "%s"; }'
    write(
        {
            "old/src/org/shop/Names.java": names % ("//*[@text='Settle up']", "Settle up"),
            "old/src/org/shop/Cart.java": """package org.shop; class Cart extends Activity {
                void onCreate(Bundle state) { setContentView(R.layout.cart);
                    ((Button) findViewById(R.id.b1)).setText(Names.LABEL); } }""",
            "tests/PayTest.java": """import io.appium.java_client.*; import org.shop.Names;
                class PayTest { AppiumDriver driver;
                    @Test void pay() { driver.findElement(By.xpath(Names.BY)).click(); } }""",
        }
    )
    command = ("check", "tests", "--app", "app", "--base", "old")
    assert "no longer has the text" in cli(*command).out
    edit("old/src/org/shop/Names.java", 'LABEL = "Settle up"', 'LABEL = "Pay now"')
    repeated = cli(*command)
    assert repeated == afresh(*command)
    assert "no longer has the text" not in repeated.out


def test_a_file_seen_before_an_edit_is_not_taken_as_seen_after_it():
    def observed():
        watching = watch.Watch(is_ignored=lambda _: False)
        watching.note(CART)
        return watching.observed

    ours = observed()
    edit(CART, "Pay now", "Pay later")
    ours.add(observed())
    assert not ours.holds()


def test_a_kept_fault_still_gives_its_traceback(cli, monkeypatch):
    monkeypatch.setattr(Walker, "walk", lambda *_: 1 / 0)
    monkeypatch.delenv("ATG_INTENT_DEBUG")
    assert "internal ZeroDivisionError" in cli("check").err
    monkeypatch.setenv("ATG_INTENT_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        cli("check")


def test_nothing_is_kept_of_the_tests_that_came_after_a_fault(cli, afresh, write, monkeypatch):
    def fail_on_till(code, package, name, find=Code._top_class):
        return 1 / 0 if (package, name) == ("org.shop", "Till") else find(code, package, name)

    lead_to_till()
    monkeypatch.delenv("ATG_INTENT_DEBUG")
    monkeypatch.setattr(Code, "_top_class", fail_on_till)
    write({"tests/test_new.py": TAP.format("b1")})
    assert "test_new.py" in cli("check").err
    write({"tests/test_new.py": "def test_new(driver):\n    driver.back()"})
    assert cli("check") == afresh("check")


def test_edit_within_one_tick_of_the_clock_is_seen(cli, monkeypatch):
    status, first = watch._status, {}
    monkeypatch.setattr(watch, "_status", lambda path: first.setdefault(path, status(path)))
    assert "Pay now" in cli("explain").out.replace("pay now", "Pay now")
    edit(CART, "Pay now", "Buy now")
    assert "buy now" in cli("explain").out.lower()


def test_edit_that_keeps_the_size_and_the_date_is_seen(cli, monkeypatch):
    monkeypatch.setattr(watch, "_TICK_NS", 0)
    cli("explain")
    before = Path(CART).stat()
    edit(CART, "Pay now", "Buy now")
    os.utime(CART, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "buy now" in cli("explain").out.lower()


def test_file_that_was_only_looked_for_is_seen_when_it_comes(cli, write, tmp_path_factory):
    answers = tmp_path_factory.mktemp("unlisted") / "answers.json"
    write({"atg-intent.toml": f"llm-answers = '{answers}'"})
    assert cli("explain").code == 0
    answers.write_text("not JSON")
    assert "answers.json" in cli("explain").err


def test_other_code_of_ours_means_a_new_run(cli, tmp_path_factory, monkeypatch):
    code = tmp_path_factory.mktemp("code")
    monkeypatch.setattr(repeats, "_OWN_CODE", [code])
    (code / "rule.py").write_text("1")
    cli("check")
    runs = Path(os.environ["ATG_INTENT_CACHE"], "runs")
    before = {entry: entry.read_bytes() for entry in runs.iterdir()}
    (code / "rule.py").write_text("2")
    cli("check")
    assert before
    assert all(entry.read_bytes() != old for entry, old in before.items())


def test_problems_are_repeated_too(cli, write):
    write({"tests/test_broken.py": "def test_("})
    for command in (["explain"], ["check"], ["annotate", "--diff"]):
        first = cli(*command)
        assert "test_broken.py" in first.err
        assert cli(*command) == first


def test_comments_are_written_after_a_cached_check(cli):
    assert cli("annotate", "--check").code == 1
    assert "Changed 1 file" in cli("annotate").out
    assert cli("annotate", "--check").code == 0


def test_damaged_or_unwritable_cache_is_harmless(cli):
    first, cache = cli("check"), Path(os.environ["ATG_INTENT_CACHE"])
    wholes = {entry: entry.read_bytes() for entry in (cache / "runs").iterdir()}
    assert wholes
    for damage in (lambda _: b"", lambda it: it[:-99], lambda it: it.replace(b"_pay", b"_bad")):
        for entry, whole in wholes.items():
            entry.write_bytes(damage(whole))
        assert cli("check") == first
    shutil.rmtree(cache)
    cache.write_text("no folder can be made here")
    assert cli("check") == first


def test_runs_at_once_agree():
    command = [sys.executable, "-m", "pytest_atg_intent", "check"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    outputs = {run.communicate()[0] for run in runs} | {subprocess.check_output(command)}
    assert outputs == {b"Checked 1 test and found nothing wrong.\n"}


def test_entries_that_have_long_been_unused_are_deleted_and_nothing_else():
    cache = Path(os.environ["ATG_INTENT_CACHE"])
    traced("pytest_atg_intent", "explain")
    [unused], [used] = (list((cache / it).iterdir()) for it in ("runs", "code"))
    foreign = unused.with_suffix("")
    foreign.touch()
    for path in (unused, used, foreign):
        os.utime(path, (0, 0))
    traced("pytest_atg_intent", "explain", "--format", "json")
    assert [path.exists() for path in (unused, used, foreign)] == [False, True, True]
