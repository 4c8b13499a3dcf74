"""Shares a budget among activities by their degree, and picks each episode's target and start."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from .territory import Territory

SHORTEST = 10.0  # seconds; a shorter episode would be mostly the app's start


@dataclass(frozen=True, slots=True)
class Episode:
    target: str
    seconds: float


class Schedule:
    def __init__(self, territory: Territory, budget: float, longest: float) -> None:
        self._territory = territory
        self._longest = longest
        self.degrees = Counter(end for edge in territory.edges for end in edge)
        # One with no known transition may still be there to find.
        weights = {name: max(self.degrees[name], 1) for name in territory.activities}
        self.shares = {name: budget * it / sum(weights.values()) for name, it in weights.items()}
        self._left = dict(self.shares)
        self._turns: Counter[str] = Counter()
        self.refused: set[str] = set()  # would not start, or closed at once

    def next(self, seen: Collection[str]) -> Episode | None:
        """Each activity not yet seen has a turn before any has two."""
        waiting = [name for name, seconds in self._left.items() if seconds > 0]
        if not waiting:
            return None

        def urgency(name: str) -> tuple[object, ...]:
            is_near = self._can_start(name)
            return name in seen, self._turns[name], not is_near, -self._left[name], name

        target = min(waiting, key=urgency)
        seconds = min(max(self._left[target], SHORTEST), self._longest)
        self._left[target] -= seconds
        self._turns[target] += 1
        return Episode(target, seconds)

    def starts(self, target: str) -> Iterator[str]:
        """The target, then what leads to it from the nearest on, and last the launcher."""
        launcher, before = self._territory.launcher, [target]
        for name in before:
            if name == launcher:
                break
            if self._can_start(name):
                yield name
            sources = {source for source, to in self._territory.launches if to == name}
            before += sorted(sources.difference(before))
        yield launcher

    def _can_start(self, name: str) -> bool:
        return name in self._territory.entries and name not in self.refused
