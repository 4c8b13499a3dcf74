"""`pytest --atg-since`: runs only the tests that the changes since a commit may break."""

from collections.abc import Generator
from os.path import realpath

import pytest

from .output import PROGRAM, printable
from .pytest_shared import (
    earlier_for,
    entry_for,
    function_id,
    functions_in,
    repeats_for,
    usage_errors,
)
from .selection import ask_selection, totals

_CHANNEL = f"{PROGRAM}-since"
_UNREAD = "it was not read as an Appium test"


def register(config: pytest.Config) -> None:
    with usage_errors():
        config.pluginmanager.register(Selector(config))


class Selector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._earlier = earlier_for(config)
        self._reasons: dict[str, str] = {}
        self._left_out = 0

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        yield  # -k, -m and other plugins choose first
        if not (functions := functions_in(items)) or self._earlier is None:
            return
        with usage_errors():
            selection = ask_selection(repeats_for(self._config, functions), self._earlier)
        verdicts = {(realpath(it.file), it.group, it.name): it for it in selection.verdicts}
        for item in items:
            verdict = entry_for(item, verdicts) if isinstance(item, pytest.Function) else None
            if reason := verdict.reason if verdict else _UNREAD:
                self._reasons[item.nodeid] = printable(reason)
        left_out = [item for item in items if item.nodeid not in self._reasons]
        items[:] = [item for item in items if item.nodeid in self._reasons]
        self._left_out = len(left_out)
        self._config.hook.pytest_deselected(items=left_out)
        if hasattr(self._config, "workeroutput"):  # xdist sends this to the controller
            self._config.workeroutput[_CHANNEL] = (self._reasons, self._left_out)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        if sent := getattr(node, "workeroutput", {}).get(_CHANNEL):
            self._reasons, self._left_out = sent

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._left_out and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        terminalreporter.section(printable(f"{PROGRAM} since {self._config.option.atg_since}"))
        if self._config.get_verbosity() >= 0:
            reasons = {function_id(nodeid): reason for nodeid, reason in self._reasons.items()}
            for nodeid, reason in reasons.items():
                terminalreporter.write_line(f"{printable(nodeid)}: {reason}")
        terminalreporter.write_line(totals(len(self._reasons), len(self._reasons) + self._left_out))
