"""Many short texts that are searched as one, which is far quicker than one by one."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Generic, TypeVar

K = TypeVar("K")


class Haystack(Generic[K]):
    def __init__(self, texts: Mapping[K, str]) -> None:
        self._keys = list(texts)
        self._joined = "\0".join(texts.values())
        self._ends = list(accumulate(len(text) + 1 for text in texts.values()))

    def holding(self, part: str) -> Iterator[K]:
        """The key of each text that holds this one, in order."""
        start = 0
        while self._keys and (found := self._joined.find(part, start)) >= 0:
            number = bisect(self._ends, found)
            yield self._keys[number]
            start = self._ends[number]
