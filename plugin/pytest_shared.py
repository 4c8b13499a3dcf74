"""What the features of the pytest plugin share: their inputs, and each item's test."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, suppress
from os.path import realpath
from pathlib import Path
from typing import TypeVar

import pytest

from atg.errors import InputError
from intention.model import Script

from .earlier import Earlier, earlier_of
from .explained import CONCEAL, EXPLAINED
from .inputs import Inputs
from .output import PROGRAM, describe, printable
from .repeats import Repeats

T = TypeVar("T")
Key = tuple[str, str | None, str | None]  # a test's real path, group and name

_REPEATS = pytest.StashKey[Repeats]()


def inputs_for(config: pytest.Config, paths: Sequence[Path] = ()) -> Inputs:
    start, app = config.invocation_params.dir, config.option.atg_app
    inputs = Inputs(start / app if app else None, paths, start)
    inputs.screens = [start / config.option.atg_screens] if config.option.atg_screens else []
    inputs.is_recording = config.option.atg_record
    return inputs


def earlier_for(config: pytest.Config) -> Earlier | None:
    return earlier_of(inputs_for(config), None, config.option.atg_since)


def repeats_for(config: pytest.Config, items: Sequence[pytest.Function]) -> Repeats:
    """One for the whole run, so that the suite is read once however many features ask."""
    if _REPEATS not in config.stash:
        files = sorted({file for item in items for file in files_of(item)})
        config.stash[_REPEATS] = Repeats(inputs_for(config, files))
    return config.stash[_REPEATS]


def load_tests(session: pytest.Session) -> None:
    """Fill the stashes of `explained`. A repeated run has no steps until this is called."""
    if CONCEAL in session.config.stash or not (items := functions_in(session.items)):
        return
    with chdir(session.config.invocation_params.dir):  # a test may have left it
        suite = repeats_for(session.config, items).release().suite
        tests = {key_of(test.script): test for test in suite.tests}
        for item in items:
            if found := entry_for(item, tests):
                item.stash[EXPLAINED] = found
    session.config.stash[CONCEAL] = suite.conceal


def functions_in(items: Sequence[pytest.Item]) -> list[pytest.Function]:
    return [item for item in items if isinstance(item, pytest.Function)]


def files_of(item: pytest.Function) -> set[Path]:
    """An inherited test is written in another file than the class that runs it."""
    files = {item.path}
    with suppress(TypeError, ValueError):  # not a plain function
        written_in = Path(inspect.getfile(inspect.unwrap(item.function)))
        is_own = written_in.is_relative_to(item.config.rootpath) and written_in.is_file()
        if is_own and "site-packages" not in written_in.parts:
            files.add(written_in)
    return files


def key_of(script: Script) -> Key:
    return realpath(script.file), script.group, script.name


def entry_for(item: pytest.Function, entries: Mapping[Key, T]) -> T | None:
    files = sorted(map(realpath, files_of(item)))
    groups = [cls.__name__ for cls in item.cls.__mro__] if item.cls else [None]
    keys = ((file, group, item.originalname) for group in groups for file in files)
    return next((entries[key] for key in keys if key in entries), None)


def function_id(nodeid: str) -> str:
    """Without its parameters, which may be secrets."""
    file, separator, names = nodeid.partition("::")
    return file + separator + names.partition("[")[0]


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise pytest.UsageError(printable(f"{PROGRAM}: {describe(error)}")) from error
