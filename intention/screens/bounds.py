"""Where a widget is on its screen."""

import re
from typing import NamedTuple

_BOUNDS = re.compile(r"\[(-?\d{1,9}),(-?\d{1,9})\]\[(-?\d{1,9}),(-?\d{1,9})\]")


class Box(NamedTuple):
    """A rectangle in a screenshot's pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def parse(cls, bounds: str | None) -> "Box | None":
        """From a dump's "[0,63][147,210]"."""
        found = _BOUNDS.fullmatch(bounds or "")
        return cls(*map(int, found.groups())) if found else None

    @property
    def width(self) -> int:
        return max(self.right - self.left, 0)

    @property
    def height(self) -> int:
        return max(self.bottom - self.top, 0)

    @property
    def area(self) -> int:
        return self.width * self.height

    def within(self, other: "Box") -> "Box":
        """The part of this box that lies in the other."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
