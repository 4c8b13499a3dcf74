"""What the installed plugin adds to a pytest run that does not use it. Needs a package index."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Bench
from speed import measure

ROUNDS = 80
PROJECT = f"git+{Path(__file__).resolve().parents[1].as_uri()}"  # as last committed
# pytest lists the files of each plugin's distribution, so only a real install shows the cost.
PIP_COMMANDS = {
    "installed": [["install", PROJECT]],
    "dependencies only": [["install", PROJECT], ["uninstall", "-y", "pytest-atg-intent"]],
    "pytest only": [["install", "pytest"]],
}
AS_USERS_RUN_IT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "", "PYTHONDONTWRITEBYTECODE": ""}


def environment(folder: Path, commands: list[list[object]]) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = folder / "bin" / "python"
    for command in commands:
        subprocess.run([python, "-m", "pip", "-q", *command], check=True, capture_output=True)
    return python


def run(_: Bench) -> dict[str, float]:
    """The environments take turns. Load only adds time, so the fastest tenth of runs counts."""
    times = {name: [] for name in PIP_COMMANDS}
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as empty:
        pythons = {name: environment(Path(home, name), it) for name, it in PIP_COMMANDS.items()}
        Path(empty, "test_nothing.py").write_text("def test_nothing(): pass\n")
        for _ in range(ROUNDS):
            for name, python in pythons.items():
                cost = measure([python, "-m", "pytest", "-q"], Path(empty), **AS_USERS_RUN_IT)
                times[name].append(cost.cpu_seconds)
    best = {name: statistics.quantiles(seconds, n=10)[0] for name, seconds in times.items()}
    for name, seconds in best.items():
        print(f"{name:20} {seconds:.4f}s")
    return {
        "plugin_percent": round(100 * (best["installed"] / best["dependencies only"] - 1), 1),
        "with_dependencies_percent": round(100 * (best["installed"] / best["pytest only"] - 1), 1),
    }
