"""Each whole suite through `annotate`, `annotate` again and `annotate --remove`, on a copy."""

import shutil
import subprocess
import tempfile
from hashlib import sha256
from pathlib import Path

from harness import Bench, Tally

Snapshot = dict[Path, bytes]


def snapshot(folder: Path) -> Snapshot:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: sha256(path.read_bytes()).digest() for path in files}


def count_comments(files: list[Path]) -> int:
    return sum(file.read_bytes().count(b" atg-intent: ") for file in files)


def annotate(bench: Bench, copy: Path, *arguments: object) -> tuple[bool, Snapshot]:
    command = [*bench.tool, "annotate", *map(str, arguments)]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True, timeout=600)
    if done.returncode:
        bench.miss(f"exit {done.returncode}: {done.stderr.strip()[-600:]}")
    return done.returncode == 0, snapshot(copy)


def run(bench: Bench) -> dict[str, float]:
    tally = Tally()
    for name, case in bench.cases("steps"):
        app, tests = bench.corpus.folder(case["app"]), case["suite"]["path"]
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(shutil.copytree(bench.corpus.tree(case["suite"]), Path(scratch, "suite")))
            original = snapshot(copy)
            first_ran, first = annotate(bench, copy, tests, "--app", app)
            changed = [file for file in first if first[file] != original.get(file)]
            print(f"{name:32} {count_comments(changed)} comment lines in {len(changed)} files")
            second_ran, second = annotate(bench, copy, tests, "--app", app)
            removal_ran, last = annotate(bench, copy, tests, "--remove")
        is_gherkin = all(test["file"].endswith(".feature") for test in case["tests"])
        results = {
            "ran_cleanly": first_ran and second_ran and removal_ran,
            "annotated_unless_gherkin": bool(changed) or is_gherkin,
            "second_run_changed_nothing": second == first,
            "restored": last == original,
        }
        for measure, right in results.items():
            tally.add(measure, right)
            if not right:
                bench.miss(f"{name} not {measure}")
    return tally.report()
