"""The findings of `check` in a pytest run. The tests still run, and an error then fails the run."""

from os.path import realpath

import pytest
from msgspec.structs import replace

from intention.model import Finding

from .findings import baseline
from .findings.asking import ask_findings, validate
from .findings.result import Result
from .output import PROGRAM, printable
from .pytest_items import functions_in, keys_of
from .pytest_shared import earlier_for, inputs_for, received, repeats_for, send, usage_errors
from .reports import check_text
from .reports.findings import totals


def register(config: pytest.Config) -> None:
    with usage_errors():
        validate(inputs_for(config))  # under xdist, only here can an error be one line
        config.pluginmanager.register(Checker(config))


class Checker:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._settings = inputs_for(config).settings
        self._earlier = earlier_for(config)
        self._lines: list[str] = []
        self._fails = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not (items := functions_in(session.items)):
            return
        with usage_errors():
            result = _of(items, ask_findings(repeats_for(self._config, items), self._earlier))
            if self._settings.baseline:
                result = baseline.without_known(result, self._settings.baseline)
        with_notes = self._config.get_verbosity() > 0
        shown = check_text.lines(result, with_notes=with_notes)
        self._lines = ["".join(printable(text) for text, _ in line) for line in shown]
        if result.tests:
            self._lines.append(totals(result, with_notes=with_notes, notes_option="-v"))
        self._fails = result.fails(is_strict=self._settings.strict)
        send(self._config, "check", (self._lines, self._fails))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        if sent := received(node, "check"):
            self._lines, self._fails = sent

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._fails and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        if self._lines:
            terminalreporter.section(f"{PROGRAM} check", red=self._fails)
            for line in self._lines:
                terminalreporter.write_line(line, bold=line[:1].isalpha())
        if self._fails:
            terminalreporter.write_line("These findings fail the run.", red=True, bold=True)


def _of(items: list[pytest.Function], result: Result) -> Result:
    """Only the selected tests."""
    selected = {(path, name) for item in items for path, _, name in keys_of(item)}
    paths = {file: realpath(file) for file in {file for file, _ in result.tests}}
    tests = [(file, name) for file, name in result.tests if (paths[file], name) in selected]
    kept = set(tests)
    framed = [
        it
        for it in result.framed
        if (it.finding.file, it.finding.test) in kept or _is_suite_wide(it.finding)
    ]
    return replace(result, tests=tests, framed=framed)


def _is_suite_wide(finding: Finding) -> bool:
    """What is said once of all locators, on whichever test comes first."""
    return finding.is_unused or (finding.rule == "stale-locator" and finding.locator is None)
