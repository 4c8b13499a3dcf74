"""What the features of the pytest plugin share: their inputs, and each item's test."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from os.path import realpath
from pathlib import Path
from typing import Any

import pytest

from atg.errors import InputError
from intention.model import Test

from .earlier import Earlier, earlier_of
from .explained import CONCEAL, EXPLAINED
from .inputs import Inputs
from .output import PROGRAM, describe, printable
from .pytest_items import Key, entry_for, files_of, functions_in
from .repeats import Repeats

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


def repeats_if_current(config: pytest.Config, files: list[Path]) -> Repeats | None:
    """What was read at collection, unless the run has changed or added to it."""
    repeats = None if config.option.atg_record else config.stash.get(_REPEATS, None)
    return repeats if repeats and repeats.still_hold(files) else None


class Keeper:
    """pytest searches all memory for garbage when it ends, which for an analysis takes seconds."""

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self) -> None:
        gc.freeze()


def load_tests(session: pytest.Session) -> None:
    """Fill the stashes of `explained`. A repeated run has no steps until this is called."""
    if CONCEAL in session.config.stash or not (items := functions_in(session.items)):
        return
    with chdir(session.config.invocation_params.dir):  # a test may have left it
        inputs = repeats_for(session.config, items).release()
        with inputs.analysing():
            suite = inputs.suite
        tests = by_key(suite.tests)
        for item in items:
            if found := entry_for(item, tests):
                item.stash[EXPLAINED] = found
    session.config.stash[CONCEAL] = suite.conceal


def by_key(tests: Sequence[Test]) -> dict[Key, Test]:
    paths = {file: realpath(file) for file in {test.script.file for test in tests}}
    return {(paths[it.script.file], it.script.group, it.script.name): it for it in tests}


def send(config: pytest.Config, channel: str, value: object) -> None:
    """From an xdist worker to the controller, where `received` gives it when the worker ends."""
    if hasattr(config, "workeroutput"):
        config.workeroutput[f"{PROGRAM}-{channel}"] = value


def received(node: object, channel: str) -> Any:
    return getattr(node, "workeroutput", {}).get(f"{PROGRAM}-{channel}")


@contextmanager
def usage_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        raise pytest.UsageError(printable(f"{PROGRAM}: {describe(error)}")) from error
