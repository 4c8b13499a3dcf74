"""A change as a patch that `git apply` and `patch -p1` take."""

from __future__ import annotations

import difflib
import io
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from intention.comments import Change


def unified_diff(change: Change) -> bytes:
    name = os.fsencode(change.file)
    old, new = (io.BytesIO(source).readlines() for source in (change.old, change.new))
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, b"a/" + name, b"b/" + name)
    )
