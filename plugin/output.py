"""What every command prints in the same way: messages, progress and JSON."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from atg.errors import Problem
from atg.model import HOLE

PROGRAM = "atg-intent"
CLEAN, FAILED, BAD_INPUT = 0, 1, 2
JSON_VERSION = 1

# Control characters, line separators, overrides of the text's direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUIET_SECONDS = 1.0
_TERMINAL_SECONDS = 0.1
_LOG_SECONDS = 5.0


def printable(text: str) -> str:
    """Users' text as one line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace(HOLE, "..."))


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def warn(message: str) -> None:
    print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)


def warn_of(problems: Iterable[Problem]) -> None:
    for problem in sorted(set(problems)):
        warn(f"{problem.file}: {problem.message}")


def print_json(document: Mapping[str, object]) -> None:
    print(json.dumps({"version": JSON_VERSION, **document}, indent=2))


@contextmanager
def progress(noun: str) -> Iterator[Callable[[int, int], None]]:
    """A `(done, total)` callback that counts on standard error once the work proves slow."""
    is_terminal = sys.stderr.isatty()
    # In a log a count stays, and a lone "1 of 70 tests" from a short run reads like a result.
    due = time.monotonic() + (_QUIET_SECONDS if is_terminal else _LOG_SECONDS)
    shown = ""

    def advance(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() < due:
            return
        due = time.monotonic() + (_TERMINAL_SECONDS if is_terminal else _LOG_SECONDS)
        shown = f"{PROGRAM}: {done} of {total} {noun}"
        print(shown, end="\r" if is_terminal else "\n", file=sys.stderr, flush=True)

    try:
        yield advance
    finally:
        if is_terminal and shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
