"""The recorder's part in a pytest run. Whatever goes wrong in it, the test goes on as before."""

from __future__ import annotations

import inspect
import sys
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import pytest

from atg.errors import InputError
from atg.paths import relative
from intention.screens import index
from intention.screens.freshness import reading_of
from intention.screens.statements import statement_spans

from ..explained import CONCEAL, EXPLAINED, TYPED
from ..output import PROGRAM, count, describe, printable
from ..pytest_shared import received, send
from .editing import edit, encoded
from .masking import Masker
from .tape import Frame, Session, Tape


class Recorder:
    def __init__(self, config: pytest.Config, folder: Path, *, with_app: bool, pictures: bool):
        if find_spec("selenium") is None:
            raise InputError("--atg-record needs the Appium client: install Appium-Python-Client")
        self._config = config
        self._folder = folder.absolute()
        self._with_app = with_app
        self._pictures = pictures
        self._started = time.time()
        self._masker = Masker()
        config.stash[TYPED] = self._masker.hidden
        self._sessions: dict[str, Session] = {}
        self._tape: Tape | None = None
        self._body: CodeType | None = None
        self._is_running = False
        self._totals: Counter[str] = Counter()
        self._faults: set[str] = set()
        self._listen()

    def _listen(self) -> None:
        """Every client, old or new, sends each command through this one method."""
        from selenium.webdriver.remote.webdriver import WebDriver

        execute = WebDriver.execute

        @wraps(execute)
        def recording(driver: Any, driver_command: Any, params: Any = None) -> Any:
            __tracebackhide__ = True
            session = frame = None
            with self._guard():
                session = self._session(driver, execute, driver_command)
                frame = session and self._before(session, driver_command, params or {})
            try:
                response = execute(driver, driver_command, params)
            except BaseException:
                if frame:
                    frame.has_failed = True
                raise
            if session:
                with self._guard():
                    session.note(driver_command, params or {}, response.get("value"))
            return response

        patch = pytest.MonkeyPatch()
        patch.setattr(WebDriver, "execute", recording)
        self._config.add_cleanup(patch.undo)

    def _session(self, driver: Any, execute: Any, command: Any) -> Session | None:
        name, given = getattr(driver, "session_id", None), getattr(driver, "caps", None) or {}
        if name is None or str(given.get("platformName")).lower() != "android":
            return None
        if name not in self._sessions:
            self._sessions[name] = Session(lambda *command: execute(driver, *command)["value"])
        return self._sessions.pop(name) if command == "quit" else self._sessions[name]

    def _before(self, session: Session, command: Any, parameters: Any) -> Frame | None:
        if self._tape is None or not isinstance(command, str):
            return None
        return self._tape.before(session, command, parameters, self._line())

    def _line(self) -> int | None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code is not self._body:
            frame = frame.f_back
        return frame.f_lineno if frame else None

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._faults.add(describe(error))
        except Exception as error:  # its message might quote what was typed
            self._faults.add(type(error).__name__)

    def _wants_picture(self, source: str) -> bool:
        picture = index.dump_path(self._folder, index.digest(encoded(source))).with_suffix(".png")
        return self._pictures and not picture.exists()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._tape = Tape(self._wants_picture) if isinstance(item, pytest.Function) else None
        self._body = getattr(inspect.unwrap(getattr(item, "function", len)), "__code__", None)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        __tracebackhide__ = True
        self._is_running = True  # a report meanwhile is a subtest's
        try:
            yield
        finally:
            self._is_running = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        is_last = not self._is_running and (report.when == "call" or not report.passed)
        if is_last and (tape := self._tape):
            self._tape = None
            assert isinstance(item, pytest.Function)
            with self._guard():
                tape.end()
                self._save(item, tape, has_passed=report.passed)
            # Without the app's source, only the run could tell that a field takes a password.
            report.user_properties[:] = item.user_properties[:] = [
                (
                    name,
                    printable(self._masker.hidden(str(it)))
                    if str(name).startswith(PROGRAM)
                    else it,
                )
                for name, it in item.user_properties
            ]
        return report

    def _save(self, item: pytest.Function, tape: Tape, *, has_passed: bool) -> None:
        test, body = item.stash.get(EXPLAINED, None), self._body
        read = test and (test.as_read or test)
        steps = [*read.setup, *read.steps] if read else []
        spans = statement_spans(Path(body.co_filename), body.co_firstlineno) if body else []
        if test and test.script.file.endswith(".feature"):
            spans = []  # the function that runs a scenario is pytest-bdd's own
        self._masker.conceal = self._config.stash.get(CONCEAL, str)
        moments, files = edit(tape, steps, spans, self._masker)
        if not files:
            return
        file = self._config.invocation_params.dir / test.script.file if test else item.path
        positions = item.callspec.indices.values() if hasattr(item, "callspec") else ()
        recording = index.Recording(
            file=relative(file.resolve(), self._folder.resolve()),
            group=test.script.group if test else item.cls and item.cls.__name__,
            name=test.script.name if test else item.originalname,
            case="-".join(map(str, positions)) or None,
            passed=has_passed,
            steps=tuple(moments),
            with_app=self._with_app,
            read=tuple(self._hidden(reading_of(step)) for step in steps),
        )
        self._totals["tests"] += index.save(self._folder, recording, files)
        self._totals["captures"] += len(tape.frames)
        self._totals["microseconds"] += round(tape.seconds * 1e6)

    def _hidden(self, reading: index.Reading) -> index.Reading:
        selector = reading.selector and self._masker.hidden(reading.selector)
        return index.Reading(reading.action, selector, reading.widget if self._with_app else None)

    def pytest_sessionfinish(self) -> None:
        send(self._config, "record", (dict(self._totals), sorted(self._faults)))
        if self._totals["tests"] and not hasattr(self._config, "workerinput"):
            with suppress(OSError):
                index.prune(self._folder, self._started)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        totals, faults = received(node, "record") or ({}, [])
        self._totals.update(totals)
        self._faults.update(faults)

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        write, totals = terminalreporter.write_line, self._totals
        for fault in sorted(self._faults):
            write(printable(f"Not everything could be recorded: {fault}"), yellow=True)
        line = f"Recorded {count(totals['tests'], 'test')} in {relative(self._folder)}"
        if totals["captures"]:
            each = totals["microseconds"] / totals["captures"] / 1000
            line += f" ({count(totals['captures'], 'capture')}, {each:.0f} ms each)"
        write(printable(f"{line}."))
