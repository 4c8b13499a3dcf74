"""A step whose widget exists, but not where the steps before it can have left the app."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from atg import catalog
from atg.link.screens.draft import labels_of
from atg.model import HOLE, Screen, ScreenKind
from intention.locators.query import ID
from intention.locators.values import GUESS, MISNAMED, NEAR
from intention.model import Action, Reach, Severity, Test
from intention.walk.finder import Found, asked_ids

from .asked import literals, split_id
from .changes import Change, Kind, first_change
from .nesting import is_nested, unopened_folders
from .phrases import at, directions, screen_name, sought, widget_name
from .review import Lookup, Review
from .rule import Fault, Rule

HELP = """\
The widget exists, but not on any screen that the steps before can lead to.

It is reported only when every step since the last known screen was followed to its end. Where \
the source has no transition between the two activities, the trained predictor is asked, and a \
likely transition silences the finding. With a base version, it is also reported when the widget \
was in sight at this step before, and now takes further steps.

Add the steps that the finding names.\
"""

MOST_FILES_TO_PREDICT = 400  # the predictor needs the whole graph, which reads most of the app

_OVERFLOWING = {
    Kind.CROWDED_OUT: "no longer fits in a phone's toolbar",
    Kind.INTO_MENU: "has moved from the toolbar to the overflow menu",
}


def _find(test: Test, review: Review) -> Iterator[Fault]:
    lookups = review.lookups(test)
    change = first_change(lookups)
    for lookup in lookups:
        if change and change.lookup is lookup:
            yield from filter(None, [_moved(change)])
        elif is_nested(lookup.step.widget) and (folders := unopened_folders(lookup)):
            yield _nested(lookup, folders)
        elif _is_suspect(lookup):
            yield from filter(None, [_unreachable(lookup, review)])


def _is_suspect(lookup: Lookup) -> bool:
    """A cheap test, which nearly every sound step fails."""
    step = lookup.step
    is_astray = step.screen is not None and step.screen not in step.stack
    is_found = step.reach is not Reach.UNKNOWN and step.doubt < GUESS
    return is_astray and is_found and bool(literals(lookup.locator))


def _unreachable(lookup: Lookup, review: Review) -> Fault | None:
    bearings = lookup.version.bearings
    if _is_on(lookup, bearings.in_view(lookup.step)):
        return None
    outlook = lookup.outlook
    arrivals, screen = lookup.version.arrivals, lookup.step.screen
    is_known = outlook.is_certain or (screen and arrivals.is_shut(screen, outlook, lookup.steps))
    if not is_known or _is_on(lookup, outlook.screens):
        return None
    holders = sorted(bearings.holders(lookup.locator), key=lambda it: it != lookup.step.screen)
    found = bearings.matches(lookup.locator, holders)
    if not found or not _is_only_there(lookup, found, review):
        return None
    if not outlook.is_certain:
        is_shut = all(arrivals.is_shut(it, outlook, lookup.steps) for it in holders)
        return _fault(lookup, holders) if is_shut else None
    # A screen's own dialogs cannot be open unless it is.
    holders = [
        it for it in holders if lookup.version.app.screens.owner(it) not in {*holders} - {it}
    ]
    if not all(_has_way_in(lookup, it) for it in holders) or arrivals.may_appear(holders, outlook):
        return None
    source, targets = outlook.activity, _activities(lookup, holders)
    if source is None or source in targets or _is_one_step(lookup, holders):
        return _fault(lookup, holders)
    return _predicted(lookup, holders, source, targets, review)


def _is_on(lookup: Lookup, screens: Sequence[Screen]) -> bool:
    """A tag's template that supplies little of the name does not count against the name itself."""
    likeliest = sorted(screens, key=lambda it: it != lookup.step.screen)
    found = (
        it for one in likeliest for it in lookup.version.bearings.matches(lookup.locator, [one])
    )
    is_written = lookup.step.doubt <= NEAR
    return any(
        not (is_written and HOLE in (it.widget.id or "") and it.match.doubt >= MISNAMED)
        for it in found
    )


