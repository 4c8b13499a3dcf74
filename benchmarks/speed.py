"""Whole-process time and memory, as ratios to baselines timed in the same run.

Needs pytest, javalang, tree-sitter, tree-sitter-java and tree-sitter-kotlin in this interpreter.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import Bench

LARGE_APP_FILES = 300
LISTING = """
import pathlib, sys
def read(suffix):
    paths = pathlib.Path(sys.argv[1]).rglob('*' + suffix)
    return [p.read_bytes() for p in paths if not {'test', 'androidTest'} & set(p.parts)]
"""
TREE_SITTER = f"""{LISTING}
import tree_sitter as ts, tree_sitter_java as java, tree_sitter_kotlin as kotlin
for suffix, grammar in ('.java', java), ('.kt', kotlin):
    parser = ts.Parser(ts.Language(grammar.language()))
    for source in read(suffix):
        parser.parse(source)
"""
JAVALANG = f"""{LISTING}
import contextlib, javalang
for source in read('.java'):
    with contextlib.suppress(Exception):
        javalang.parse.parse(source.decode())
"""


ROUNDS = 3


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


class LargeCase(NamedTuple):
    name: str
    app: Path
    suite: Path
    tests: str
    is_mostly_java: bool
    test_file: str


def measure(command: list[object], cwd: Path, cache: str = "", **variables: str) -> Cost:
    env = os.environ | {"ATG_INTENT_CACHE": cache, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    env |= variables
    start = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), cwd=cwd, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1) or b"Traceback" in errors:
        raise SystemExit(f"failed: {command[:2]}: {errors[-300:]!r}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def large_cases(bench: Bench) -> Iterator[LargeCase]:
    for name, case in bench.cases("steps"):
        app, suite = bench.corpus.folder(case["app"]), bench.corpus.tree(case["suite"])
        java, kotlin = (len(list(app.rglob(f"*.{suffix}"))) for suffix in ("java", "kt"))
        if java + kotlin >= LARGE_APP_FILES:
            is_mostly_java = java >= LARGE_APP_FILES and java > 4 * kotlin
            yield LargeCase(
                name, app, suite, case["suite"]["path"], is_mostly_java, case["tests"][0]["file"]
            )


def run_first_explain(bench: Bench) -> dict[str, float]:
    """`explain` of a whole suite with an empty cache, in seconds."""
    ratios, peaks = [], []
    for case in large_cases(bench):
        command = [*bench.tool, "explain", case.tests, "--app", case.app, "--format", "json"]
        with tempfile.TemporaryDirectory() as cache:
            ours = measure(command, case.suite, cache)
        peaks.append(ours.megabytes)
        line = f"{case.name:28} explain {ours.seconds:.2f}s {ours.megabytes:.0f} MB"
        if case.is_mostly_java:
            javalang = measure([sys.executable, "-c", JAVALANG, case.app], case.suite)
            ratios.append(javalang.seconds / ours.seconds)
            line += f", javalang {javalang.seconds:.2f}s {javalang.megabytes:.0f} MB"
        print(line)
    return {
        "javalang_parse_over_first_explain": round(min(ratios, default=0), 2),
        "peak_megabytes": round(max(peaks, default=0)),
    }


def run_edits(bench: Bench) -> dict[str, float]:
    """`check` after a line is added at the top of one file, over a first run."""
    shares = [edit_shares(bench, case) for case in large_cases(bench)]
    after_test, after_app = zip(*shares, strict=True)
    return {
        "test_edit_median": round(median(after_test), 2),
        "test_edit_worst": round(max(after_test), 2),
        "app_edit_median": round(median(after_app), 2),
        "app_edit_worst": round(max(after_app), 2),
    }


def edit_shares(bench: Bench, case: LargeCase) -> tuple[float, float]:
    with tempfile.TemporaryDirectory(dir=bench.corpus.trees) as scratch:
        suite = shutil.copytree(case.suite, Path(scratch, "suite"), copy_function=os.link)
        app = shutil.copytree(case.app, Path(scratch, "app"), copy_function=os.link)
        check, cache = [*bench.tool, "check", case.tests, "--app", app], f"{scratch}/cache"
        first = measure(check, suite, cache).seconds
        shares = []
        found = app.rglob("*Activity.*")
        activities = [it for it in found if it.suffix in (".java", ".kt") and "main" in it.parts]
        for file in (suite / case.test_file, max(activities, key=os.path.getsize)):
            source = file.read_bytes()
            file.unlink()  # the copy shares its files with the corpus
            file.write_bytes(b"\n" + source)
            shares.append(measure(check, suite, cache).seconds / first)
    print(f"{case.name:28} first {first:.2f}s, test edit {shares[0]:.2f}, app edit {shares[1]:.2f}")
    return shares[0], shares[1]


def time_round(bench: Bench, case: LargeCase) -> list[float]:
    """A first `check`, a second one, tree-sitter's parse of the app, and an empty pytest run."""
    check = [*bench.tool, "check", case.tests, "--app", case.app]
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as empty:
        Path(empty, "test_nothing.py").write_text("def test_nothing(): pass\n")
        return [
            measure(check, case.suite, cache).seconds,
            measure(check, case.suite, cache).seconds,
            measure([sys.executable, "-c", TREE_SITTER, case.app], case.suite).seconds,
            measure([sys.executable, "-m", "pytest", "-q"], Path(empty)).seconds,
        ]


def run(bench: Bench) -> dict[str, float]:
    """The worst ratio over the large apps; each time is the best of its rounds."""
    cold_to_parse, javalang_to_cold, warm_to_pytest = [], [], []
    for case in large_cases(bench):
        rounds = [time_round(bench, case) for _ in range(ROUNDS)]
        cold, warm, parse, pytest = map(min, zip(*rounds, strict=True))
        line = f"{case.name:28} cold {cold:.2f}s warm {warm:.2f}s"
        line += f" parse {parse:.2f}s pytest {pytest:.2f}s"
        cold_to_parse.append(cold / parse)
        warm_to_pytest.append(warm / pytest)
        if case.is_mostly_java:
            command = [sys.executable, "-c", JAVALANG, case.app]
            javalang = min(measure(command, case.suite).seconds for _ in range(ROUNDS))
            javalang_to_cold.append(javalang / cold)
            line += f" javalang {javalang:.2f}s"
        print(line)
    return {
        "cold_over_bare_parse": round(max(cold_to_parse, default=0), 2),
        "javalang_parse_over_cold": round(min(javalang_to_cold, default=0), 2),
        "warm_over_empty_pytest": round(max(warm_to_pytest, default=0), 2),
    }
