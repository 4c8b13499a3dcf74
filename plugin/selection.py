"""The tests that a change affects, for the command and the pytest plugin alike."""

from dataclasses import dataclass
from pathlib import Path

from atg.errors import InputError, Problem

from .earlier import Earlier
from .inputs import Inputs
from .memory import rare_collections
from .output import count
from .repeats import Repeats


@dataclass(frozen=True, slots=True)
class Verdict:
    file: str
    group: str | None
    name: str | None  # None for whatever tests an unreadable file holds
    reason: str | None  # None for a test that is left out


@dataclass(frozen=True, slots=True)
class Selection:
    verdicts: list[Verdict]
    problems: list[Problem]


def ask_selection(repeats: Repeats, earlier: Earlier) -> Selection:
    earlier = earlier.for_comparing()
    return repeats.answer(("affected", earlier), Selection, lambda it: _select(it, earlier))


def totals(selected: int, total: int) -> str:
    return f"Selected {selected} of {count(total, 'test')} and left out {total - selected}."


def _select(inputs: Inputs, earlier: Earlier) -> Selection:
    from intention.affected import affected
    from intention.flavours import choose_flavour

    if inputs.app.is_empty:
        raise InputError("saved screens cannot tell what a change affects: name the app")
    suite = inputs.suite.as_read()
    with earlier.load(inputs.app) as base, rare_collections():
        choose_flavour(base, (test.script for test in suite.tests))
        difference = earlier.difference(base, inputs.app)
        reasons = {id(test): reason for test, reason in affected(suite, difference)}
    verdicts = [
        Verdict(test.script.file, test.script.group, test.script.name, reasons.get(id(test)))
        for test in suite.tests
    ]
    unread = sorted({it.file for it in suite.problems if _is_among(it.file, inputs.paths)})
    verdicts += (Verdict(file, None, None, "the file could not be read") for file in unread)
    return Selection(verdicts, suite.problems)


def _is_among(file: str, paths: list[Path]) -> bool:
    from intention.scripts.candidates import SUFFIXES

    path = Path(file).resolve()
    is_test = path.suffix in SUFFIXES and path.exists()
    return is_test and any(path.is_relative_to(given.resolve()) for given in paths)
