"""Reads which activity is in front from Android's event log. It works whatever the explorer is."""

import re
from collections.abc import Iterator

from atg.source.manifest import Manifest

from .session import Arrival

# Android 11 moved the first two from the activity manager to the window manager.
TAGS = (
    *(f"{by}_{what}_activity" for by in ("am", "wm") for what in ("create", "set_resumed")),
    "am_crash",
)

# As `logcat -v epoch` prints it: time, process, thread, priority, tag and a list of values.
# A crash's message may have several lines, and then the list does not end on the first.
_LINE = re.compile(r" *(\d+\.\d+) +\d+ +\d+ [A-Z] (\w+) *: \[(.*?)\]?\s*")
_COMPONENT = re.compile(r"([\w.]+)/([\w.$]+)")
_FROM_HOME = "android.intent.action.MAIN"


class Follower:
    def __init__(self, manifest: Manifest, package: str, since: str) -> None:
        self._manifest = manifest
        self._package = package
        self.since = since  # the time of the last line read, on the device's clock
        self._read: set[str] = set()  # the lines of that instant, which logcat prints again
        self._created: dict[str, bool] = {}  # not yet in front: whether the app itself asked for it
        self.front: str | None = None

    def forget(self) -> None:
        """What comes next is no transition of the app's."""
        self.front = None
        self._created.clear()

    def follow(self, log: str) -> Iterator[Arrival]:
        for line in filter(None, map(_LINE.fullmatch, log.splitlines())):
            time, tag, values = line.groups()
            if line[0] in self._read:
                continue
            if time != self.since:
                self.since, self._read = time, set()
            self._read.add(line[0])
            if arrival := self._take(tag, values.split(",")):
                yield arrival

    def _take(self, tag: str, values: list[str]) -> Arrival | None:
        if tag == "am_crash":
            if self._package in values:
                self.forget()
            return None
        activity = self._activity_in(values)
        if tag.endswith("create_activity"):
            if activity:
                self._created[activity] = _FROM_HOME not in values
            return None
        source, self.front = self.front, activity
        if activity is None:
            return None
        is_own = self._created.pop(activity, None)
        if activity == source:
            return None
        return Arrival(None if is_own is False else source, activity, goes_back=is_own is None)

    def _activity_in(self, values: list[str]) -> str | None:
        """None for another app's, and for one that only a library declares."""
        component = next(filter(None, map(_COMPONENT.fullmatch, values)), None)
        if component is None or component[1] != self._package:
            return None
        name = self._package + component[2] if component[2].startswith(".") else component[2]
        declared = self._manifest.activity(name.replace("$", "."))
        return declared.name if declared else None
