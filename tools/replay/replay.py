"""Records the example suite through a real Appium server, and explains it from the recording alone.

There is no device: the driver in `driver/` plays the example app's screens. Needs Node.js 20.19.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
APPIUM = HERE / "node_modules" / "appium" / "index.js"
LOOPBACK = "127.0.0.1"
START_SECONDS = 90


@contextmanager
def appium_server() -> Iterator[str]:
    """Its address, on a free port."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    command = ["node", APPIUM, "--address", LOOPBACK, "--port", str(port), "--log-no-colors"]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        home = os.environ | {"APPIUM_HOME": str(HERE)}
        server = subprocess.Popen(command, cwd=HERE, env=home, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + START_SECONDS
            while "listener started" not in (said := Path(log.name).read_text("utf-8", "replace")):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Appium did not start:\n{said}")
                time.sleep(0.1)
            yield f"http://{LOOPBACK}:{port}"
        finally:
            server.kill()
            server.wait()


def copy_suite(folder: Path) -> Path:
    """The example suite as a repository of its own, in which there is no app."""
    litter = shutil.ignore_patterns(".*", "__pycache__", "ruff.toml")
    shutil.copytree(ROOT / "examples" / "python-suite", folder, ignore=litter, dirs_exist_ok=True)
    shutil.copy(HERE / "test_by_path.py", folder)
    (folder / ".git").mkdir(exist_ok=True)
    return folder


def main() -> int:
    suite = copy_suite(ROOT / "build" / "replay")
    with appium_server() as url:
        command = [sys.executable, "-m", "pytest", "-q", "--atg-record"]
        done = subprocess.run(command, cwd=suite, env=os.environ | {"APPIUM_URL": url})
    command = [sys.executable, "-m", "pytest_atg_intent", "explain", "--vision", *sys.argv[1:]]
    return done.returncode or subprocess.run(command, cwd=suite).returncode


if __name__ == "__main__":
    sys.exit(main())
