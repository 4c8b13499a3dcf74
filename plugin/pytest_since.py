"""`pytest --atg-since`: runs only the tests that the changes since a commit may break."""

from collections.abc import Generator
from os.path import realpath

import pytest

from .output import PROGRAM, printable
from .pytest_items import Key, functions_in, key_among, shown_id
from .pytest_shared import earlier_for, received, repeats_for, send, usage_errors
from .selection import ask_selection, totals

_UNREAD = "it was not read as an Appium test"


def register(config: pytest.Config) -> None:
    with usage_errors():
        config.pluginmanager.register(Selector(config))


class Selector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._earlier = earlier_for(config)
        self._reasons: dict[str, str] = {}
        self._selected = 0
        self._left_out = 0

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        yield  # -k, -m and other plugins choose first
        if not (functions := functions_in(items)) or self._earlier is None:
            return
        with usage_errors():
            selection = ask_selection(repeats_for(self._config, functions), self._earlier)
        paths = {file: realpath(file) for file in {it.file for it in selection.verdicts}}
        reasons: dict[Key, str | None] = {
            (paths[it.file], it.group, it.name): it.reason for it in selection.verdicts
        }
        selected, left_out = [], []
        for item in items:
            key = key_among(item, reasons) if isinstance(item, pytest.Function) else None
            if reason := reasons[key] if key else _UNREAD:
                self._reasons[shown_id(item, key)] = printable(reason)
                selected.append(item)
            else:
                left_out.append(item)
        items[:] = selected
        self._selected, self._left_out = len(selected), len(left_out)
        self._config.hook.pytest_deselected(items=left_out)
        send(self._config, "since", (self._reasons, self._selected, self._left_out))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        if sent := received(node, "since"):
            self._reasons, self._selected, self._left_out = sent

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._left_out and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        terminalreporter.section(printable(f"{PROGRAM} since {self._config.option.atg_since}"))
        if self._config.get_verbosity() >= 0:
            for name, reason in self._reasons.items():
                terminalreporter.write_line(f"{printable(name)}: {reason}")
        terminalreporter.write_line(totals(self._selected, self._selected + self._left_out))
