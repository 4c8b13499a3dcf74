"""Has a second process turn code into facts, on a core that would otherwise be idle.

Nothing waits for it: the run itself reads each file that it has not reached or has failed on.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

Text = tuple[str, bytes]  # a file's language and its content

_PACKAGES = Path(__file__).parents[3]
_PIPE_BYTES = 2**16


def has_spare_core() -> bool:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return (allowed or 1) > 1


class Ahead:
    def __init__(self) -> None:
        self.ready: dict[Text, bytes] = {}  # the encoded facts of each, as they arrive
        self.is_started = False

    def start(self, read: Callable[[], list[Text]]) -> None:
        """`read` is called while the process starts up."""
        self.is_started = True
        try:
            # From that folder, `-m` finds this very package and none of the user's modules.
            process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=_PACKAGES,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=_PIPE_BYTES,
            )
        except OSError:
            return
        weakref.finalize(self, _stop, process)
        threading.Thread(target=_converse, args=(process, read(), self.ready), daemon=True).start()


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _converse(
    process: subprocess.Popen[bytes], texts: list[Text], ready: dict[Text, bytes]
) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    # However the process ends, or whatever a start-up script prints, the run goes on without it.
    with suppress(Exception), process:
        with process.stdin:
            process.stdin.write(pickle.dumps(texts))
        while True:
            number, facts = pickle.load(process.stdout)
            ready[texts[number]] = facts
