"""What the readable views of a suite share: a step's evidence in words, and the totals."""

from collections.abc import Iterator
from dataclasses import dataclass

from atg.model import Screen
from intention.model import Script, Step, Suite, Test

from ..output import count


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    text: str
    is_doubt: bool = False


def title(script: Script) -> str:
    return f"{script.group}::{script.name}" if script.group else script.name


def by_statement(test: Test) -> Iterator[tuple[int, str | None, list[Step]]]:
    """Each line that causes steps, with its own sentence where that is not just its one step's."""
    sentences = {statement.line: statement.intention for statement in test.statements}
    steps_at: dict[int, list[Step]] = {}
    for step in test.steps:
        steps_at.setdefault(step.operation.line, []).append(step)
    for line, steps in steps_at.items():
        is_repeated = [sentences.get(line)] == [step.intention for step in steps]
        yield line, None if is_repeated else sentences.get(line), steps


def sentence(step: Step) -> str:
    return f"{step.intention} (optional)" if step.operation.is_optional else step.intention


def facts(step: Step) -> Iterator[Fact]:
    if widget := step.widget:
        kind = (widget.declared or widget.cls).rpartition(".")[2]
        name = f"{kind} {widget.id}" if widget.id else kind
        elsewhere = f"seen in {step.seen.file}" if step.seen else "Android or a library"
        place = widget.place.cited if widget.place else elsewhere
        yield Fact("widget", f"{name}, {place}{' (a guess)' * _is_guess(step)}")
    elif locator := step.operation.locator:
        yield Fact("widget", f"not resolved: {locator.by} {locator.selector}", is_doubt=True)
    if handler := step.handler:
        yield Fact("handler", f"{handler.template}, {handler.place.cited}")
    if target := step.opens or step.shows:
        yield Fact("leads to", _screen_name(target))


def unfollowed(test: Test) -> str | None:
    if not (lines := test.script.unfollowed):
        return None
    return f"Could not follow the calls on line {', '.join(map(str, lines))}"


def totals(suite: Suite) -> str:
    steps = [step for test in suite.tests for step in test.steps]
    located = [step for step in steps if step.operation.locator]
    found = sum(step.widget is not None for step in located)
    handled = sum(step.handler is not None for step in located)
    text = (
        f"{count(len(suite.tests), 'test')}, {count(len(steps), 'step')}. "
        f"Found {found} of {count(len(located), 'widget')} and {count(handled, 'handler')}."
    )
    if guessed := sum(map(_is_guess, located)):
        text += f" {guessed} of the widgets {'is a guess' if guessed == 1 else 'are guesses'}."
    if lost := sum(len(test.script.unfollowed) for test in suite.tests):
        text += f" Could not follow {count(lost, 'line')}."
    return text


def _is_guess(step: Step) -> bool:
    """Nothing in the app has what the locator asks for, but this widget may at run time."""
    from intention.locators.values import GUESS  # a repeated run does without the matcher

    return step.widget is not None and step.doubt >= GUESS and step.seen is None


def _screen_name(screen: Screen) -> str:
    return f"a {screen.kind} of {screen.short_owner}" if screen.part else screen.short_owner
