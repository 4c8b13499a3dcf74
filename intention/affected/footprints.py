"""What a test touches in the app, and where that is not known."""

from collections.abc import Iterator

from atg.app import App
from atg.model import EffectKind, Role, Screen, ScreenKind, Transition
from atg.source.facts import Case
from intention.model import GESTURES, Action, Reach, Step, Test

# With no handler found, one of these may lead anywhere.
_LEADING = (Role.BUTTON, Role.MENU_ITEM, Role.ROW, Role.TAB)


def screens_of(test: Test, app: App) -> dict[str, int]:
    """The screens that it may see, by class, each with the first line that leads there."""
    named = app.screens.named(test.script.capabilities.get("appActivity") or "?")
    starts = [named] if named else app.screens.launchers()
    seen = [(screen, test.script.line) for screen in starts]
    seen += ((it, line) for step, line in steps_of(test) for it in _screens_at(step) if it)
    walked = {screen for screen, _ in seen}
    lines: dict[Screen, int] = {}
    for screen, line in seen:
        if screen not in lines:
            lines[screen] = line
            seen += ((part, line) for part in _parts(screen, walked, app))
    return {screen.owner: line for screen, line in reversed(lines.items())}


def _parts(host: Screen, walked: set[Screen], app: App) -> list[Screen]:
    """Of the fragments between which it switches, the default, unless the walk met none of them."""
    parts = app.graph.shown_with(host)
    entries = (it for part in parts for it in app.graph.into(part) if it.source == host)
    choices = {entry.target for entry in entries if is_a_choice(entry, app)}
    if walked.isdisjoint(choices):
        return parts
    default = next(part for part in parts if part in choices)
    return [part for part in parts if part == default or part not in choices]


def is_a_choice(entry: Transition, app: App) -> bool:
    """Whether an activity shows the fragment in one case of a switch."""
    place, host = entry.place, entry.source
    if place is None or place.file not in app.code.sources.contents:
        return False
    if host.kind is not ScreenKind.ACTIVITY or entry.target.kind is not ScreenKind.FRAGMENT:
        return False
    sites = app.code.sites(entry.target.name.rpartition(".")[2], [place.file])
    return any(it.place == place and it.within(Case) for it in sites)


def steps_of(test: Test) -> Iterator[tuple[Step, int]]:
    yield from ((step, test.script.line) for step in test.setup)
    yield from ((step, step.operation.line) for step in test.steps)


def _screens_at(step: Step) -> Iterator[Screen | None]:
    yield from (*step.stack, step.activity, step.screen, step.opens, step.shows)
    yield from (effect.screen for effect in (step.handler.effects if step.handler else ()))


def code_of(step: Step) -> set[str]:
    """The files of its handler and of what that calls."""
    if step.handler is None:
        return set()
    return {step.handler.place.file, *(effect.place.file for effect in step.handler.effects)}


def doubt_about(test: Test) -> str | None:
    """Why it may touch more than its steps show."""
    if test.script.unfollowed:
        return f"the calls on line {test.script.unfollowed[0]} could not be followed"
    for step, line in steps_of(test):
        if _is_unresolved(step):
            which = f"on line {line}" if step in test.steps else "of its set-up"
            return f"a step {which} could not be followed through the app"
    return None


def _is_unresolved(step: Step) -> bool:
    operation, widget = step.operation, step.widget
    if operation.action is Action.DEVICE:
        return operation.content == "deep_link"
    if operation.action in GESTURES:
        effects = step.handler.effects if step.handler else ()
        if widget is None or (
            widget.place and any(it.kind is EffectKind.UNKNOWN for it in effects)
        ):
            return True
        if step.handler is None and step.shows is None and widget.role in _LEADING:
            return bool(widget.place)
    if operation.locator is None or (operation.expectation and operation.expectation.is_negated):
        return False
    is_stock = widget is not None and widget.place is None
    return (
        widget is None
        or step.reach is Reach.ELSEWHERE
        or (step.reach is Reach.UNPLACED and not is_stock)
    )
