"""Reads Appium tests into operations, without importing or running them."""

from collections.abc import Iterator, Sequence
from os.path import abspath
from pathlib import Path

from atg.errors import InputError, Problem, unexpected
from intention.model import Script
from intention.scripts import clients  # noqa: F401  (fills the vocabulary)
from intention.scripts.project import Project, files_under, root_of
from intention.scripts.run import Run
from intention.scripts.runners import java, python
from intention.scripts.runners.session import Session

_SUFFIXES = (".py", ".java", ".feature")
# A Java file in a folder is parsed only if it may hold a test; most of an app's own do not.
_JAVA_SIGNS = (b"Test", b"void main")


def read_scripts(paths: Sequence[Path]) -> tuple[list[Script], list[Problem]]:
    """The Appium tests in the files and folders, in order, and the files that could not be read."""
    problems: set[Problem] = set()
    runs: dict[Path, Run] = {}
    scripts: list[Script] = []
    seen: set[Path] = set()
    for given in paths:
        if not given.exists():
            raise InputError(f"{given} does not exist")
        path = Path(abspath(given))  # noqa: PTH100  (resolving would leave the project by a link)
        is_folder = path.is_dir()
        root = root_of(path if is_folder else path.parent)
        run = runs.setdefault(root, Run(Project(root, problems)))
        files = _candidates(run.project, path) if is_folder else _with_features(run.project, path)
        for file in files:
            if file not in seen:
                seen.add(file)
                scripts += _read_file(run, file)
    return scripts, sorted(problems)


def _candidates(project: Project, folder: Path) -> Iterator[Path]:
    for path in files_under(folder):
        if path.suffix == ".java":
            source = project.read(path) or b""
            if any(sign in source for sign in _JAVA_SIGNS):
                yield path
        elif path.suffix in _SUFFIXES:
            yield path


def _with_features(project: Project, path: Path) -> Iterator[Path]:
    yield path
    module = project.module(path) if path.suffix == ".py" else None
    for written in python.features(module) if module else ():
        tail = f"/{written.lstrip('./').rstrip('/')}/"
        yield from (each for each in project.files(".feature") if tail in f"{each.as_posix()}/")


def _read_file(run: Run, path: Path) -> list[Script]:
    session = Session(run, path)
    run.work = 0
    try:
        if path.suffix == ".feature":
            from intention.scripts.runners import gherkin

            return list(filter(None, gherkin.read(session, path)))
        module = run.project.module(path)
        if module is None:
            return []
        return list(filter(None, (java if module.is_java else python).read(session, module)))
    except RecursionError:
        run.project.report(path, "is nested too deeply to be read")
        return []
    except Exception as error:
        run.project.report(path, f"is left out: {unexpected(error)}")
        return []
    finally:
        session.close()
