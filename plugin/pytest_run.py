"""What `pytest --atg-intent` does.

Under xdist only workers collect and only the controller may print or write, so the two jobs are
two plugins, and intentions travel between them as the `user_properties` of test reports.
"""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from os.path import realpath
from pathlib import Path

import pytest

from atg.errors import InputError, Problem
from intention.comments import write_all
from intention.model import Test

from .annotation import plan_comments
from .explained import CONCEAL, EXPLAINED
from .inputs import Inputs
from .narrator import Narrator
from .output import PROGRAM, count, describe, printable

INTENTION, STEP = "atg-intent", "atg-intent-step"

Properties = Sequence[tuple[str, object]]


def register(config: pytest.Config) -> None:
    with _usage_errors():
        inputs = _inputs(config, [])
        with_app = not inputs.app.is_empty  # a wrong app or setting stops the run before it starts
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

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        functions = [item for item in items if isinstance(item, pytest.Function)]
        if not functions:
            return
        self.files.update(file for item in functions for file in _files_of(item))
        with _usage_errors():
            suite = _inputs(self._config, sorted(self.files)).suite
        self.problems += suite.problems
        self._config.stash[CONCEAL] = suite.conceal
        if hasattr(self._config, "workeroutput"):  # xdist sends this to the controller
            self._config.workeroutput[PROGRAM] = (
                [str(file) for file in self.files],
                [(problem.file, problem.message) for problem in self.problems],
            )
        tests = {(realpath(t.script.file), t.script.group, t.script.name): t for t in suite.tests}
        for item in functions:
            if found := _test_of(item, tests):
                item.stash[EXPLAINED] = found
                item.user_properties.append((INTENTION, printable(found.intention)))
                item.user_properties += [(STEP, printable(s.intention)) for s in found.statements]


class Reporter:
    """Prints the summary and writes the comments, in the process that the user started."""

    def __init__(self, config: pytest.Config, explainer: Explainer) -> None:
        self._config = config
        self._files = explainer.files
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
        files, problems = getattr(node, "workeroutput", {}).get(PROGRAM, ([], []))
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
        paths = sorted(self._files)
        try:
            inputs = _inputs(self._config, paths)
            inputs.is_recording = False  # the comments rest on what this run has recorded
            changes, problems = plan_comments(inputs) if paths else ([], [])
        except (InputError, OSError) as error:
            self._annotated = f"Nothing was annotated: {describe(error)}"
            return False
        failed = write_all(changes)
        self._problems += [*problems, *failed]
        self._annotated = f"Annotated {count(len(changes) - len(failed), 'file')}."
        return not (problems or failed)


def _inputs(config: pytest.Config, paths: Sequence[Path]) -> Inputs:
    start, app = config.invocation_params.dir, config.option.atg_app
    inputs = Inputs(start / app if app else None, paths, start)
    inputs.screens = [start / config.option.atg_screens] if config.option.atg_screens else []
    inputs.is_recording = config.option.atg_record
    return inputs


def _files_of(item: pytest.Function) -> set[Path]:
    """An inherited test is written in another file than the class that runs it."""
    files = {item.path}
    with suppress(TypeError, ValueError):  # not a plain function
        written_in = Path(inspect.getfile(inspect.unwrap(item.function)))
        is_own = written_in.is_relative_to(item.config.rootpath) and written_in.is_file()
        if is_own and "site-packages" not in written_in.parts:
            files.add(written_in)
    return files


def _test_of(item: pytest.Function, tests: dict[tuple[str, str | None, str], Test]) -> Test | None:
    files = sorted(map(realpath, _files_of(item)))
    groups = [cls.__name__ for cls in item.cls.__mro__] if item.cls else [None]
    keys = ((file, group, item.originalname) for group in groups for file in files)
    return next((tests[key] for key in keys if key in tests), None)


@contextmanager
def _usage_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise pytest.UsageError(printable(f"{PROGRAM}: {describe(error)}")) from error
