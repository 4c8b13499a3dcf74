"""Runs the episodes on a device, and keeps what they saw."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from atg.errors import InputError

from .schedule import Schedule
from .territory import Territory


class Arrival(NamedTuple):
    """An activity comes to the front."""

    source: str | None  # None if the app was not in front
    target: str
    goes_back: bool = False


class Device(Protocol):
    def now(self) -> float:
        """In seconds."""

    def start(self, activity: str) -> list[Arrival]:
        """Restart the app there. Empty if the app is not in front afterwards."""

    def explore(self, seconds: float) -> Iterator[Arrival]:
        """Let the explorer run from wherever the app is."""


class Sample(NamedTuple):
    seconds: float
    activities: int
    transitions: int  # of the graph's


class Played(NamedTuple):
    target: str
    start: str
    after: Sample


@dataclass
class Progress:
    """It is up to date at every moment, so a run that is cut short loses nothing."""

    territory: Territory
    seen: set[str] = field(default_factory=set)
    moves: set[Arrival] = field(default_factory=set)
    timeline: list[Sample] = field(default_factory=list)

    @property
    def edges(self) -> set[tuple[str, str]]:
        return {(it.source, it.target) for it in self.moves if it.source}

    def sample(self, seconds: float) -> Sample:
        return Sample(round(seconds, 1), len(self.seen), len(self.edges & self.territory.edges))

    def note(self, arrival: Arrival, seconds: float) -> None:
        if arrival.target in self.seen and (arrival.source is None or arrival in self.moves):
            return
        self.seen.add(arrival.target)
        if arrival.source:
            self.moves.add(arrival)
        self.timeline.append(self.sample(seconds))


def play(schedule: Schedule, device: Device, progress: Progress, budget: float) -> Iterator[Played]:
    """Starting the app comes out of the budget too."""
    began = device.now()

    def note(arrivals: Iterable[Arrival]) -> None:
        for arrival in arrivals:
            progress.note(arrival, device.now() - began)

    def start_near(target: str) -> str:
        for start in schedule.starts(target):
            if arrivals := device.start(start):
                note(arrivals)
                return start
            schedule.refused.add(start)
        raise InputError(f"the app did not stay open at {progress.territory.launcher}")

    while device.now() - began < budget and (episode := schedule.next(progress.seen)):
        ends = min(device.now() + episode.seconds, began + budget)
        start = start_near(episode.target)
        if (left := ends - device.now()) > 0:
            note(device.explore(left))
        yield Played(episode.target, start, progress.sample(device.now() - began))
