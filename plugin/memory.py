"""Garbage collection, tuned for analysis."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (1_000_000, 50, 100)


def skip_last_collection() -> None:
    """Leave what is still alive at exit to the system, which frees it far sooner."""
    atexit.register(gc.freeze)


@contextmanager
def rare_collections() -> Iterator[None]:
    """Analysis makes many long-lived objects and little garbage, so searching often is a waste."""
    usual = gc.get_threshold()
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        # This makes all objects old, so that no search of them is due at once.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*usual)
