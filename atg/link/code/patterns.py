"""Patterns for the names in an app's code."""

import re
from functools import cached_property, lru_cache

_NAMES_KEPT = 20_000


class Pattern:
    """It remembers its answers, since the same names come up at call after call.

    It is compiled when first asked, and a run asks only some of the many that there are.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self.fullmatch = lru_cache(_NAMES_KEPT)(lambda name: bool(self._compiled.fullmatch(name)))

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._pattern)
