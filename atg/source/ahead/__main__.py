"""The second process. It is given the files' contents, and answers with the facts of each."""

import gc
import pickle
import sys
from contextlib import suppress

import msgspec

from atg.source.ahead import Text
from atg.source.readers import read_whole

_SIGNS = (
    (b"R.layout", b"R.id.", b"R.menu", b"Binding", b"@Composable"),
    (b"Activity", b"Fragment", b"View", b"@Composable"),
)


def _likelihood(content: bytes) -> int:
    """Of being asked for: the walk begins with screens, and seldom reaches the code for data."""
    return sum(any(sign in content for sign in signs) for signs in _SIGNS)


def _answer() -> None:
    texts: list[Text] = pickle.load(sys.stdin.buffer)
    for number in sorted(range(len(texts)), key=lambda it: -_likelihood(texts[it][1])):
        facts = None
        with suppress(Exception):  # the run meets the same fault, and reports it
            facts = msgspec.msgpack.encode(read_whole(*texts[number]))
        if facts:
            pickle.dump((number, facts), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    gc.set_threshold(100_000)
    _answer()
