"""The second process. It is told which files to read, and answers with the facts of each."""

import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from atg.source.ahead import Job
from atg.source.lines import without_lone_cr
from atg.source.readers import MAX_PARSED_BYTES, key_for, read_whole

MOST_BYTES = 6_000_000  # of a larger app a run needs little, and the rest would be wasted work

_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_SIGNS = (
    (b"R.layout", b"R.id.", b"R.menu", b"Binding", b"@Composable"),
    (b"Activity", b"Fragment", b"View", b"@Composable"),
)


def work() -> None:
    if _is_rationed():
        return
    gc.set_threshold(100_000)
    job: Job = pickle.load(sys.stdin.buffer)
    files, known = job
    allowance = MOST_BYTES
    for file, content in sorted(_contents(files), key=lambda it: -_likelihood(it[1])):
        if allowance <= 0:
            return
        if (key := key_for(file, content)) not in known and (facts := _encoded(file, content)):
            pickle.dump((key, facts), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            allowance -= len(content)


def _is_rationed() -> bool:
    """A container may see all of a machine's cores, yet be given the time of only one."""
    with suppress(OSError, ValueError):  # the quota is "max" where there is none
        quota, period = map(int, _QUOTA.read_bytes().split())
        return quota < 2 * period
    return False


def _contents(files: list[str]) -> Iterator[tuple[str, bytes]]:
    for file in files:
        with suppress(OSError):
            if (path := Path(file)).stat().st_size <= MAX_PARSED_BYTES:
                yield file, without_lone_cr(path.read_bytes())


def _likelihood(content: bytes) -> int:
    """Of being asked for: the walk begins with screens, and seldom reaches the code for data."""
    return sum(any(sign in content for sign in signs) for signs in _SIGNS)


def _encoded(file: str, content: bytes) -> bytes | None:
    with suppress(Exception):  # the run meets the same fault, and reports it
        return msgspec.msgpack.encode(read_whole(file, content))
    return None
