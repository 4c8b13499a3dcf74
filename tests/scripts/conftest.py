import pytest

from atg.model import HOLE
from intention.scripts import read_scripts


def _spelled(operation):
    """An operation in one line: `tap? save`, `type name =Bob`, `check total text is 9`."""
    words = [operation.action + "?" * operation.is_optional]
    if locator := operation.locator:
        picked = locator.text if locator.index is None else locator.index
        words.append(locator.selector + ("" if picked is None else f"[{picked}]"))
    if operation.content is not None:
        words.append(f"={operation.content}")
    if asked := operation.expectation:
        words += ["not"] * asked.is_negated + [asked.subject]
        words += [] if asked.value is None else [asked.relation, asked.value]
    return " ".join(words).replace(HOLE, "*")


@pytest.fixture
def spell():
    return lambda operations: [_spelled(operation) for operation in operations]


@pytest.fixture
def read(write, monkeypatch):
    """Write a suite, and read all of it or the named files."""

    def read_suite(files, *names):
        folder = write(files)
        monkeypatch.chdir(folder)
        return read_scripts([folder / name for name in names] or [folder])

    return read_suite


@pytest.fixture
def steps(read, spell):
    """The spelled operations of a suite's only test."""

    def steps_of(files):
        (script,), problems = read(files)
        assert problems == []
        return spell(script.operations)

    return steps_of