def _predicted(
    lookup: Lookup,
    holders: Sequence[Screen],
    source: Screen,
    targets: Sequence[Screen],
    review: Review,
) -> Fault | None:
    """The source has no transition between two activities, but one may have been missed."""
    ways = lookup.version.bearings.ways
    # With no tap to make it, a missed transition matters only for a screen with no known way in.
    could_be_taken = lookup.outlook.gestures or not all(map(ways.into, targets))
    if len(review.app.project.code_files) > MOST_FILES_TO_PREDICT:
        return None if could_be_taken else _fault(lookup, holders)
    answers = (review.predictor.probability(source.name, it.name) for it in targets)
    probability = max((it for it in answers if it is not None), default=None)
    if could_be_taken and probability is not None and probability >= review.predictor.threshold:
        return None
    return _fault(lookup, holders, probability)


def _is_only_there(lookup: Lookup, found: Sequence[Found], review: Review) -> bool:
    """Whether no data, no library and no part of the app that was not read can also match."""
    worded = lookup.version.bearings.finder.translations(lookup.locator)
    return any(
        _is_own_id(lookup, split_id(asked)[1], found)
        if asked.attribute == ID
        else not review.is_typed(asked.value) and _is_own_text(lookup, asked.value, found)
        for locator in worded
        for asked in literals(locator)[:2]
    )


def _is_own_id(lookup: Lookup, name: str, found: Sequence[Found]) -> bool:
    inventory, screens = lookup.version.inventory, lookup.version.app.screens
    resources = {it.widget.resource for it in found}
    strays = (it for it in inventory.declarations(name) if it.resource not in resources)
    if inventory.is_library_id(name) or any(screens.is_used(it.resource or "") for it in strays):
        return False
    is_ours = all(it.widget.place and it.widget.id_package != "android" for it in found)
    return is_ours and not (all(it.widget.row for it in found) and _has_unread_rows(lookup))


def _is_own_text(lookup: Lookup, text: str, found: Sequence[Found]) -> bool:
    labels = (label for it in found for part in it.widget.walk() for label in labels_of(part))
    if text.casefold() not in map(str.casefold, labels):
        return False
    is_in_menu = any(it.kind is ScreenKind.MENU for it in _screens(found))
    # The system's own dialogs and prompts can come up over any screen.
    if catalog.widget_for(None, text, text) and (lookup.outlook.gestures or not is_in_menu):
        return False
    if _may_be_value(lookup, found):
        return False
    inventory = lookup.version.inventory
    if inventory.is_peculiar_to(text, [it.widget for it in found]):
        return True
    if not all(it.is_overlay for it in _screens(found)) and _may_be_row(lookup):
        return False
    is_common = inventory.is_stock_text(text) or _may_be_data(lookup)
    return not is_common or _is_one_step(lookup, _screens(found))


def _may_be_value(lookup: Lookup, found: Sequence[Found]) -> bool:
    """The screen behind a list of choices often shows the one that holds."""
    ways = lookup.version.bearings.ways
    choices = [
        it.screen
        for it in found
        if it.screen
        and it.screen.is_overlay
        and (it.screen.kind is ScreenKind.MENU or it.widget.position is not None)
    ]
    if any(it.name.endswith("#options") for it in choices):
        return False  # a command
    taps = (it for it in lookup.outlook.earlier[::-1] if it.operation.action is Action.TAP)
    chosen = next((it for it in taps if it.screen in choices), None)
    if chosen and chosen.text and not chosen.is_data and chosen.text != lookup.step.text:
        return False
    if choices and lookup.step.operation.action is Action.CHECK:
        return _may_be_data(lookup)
    openers = filter(None, (ways.trigger(way) for it in choices for way in ways.into(it)))
    return any(HOLE in (part.text, *part.other_labels) for it in openers for part in it.walk())


def _screens(found: Sequence[Found]) -> list[Screen]:
    return [it.screen for it in found if it.screen]


def _has_unread_rows(lookup: Lookup) -> bool:
    trees = map(lookup.version.app.screens.tree, lookup.outlook.screens)
    return any(it.is_open for tree in trees for it in tree.walk())


def _may_be_data(lookup: Lookup) -> bool:
    finder = lookup.version.bearings.finder
    is_open = any(map(lookup.version.app.screens.is_open, lookup.outlook.screens))
    guesses = (it for screen in lookup.outlook.screens for it in finder.on(lookup.locator, screen))
    return not asked_ids(lookup.locator) and (is_open or any(guesses))


