"""Has a second process turn code into facts, on a core that would otherwise be idle.

Nothing waits for it: the run itself reads each file that it has not reached or has failed on. Its
answers are filed under a digest of the content and of the readers, so a wrong one is never used.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Set
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

Job = tuple[list[str], Set[str]]  # the paths of the files, and the keys that are known already

_PACKAGES = ("atg", "msgspec", "tree_sitter", "tree_sitter_java", "tree_sitter_kotlin")
_START = f"import sys; sys.path += sys.argv[1:]; from {__name__}.worker import work; work()"
_PIPE_BYTES = 2**16


def has_spare_core() -> bool:
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return (allowed or 1) > 1


class Ahead:
    def __init__(self, job: Job) -> None:
        """Raises OSError or RuntimeError where no process or thread can be started."""
        self.ready: dict[str, bytes] = {}  # encoded facts by their key, as they arrive
        # Isolated, so that it runs none of the user's modules or start-up files.
        process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-B", "-c", _START, *_package_folders()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=_PIPE_BYTES,
        )
        listener = threading.Thread(target=_converse, args=(process, job, self.ready), daemon=True)
        self.stop = weakref.finalize(self, _stop, process, listener)
        listener.start()


def _package_folders() -> list[str]:
    origins = (spec.origin for spec in map(find_spec, _PACKAGES) if spec)
    return list(dict.fromkeys(str(Path(origin).parents[1]) for origin in origins if origin))


def _stop(process: subprocess.Popen[bytes], listener: threading.Thread) -> None:
    process.kill()
    with suppress(RuntimeError):  # it never started, or is itself collecting the garbage
        listener.join()
    with suppress(OSError), process:  # closes the pipes, and waits
        pass


def _converse(process: subprocess.Popen[bytes], job: Job, ready: dict[str, bytes]) -> None:
    assert process.stdin is not None
    assert process.stdout is not None
    with suppress(Exception):  # however the process ends, the run goes on without it
        with process.stdin:
            process.stdin.write(pickle.dumps(job))
        while True:
            key, facts = pickle.load(process.stdout)
            ready[key] = facts
