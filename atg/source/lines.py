"""Line ends."""

import re

_LONE_CR = re.compile(rb"\r(?!\n)")


def without_lone_cr(source: bytes) -> bytes:
    """A lone CR ends a line in Java, Kotlin and Python, though not for all their parsers."""
    return _LONE_CR.sub(b"\n", source) if b"\r" in source else source
