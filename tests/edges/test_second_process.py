"""The process that reads an app's code ahead: it saves work, and can never change a result."""

import gc
import io
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from msgspec import msgpack

from atg.app import App
from atg.source import store
from atg.source.ahead import worker
from atg.source.syntax import Reader

JAVA = """package org.shop; class Item{0} {{
    void show() {{ new Runnable() {{ public void run() {{ probe("{0}", R.id.b1); }} }}; }}
}}"""
KOTLIN = 'package org.shop\nfun row{0}() = listOf<Int>(1).map {{ probe("é$it") }}\n'
LISTENING = """package org.shop;
    public class Cart extends android.app.Activity {
        public void onCreate(android.os.Bundle state) {
            setContentView(R.layout.cart);
            findViewById(R.id.b1).setOnClickListener(view -> Till.charge(this));
        }
    }"""
TILL = """package org.shop;
    class Till { static void charge(Cart cart) { Toast.makeText(cart, "Paid", 0).show(); } }"""


@pytest.fixture(autouse=True)
def _large_shop(shop, write, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
    monkeypatch.setattr(store, "has_spare_core", lambda: True)
    numbers = range(store.FEWEST_READ_AHEAD // 2)
    write({f"app/src/org/shop/Item{n}.java": JAVA.format(n) for n in numbers})
    write({f"app/src/org/shop/Row{n}.kt": KOTLIN.format(n) for n in numbers})
    write({"app/src/org/shop/Cart.java": LISTENING, "app/src/org/shop/Till.java": TILL})


needs_two_cores = pytest.mark.skipif(worker._is_rationed(), reason="the container has one core")


@pytest.fixture
def started(monkeypatch):
    """The processes that have been started."""
    processes = []

    class Noted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return processes


@pytest.fixture
def parsed(monkeypatch):
    """The texts that this process has parsed."""
    texts, outline = [], Reader.outline
    monkeypatch.setattr(Reader, "outline", lambda it: texts.append(it.source) or outline(it))
    return texts


def all_facts(app):
    tops = [app.code.top(file) for file in app.project.code_files]
    for top in tops:
        list(top.walk())  # reads every body
    return [msgpack.encode(top.unit.facts) for top in tops]


def wait_for_answers():
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        if "_converse" in thread.name:
            thread.join(60)


def read_ahead(cache=None):
    app = App.load(Path("app"), cache=cache)
    app.read_ahead()
    return app


@needs_two_cores
def test_it_gives_the_same_facts_and_they_are_kept(started, parsed, tmp_path_factory):
    expected, cache = all_facts(App.load(Path("app"))), tmp_path_factory.mktemp("facts")
    parsed.clear()
    app = read_ahead(cache)
    wait_for_answers()
    assert all_facts(app) == expected
    app.store.save()
    assert all_facts(read_ahead(cache)) == expected
    assert (parsed, len(started)) == ([], 1)


def test_it_starts_late_if_the_cache_proves_to_be_of_little_use(started, tmp_path_factory):
    cache = tmp_path_factory.mktemp("facts")
    first = App.load(Path("app"), cache=cache)
    first.code.class_named("org.shop.Cart")
    first.store.save()
    app = read_ahead(cache)
    app.code.class_named("org.shop.Till")
    assert started == []
    assert all_facts(app) == all_facts(first)
    assert len(started) == 1


@needs_two_cores
def test_another_version_shares_the_files_that_are_the_same(parsed, write):
    app = read_ahead()
    wait_for_answers()
    expected = all_facts(app)
    write({"app/src/org/shop/Till.java": TILL.replace("Paid", "Done")})
    changed = set(all_facts(app.version_at(Path("app")))) - set(expected)
    assert [b"Done" in it for it in (*changed, *parsed)] == [True, True]


@pytest.mark.parametrize(
    ("quota", "most_bytes", "answers"),
    [("max 100000", 10**6, 3), ("400000 100000", 1, 1), ("150000 100000", 10**6, 0)],
)
def test_it_keeps_to_its_allowance(monkeypatch, capsysbinary, quota, most_bytes, answers):
    Path("cpu.max").write_text(quota)
    job = [f"app/src/org/shop/{name}.java" for name in ("Cart", "Gone", "Item1", "Till")], set()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pickle.dumps(job))))
    monkeypatch.setattr(gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(worker, "_QUOTA", Path("cpu.max"))
    monkeypatch.setattr(worker, "MOST_BYTES", most_bytes)
    worker.work()
    assert capsysbinary.readouterr().out.count(b"org.shop") == answers


def test_a_small_app_needs_none(started, cli):
    for file in Path("app").rglob("*.kt"):
        file.unlink()
    assert cli("check").code == 0
    assert started == []


@pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize("script", [None, "exit 1", "echo hello; exec cat", "exec sleep 5"])
def test_a_run_does_without_one_that_fails(cli, monkeypatch, tmp_path_factory, started, script):
    expected = cli("explain")
    assert "Pay now" in expected.out
    started.clear()
    python = tmp_path_factory.mktemp("bin") / "python"
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("ATG_INTENT_CACHE", str(tmp_path_factory.mktemp("empty")))
    assert cli("explain") == expected
    assert len(started) == bool(script)


def test_it_is_stopped_when_the_app_is_no_longer_used(started):
    read_ahead()
    gc.collect()
    assert started[0].returncode is not None


@needs_two_cores
def test_it_has_ended_when_the_users_tests_begin(pytester, started, write):
    test = """
        import threading
        def test_pay(driver=None):
            assert not any("_converse" in it.name for it in threading.enumerate())
            if driver:
                driver.find_element("id", "b1").click()
        """
    folder = write({"tests/test_pay.py": test})
    write({f"app/src/Long{n}.kt": KOTLIN.format(n) * 2000 for n in range(30)})
    os.chdir(folder)
    pytester.runpytest_inprocess("--atg-intent", "tests").assert_outcomes(passed=1)
    assert [process.returncode != 0 for process in started] == [True]


@needs_two_cores
def test_it_imports_none_of_the_users_modules(parsed, write, monkeypatch):
    trap = f"open({str(Path('sprung').resolve())!r}, 'w')"
    write(dict.fromkeys(["msgspec.py", "atg/__init__.py", "pickle.py", "sitecustomize.py"], trap))
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()))
    app = read_ahead()
    wait_for_answers()
    assert all_facts(app)
    assert parsed == []
    assert not Path("sprung").exists()
