"""What `pytest --atg-intent` does.

Under xdist only workers collect and only the controller may print or write, so the two jobs are
two plugins, and intentions travel between them as the `user_properties` of test reports.
"""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from atg.errors import InputError, Problem
from intention.comments import write_all
from intention.model import Test

from .annotation import plan_comments
from .inputs import Inputs
from .output import PROGRAM, count, describe, printable

INTENTION, STEP = "atg-intent", "atg-intent-step"
_PROBLEMS = "atg-intent-problems"

Properties = Sequence[tuple[str, object]]


def register(config: pytest.Config) -> None:
    with _usage_errors():
        _inputs(config, []).app  # noqa: B018 - a wrong app or setting stops the run before it starts
    explainer = Explainer(config)
    config.pluginmanager.register(explainer)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Reporter(config, explainer))


class Explainer:
    """Gives each selected test its intentions, in whichever process collects."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self.problems: list[Problem] = []

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        functions = [item for item in items if isinstance(item, pytest.Function)]
        if not functions:
            return
        with _usage_errors():
            suite = _inputs(self._config, sorted({item.path for item in functions})).suite
        self.problems += suite.problems
        getattr(self._config, "workeroutput", {})[_PROBLEMS] = [
            (problem.file, problem.message) for problem in suite.problems
        ]
        named: dict[str, list[Test]] = {}
        for test in suite.tests:
            named.setdefault(test.script.name, []).append(test)
        for item in functions:
            if found := _test_of(item, named.get(item.originalname, [])):
                item.user_properties.append((INTENTION, printable(found.intention)))
                item.user_properties += [(STEP, printable(s.intention)) for s in found.statements]


class Reporter:
    """Prints the summary and writes the comments, in the process that the user started."""

    def __init__(self, config: pytest.Config, explainer: Explainer) -> None:
        self._config = config
        self._problems = explainer.problems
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
        sent = getattr(node, "workeroutput", {}).get(_PROBLEMS, [])
        self._problems += [Problem(file, message) for file, message in sent]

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
        explained = 0
        for nodeid, properties in self._properties.items():
            for name, text in properties:
                if name == INTENTION:
                    explained += 1
                    write(printable(nodeid), bold=True)
                    write(f"  {text}", green=True)
                elif name == STEP and self._config.get_verbosity() > 0:
                    write(f"    - {text}")
        for problem in sorted(set(self._problems)):
            write(printable(f"{problem.file}: {problem.message}"), yellow=True)
        write(f"Explained {explained} of {count(len(self._properties), 'test')}.")
        if self._annotated:
            write(printable(self._annotated))

    def _annotate(self) -> bool:
        files = {self._config.rootpath / nodeid.partition("::")[0] for nodeid in self._properties}
        paths = sorted(file for file in files if file.is_file())
        try:
            changes, problems = plan_comments(_inputs(self._config, paths)) if paths else ([], [])
        except (InputError, OSError) as error:
            self._annotated = f"Nothing was annotated: {describe(error)}"
            return False
        failed = write_all(changes)
        self._problems += [*problems, *failed]
        self._annotated = f"Annotated {count(len(changes) - len(failed), 'file')}."
        return not (problems or failed)


def _inputs(config: pytest.Config, paths: Sequence[Path]) -> Inputs:
    start, app = config.invocation_params.dir, config.option.atg_app
    return Inputs(start / app if app else None, paths, start)


def _test_of(item: pytest.Function, namesakes: list[Test]) -> Test | None:
    """An inherited test is written in another file than the class that runs it."""
    files = {item.path.resolve()}
    with suppress(TypeError, ValueError):
        files.add(Path(inspect.getfile(inspect.unwrap(item.function))).resolve())
    classes = [cls.__name__ for cls in item.cls.__mro__] if item.cls else [""]
    for name in classes:
        for test in namesakes:
            group = (test.script.group or "").rpartition(".")[2]
            if group == name and Path(test.script.file).resolve() in files:
                return test
    return None


@contextmanager
def _usage_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise pytest.UsageError(printable(f"{PROGRAM}: {describe(error)}")) from error