def _may_be_row(lookup: Lookup) -> bool:
    """Whether a list on the screen in front may show the text as data."""
    finder, top = lookup.version.bearings.finder, lookup.outlook.front[:1]
    return any(it.widget.row for screen in top for it in finder.on(lookup.locator, screen))


def _has_way_in(lookup: Lookup, screen: Screen) -> bool:
    """A part of a screen that nothing is known to show, or only some state, may be showing now."""
    ways = lookup.version.bearings.ways
    if "#compose" in screen.name:
        return bool(ways.into(screen)) and all(map(ways.trigger, ways.into(screen)))
    was_pressed = any(
        it.operation.action is Action.LONG_PRESS for it in lookup.steps[: lookup.index]
    )
    if was_pressed and any(way.is_long_press for way in ways.into(screen)):
        return False  # a selection lasts through further taps
    return screen.kind is ScreenKind.ACTIVITY or bool(ways.into(screen))


def _is_one_step(lookup: Lookup, holders: Sequence[Screen]) -> bool:
    ways = lookup.version.bearings.ways
    route = ways.route(lookup.outlook.screens, holders)
    return route is not None and sum(map(ways.is_manual, route)) == 1


def _activities(lookup: Lookup, holders: Sequence[Screen]) -> list[Screen]:
    app = lookup.version.app
    return [host for it in holders for host in app.graph.hosts(app.screens.owner(it))]


def _fault(lookup: Lookup, holders: Sequence[Screen], probability: float | None = None) -> Fault:
    app, bearings, front = lookup.version.app, lookup.version.bearings, lookup.outlook.front
    route = lookup.version.arrivals.route(holders, lookup.outlook)
    target = route[-1].target if route else holders[0]
    message = f"{sought(lookup.locator)} is in {screen_name(app, target)}"
    manual = list(filter(bearings.ways.is_manual, route or ()))
    if target.is_overlay and len(manual) == 1:
        message += ", which is not open"
    elif front:
        # A splash screen is no help in saying where the app is.
        has_moved_on = route and manual and route[0] is not manual[0]
        current = manual[0].source if has_moved_on else front[0]
        message += f", but the app is in {screen_name(app, current)}"
    if probability is not None:
        message += f" (probability of a direct transition: {probability:.2f})"
    evidence = at(bearings.matches(lookup.locator, [target])[0].widget, "the widget")
    for way in route or ():
        evidence += at(bearings.ways.trigger(way), "on the way there")
    fault = Fault(lookup.step, Severity.WARNING, message, evidence=evidence)
    steps = directions(app, bearings.ways, route, front) if route else None
    return fault.fixed(f"first {steps}") if steps else fault


def _nested(lookup: Lookup, folders: Sequence[str]) -> Fault:
    names = " or ".join(f'"{name}"' for name in folders[:3])
    message = f"{sought(lookup.locator)} is listed under {names}, which is not open"
    fault = Fault(
        lookup.step, Severity.WARNING, message, evidence=at(lookup.step.widget, "the row")
    )
    return fault.fixed(f"first tap {names}")


def _moved(change: Change) -> Fault | None:
    lookup, before = change.lookup, at(change.old, "before", is_in_base=True)
    if change.kind in _OVERFLOWING and change.new:
        message = f"{sought(lookup.locator)} {_OVERFLOWING[change.kind]}"
        evidence = (*before, *at(change.new, "now in the overflow menu"))
        fault = Fault(lookup.step, Severity.WARNING, message, evidence=evidence)
        return fault.fixed(
            f'first tap "More options", then find {widget_name(change.new)} by its text'
        )
    if change.kind is Kind.MOVED:
        fault = _fault(lookup, change.holders)
        message = f"this step worked in the base, but now {fault.message}"
        return replace(fault, message=message, evidence=(*before, *fault.evidence))
    return None


RULE = Rule(
    "unreachable-transition",
    "The widget exists, but not on any screen that the steps before can lead to",
    HELP,
    _find,
    is_about_widgets=True,
    priority=30,
)
