"""Reads Appium tests into operations, without importing or running them."""

from collections.abc import Sequence
from os.path import abspath
from pathlib import Path

from atg.errors import InputError, Problem, unexpected
from intention.model import Script
from intention.scripts import clients  # noqa: F401  (fills the vocabulary)
from intention.scripts.candidates import candidates
from intention.scripts.project import Project, root_of
from intention.scripts.run import Run
from intention.scripts.runners import java, python
from intention.scripts.runners.session import Session


def read_scripts(paths: Sequence[Path]) -> tuple[list[Script], list[Problem]]:
    """The Appium tests in the files and folders, in order, and the files that could not be read."""
    problems: set[Problem] = set()
    roots: dict[Path, Path] = {}
    runs: dict[Path, Run] = {}
    scripts: list[Script] = []
    seen: set[Path] = set()
    for given in paths:
        if not given.exists():
            raise InputError(f"{given} does not exist")
        path = Path(abspath(given))  # noqa: PTH100  (resolving would leave the project by a link)
        folder = path if path.is_dir() else path.parent
        if folder not in roots:
            roots[folder] = root_of(folder)
        root = roots[folder]
        run = runs.setdefault(root, Run(Project(root, problems)))
        for file in candidates(run.project, path):
            if file not in seen:
                seen.add(file)
                scripts += _read_file(run, file)
    return scripts, sorted(problems)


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
