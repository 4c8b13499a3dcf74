"""Listens to Appium sessions, and keeps one test's screens in memory until it has ended."""

from __future__ import annotations

import base64
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from intention.screens.index import Lookup

from .commands import FINDERS, Deed, Parameters, deed_of, strategy

# Sends a command past the recorder, and gives its value.
Send = Callable[[str, dict[str, Any]], Any]

_ACTIVITY = {"script": "mobile: getCurrentActivity", "args": []}
_MOST_ELEMENTS = 100_000


@dataclass
class Frame:
    """What was on the screen before a deed, or at the end."""

    deed: Deed | None
    line: int | None  # in the test's own body
    lookup: Lookup | None = None
    source: str | None = None
    activity: str | None = None
    has_failed: bool = False


@dataclass
class Session:
    send: Send
    is_native: bool = True
    is_lost: bool = False  # asking again would only wait for another time-out
    elements: dict[str, Lookup] = field(default_factory=dict)

    def ask(self, command: str, parameters: Parameters) -> str | None:
        from selenium.common.exceptions import WebDriverException

        if not self.is_lost:
            try:
                return str(self.send(command, dict(parameters)) or "") or None
            except Exception as error:
                self.is_lost = not isinstance(error, WebDriverException)
        return None

    def note(self, command: str, parameters: Parameters, value: Any) -> None:
        """Remember how each element was found, and whether a web view is being driven."""
        if command == "switchToContext":
            self.is_native = parameters.get("name") in (None, "NATIVE_APP")
        elif command in FINDERS and value:
            if len(self.elements) > _MOST_ELEMENTS:
                self.elements.clear()
            within = self.elements.get(parameters.get("id", ""))
            by, selector = strategy(parameters["using"]), str(parameters["value"])
            found = enumerate(value) if isinstance(value, list) else [(None, value)]
            for index, element in found:
                self.elements[element.id] = Lookup(by, selector, index, within)


class Tape:
    def __init__(self, wants_picture: Callable[[str], bool]) -> None:
        self.frames: list[Frame] = []
        self.pictures: dict[str, bytes] = {}  # by page source
        self.seconds = 0.0
        self._wants_picture = wants_picture
        self._session: Session | None = None

    def before(
        self, session: Session, command: str, parameters: Parameters, line: int | None
    ) -> Frame | None:
        self._session = self._session or session
        if command == "quit" and session is self._session:
            self.end()
        deed = deed_of(command, parameters)
        if deed is None:
            return None
        if session is not self._session:
            self.end()
            self._session = session
        return self._capture(session, Frame(deed, line, session.elements.get(deed.element or "")))

    def end(self) -> None:
        """The screen that the last action led to, on which the last checks were made."""
        if session := self._session:
            self._session = None
            self._capture(session, Frame(None, None))

    def _capture(self, session: Session, frame: Frame) -> Frame:
        start = time.perf_counter()
        self.frames.append(frame)
        frame.source = source = session.ask("getPageSource", {}) if session.is_native else None
        frame.activity = session.ask("w3cExecuteScript", _ACTIVITY)
        if source and source not in self.pictures and self._wants_picture(source):
            with suppress(ValueError):
                self.pictures[source] = base64.b64decode(session.ask("screenshot", {}) or "")
        self.seconds += time.perf_counter() - start
        return frame
