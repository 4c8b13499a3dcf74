"""Evidence becomes a sentence: for each step, each statement and each test."""

from collections.abc import Callable, Sequence

from intention.model import Action, Script, Statement, Step, Test

from . import checks, fields, gestures, goals, merging, taps, trust
from .evidence import Evidence, Guesser
from .merging import Said
from .places import Titles
from .sentence import Sentence, Weight

_WRITERS: dict[Action, Callable[[Evidence], Sentence]] = {
    Action.TAP: taps.tapping,
    Action.LONG_PRESS: taps.long_pressing,
    Action.TYPE: fields.typing,
    Action.CLEAR: fields.clearing,
    Action.BACK: gestures.going_back,
    Action.KEY: gestures.pressing_key,
    Action.SWIPE: gestures.swiping,
    Action.LAUNCH: gestures.launching,
    Action.CHECK: checks.checking,
    Action.DEVICE: gestures.commanding_device,
}


def _word_steps(
    steps: Sequence[Step], titles: Titles, guesser: Guesser | None
) -> dict[Step, Sentence]:
    sentences: dict[Step, Sentence] = {}
    query = previous = None
    is_lost = True
    for step in steps:
        opener = sentences.get(step.opener) if step.opener else None
        is_lost = trust.is_lost(step, is_lost) and step.operation.action is not Action.LAUNCH
        evidence = Evidence(step, titles, opener, query, previous, is_lost, guesser)
        sentence = sentences[step] = _WRITERS[step.operation.action](evidence)
        step.intention = sentence.text()
        if sentence.weight not in (Weight.PREPARING, Weight.CHECKING):
            previous = sentence
        if step.operation.action is Action.TYPE:
            is_query = fields.is_search(evidence) and not step.operation.is_secret
            query = step.operation.content if is_query else None
        elif sentence.weight > Weight.CHECKING or step.goes_back:
            query = None
    return sentences


def word(
    script: Script,
    setup: list[Step],
    steps: list[Step],
    titles: Titles,
    guesser: Guesser | None = None,
) -> Test:
    sentences = _word_steps([*setup, *steps], titles, guesser)
    said = [Said(step, sentences[step]) for step in steps]
    by_line: dict[int, list[Said]] = {}
    for one in said:
        by_line.setdefault(one.step.operation.line, []).append(one)
    statements = [Statement(line, merging.statement(by_line[line])) for line in sorted(by_line)]
    found = sum(step.widget is not None for step in steps)
    return Test(script, goals.goal(script, said), setup, steps, statements, found)
