"""What `pytest --atg-report` does: writes the report of the selected tests when the run ends."""

from contextlib import chdir
from pathlib import Path

import pytest

from atg.errors import InputError

from .inputs import Inputs
from .output import PROGRAM, describe, printable
from .pytest_items import Key, files_of, functions_in, key_among
from .pytest_shared import by_key, inputs_for, received, repeats_for, send, usage_errors
from .repeats import Repeats
from .reports.html.document import ask_report, require_page_name, write_page

_OUTCOMES = ("failed", "passed", "skipped")  # a test has the first that any of its cases has


def register(config: pytest.Config) -> None:
    with usage_errors():
        require_page_name(Path(config.option.atg_report))
    config.pluginmanager.register(Publisher(config))


class Publisher:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._repeats: Repeats | None = None
        self._files: list[str] = []
        self._keys: dict[str, Key] = {}  # by node id
        self._outcomes: dict[str, str] = {}
        self._lines: list[str] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not (items := functions_in(session.items)):
            return
        with usage_errors():
            self._repeats = repeats_for(self._config, items)
            known = set(self._repeats.answer("keys", list[Key], _keys))
        self._files = sorted({str(file) for item in items for file in files_of(item)})
        self._keys = {item.nodeid: key for item in items if (key := key_among(item, known))}
        send(self._config, "report", (self._files, self._keys))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        if sent := received(node, "report"):
            self._files, self._keys = sent

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" or not report.passed:
            self._outcomes[report.nodeid] = report.outcome

    @pytest.hookimpl(trylast=True)  # after the comments are written, which move lines
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        has_run = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if hasattr(self._config, "workerinput") or not (has_run and self._files):
            return
        try:
            with chdir(self._config.invocation_params.dir):  # a test may have left it
                self._lines = self._publish(Path(self._config.option.atg_report))
        except (InputError, OSError) as error:
            self._lines = [f"No report was written: {describe(error)}"]
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self._lines:
            terminalreporter.section(f"{PROGRAM} report")
            for line in self._lines:
                terminalreporter.write_line(printable(line))

    def _publish(self, file: Path) -> list[str]:
        option, repeats = self._config.option, self._repeats
        if repeats is None or option.atg_record or option.atg_annotate:
            inputs = inputs_for(self._config, list(map(Path, self._files)))
            inputs.is_recording = False  # the report shows what this run has recorded
            repeats = Repeats(inputs)
        report = ask_report(repeats, only=dict.fromkeys(self._keys.values()))
        ended = {(self._keys.get(nodeid), outcome) for nodeid, outcome in self._outcomes.items()}
        outcomes = {
            number: outcome
            for number, key in enumerate(report.keys)
            for outcome in reversed(_OUTCOMES)
            if (key, outcome) in ended
        }
        write_page(report, file, outcomes=outcomes)
        shown = report.summary.lines(None if self._config.get_verbosity() > 0 else 3)
        return [*("".join(text for text, _ in line) for line in shown), f"Wrote {file}"]


def _keys(inputs: Inputs) -> list[Key]:
    return list(by_key(inputs.suite.tests))
