"""What the predictor knows of one app. It holds no source, and a training set is a list of them."""

from __future__ import annotations

from msgspec import Struct

# How code that an activity leads to can mention another activity; see mentions.py.
MENTION_KINDS = (
    "literal",
    "started",
    "deferred",
    "helper",
    "call",
    "base",
    "name",
    "action",
    "guest",
)
# In a row of mentions, a digit counts the files between, and this says that none was found.
FAR = 5


class Activity(Struct, frozen=True, omit_defaults=True):
    name: str
    summary: str
    parent: str | None = None
    is_launcher: bool = False
    is_exported: bool = False
    has_filter: bool = False


class Launch(Struct, frozen=True, omit_defaults=True):
    """An edge between two activities, by their positions, with its trigger widget."""

    source: int
    target: int
    widget: str = "none"
    summary: str = "No widget is known"


class Sample(Struct, frozen=True, omit_defaults=True):
    app: str
    activities: tuple[Activity, ...]
    launches: tuple[Launch, ...]
    # For each kind, a row of digits for each source, one for each target.
    mentions: dict[str, tuple[str, ...]] = {}
    # Real launches that the analysis misses. They are labels, and the encoder never sees them.
    confirmed: tuple[Launch, ...] = ()

    def __post_init__(self) -> None:
        size = len(self.activities)
        if size < 2:
            raise ValueError("a sample needs two activities")
        for launch in (*self.launches, *self.confirmed):
            if not (0 <= launch.source < size and 0 <= launch.target < size):
                raise ValueError("a launch names an activity that is not listed")
        for kind, rows in self.mentions.items():
            is_square = len(rows) == size and all(len(row) == size for row in rows)
            if not is_square or not all(row.isascii() and row.isdigit() for row in rows):
                raise ValueError(f"{kind} mentions need one digit for each pair of activities")
