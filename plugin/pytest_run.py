"""What `pytest --atg-intent` does.

Under xdist only workers collect and only the controller may print or write, so the two jobs are
two plugins, and intentions travel between them as the `user_properties` of test reports.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest

from atg.errors import InputError, Problem
from intention.screens import RECORD_AGAIN

from .annotation import Plan, carry_out
from .inputs import Inputs
from .narrator import Narrator
from .output import PROGRAM, count, describe, printable
from .pytest_items import Key, files_of, functions_in, key_among, shown_id
from .pytest_shared import (
    by_key,
    inputs_for,
    load_tests,
    received,
    repeats_for,
    repeats_if_current,
    send,
    usage_errors,
)
from .repeats import Repeats

INTENTION, STEP = "atg-intent", "atg-intent-step"

Properties = Sequence[tuple[str, object]]


class _Intentions(NamedTuple):
    rows: list[tuple[Key, str, list[str]]]  # each test's intention, and its statements'
    problems: list[Problem]


def register(config: pytest.Config) -> None:
    with usage_errors():
        inputs = inputs_for(config)
        # A wrong app or setting stops the run before it starts.
        with_app = Repeats(inputs).answer("has app", bool, lambda it: not it.app.is_empty)
        if config.option.atg_record:
            from .recorder.run import Recorder

            folder, pictures = inputs.recording_folder, inputs.settings.record_pictures
            recorder = Recorder(config, folder, with_app=with_app, pictures=pictures)
            config.pluginmanager.register(recorder)
    config.pluginmanager.register(Narrator())
    explainer = Explainer(config)
    config.pluginmanager.register(explainer)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config, explainer))


class Explainer:
    """Gives each selected test its intentions, in whichever process collects."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self.files: set[Path] = set()
        self.problems: list[Problem] = []
        self.names: dict[str, str] = {}  # of the explained tests, by node id

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        functions = functions_in(session.items)
        if not functions:
            return
        self.files.update(file for item in functions for file in files_of(item))
        with usage_errors():
            repeats = repeats_for(self._config, functions)
            if is_recording := self._config.option.atg_record:
                load_tests(session)  # first, so that nothing is cached: a text may prove a secret
            rows, problems = repeats.answer(
                "intentions", _Intentions, partial(_intentions, repeats)
            )
            problems = [p for p in problems if not (is_recording and RECORD_AGAIN in p.message)]
        self.problems += problems
        tests = {key: (intention, statements) for key, intention, statements in rows}
        for item in functions:
            if key := key_among(item, tests):
                intention, statements = tests[key]
                self.names[item.nodeid] = shown_id(item, key)
                item.user_properties.append((INTENTION, printable(intention)))
                item.user_properties += [(STEP, printable(sentence)) for sentence in statements]
        pairs = [(problem.file, problem.message) for problem in self.problems]
        send(self._config, "run", (list(map(str, self.files)), pairs, self.names))


class Reporter:
    """Prints the summary and writes the comments, in the process that the user started."""

    def __init__(self, config: pytest.Config, explainer: Explainer) -> None:
        self._config = config
        self._files = explainer.files
        self._problems = explainer.problems
        self._names = explainer.names
        self._properties: dict[str, Properties] = {}
        self._annotated: str | None = None

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._properties = {item.nodeid: item.user_properties for item in session.items}

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        for nodeid in ids:  # keeps the summary in collection order
            self._properties.setdefault(nodeid, ())

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: object) -> None:
        files, problems, names = received(node, "run") or ([], [], {})
        self._names.update(names)
        self._files.update(map(Path, files))
        self._problems += [Problem(file, message) for file, message in problems]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._properties[report.nodeid] = report.user_properties

    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        # Only now, or tracebacks would show lines that our comments have moved.
        has_run = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
        if self._config.option.atg_annotate and has_run and not self._annotate():
            session.exitstatus = exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        write = terminalreporter.write_line
        terminalreporter.section(PROGRAM)
        meant = {key: it for key, it in self._properties.items() if key in self._names}
        explained = len(meant)
        for shown, properties in {self._names[key]: it for key, it in meant.items() if it}.items():
            for name, text in properties:
                if name == INTENTION:
                    write(printable(shown), bold=True)
                    write(f"  {text}", green=True)
                elif name == STEP and self._config.get_verbosity() > 0:
                    write(f"    - {text}")
        for problem in sorted(set(self._problems)):
            write(printable(f"{problem.file}: {problem.message}"), yellow=True)
        write(f"Explained {explained} of {count(len(self._properties), 'test')}.")
        if self._annotated:
            write(printable(self._annotated))

    def _annotate(self) -> bool:
        if not self._files:
            return True
        try:
            files = sorted(self._files)
            inputs = inputs_for(self._config, files)
            inputs.is_recording = False  # the comments rest on what this run has recorded
            plan = Plan(inputs, repeats_if_current(self._config, files))
            failed = carry_out(plan)
        except (InputError, OSError) as error:
            self._annotated = f"Nothing was annotated: {describe(error)}"
            return False
        self._problems += [*plan.problems, *failed]
        self._annotated = f"Annotated {count(len(plan.files) - len(failed), 'file')}."
        return not (plan.problems or failed)


def _intentions(repeats: Repeats, inputs: Inputs) -> _Intentions:
    inputs.start_reading()
    from .sentences import sentences  # a repeated run does without the analysis

    suite = sentences(inputs, repeats)
    rows = [
        (key, test.intention, [it.intention for it in test.statements])
        for key, test in by_key(suite.tests).items()
    ]
    return _Intentions(rows, suite.problems)
