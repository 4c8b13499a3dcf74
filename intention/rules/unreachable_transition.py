"""A step whose widget exists, but not where the steps before it can have left the app."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from atg.link.screens.draft import labels_of
from atg.model import Screen, ScreenKind
from intention.locators.query import ID
from intention.model import Reach, Severity, Test
from intention.walk.finder import Found, asked_ids

from .asked import literals, split_id
from .changes import Change, Kind, first_change
from .phrases import at, directions, screen_name, sought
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


def _find(test: Test, review: Review) -> Iterator[Fault]:
    lookups = review.lookups(test)
    change = first_change(lookups)
    for lookup in lookups:
        if change and change.lookup is lookup:
            yield from filter(None, [_moved(change)])
        elif _is_suspect(lookup):
            yield from filter(None, [_unreachable(lookup, review)])


def _is_suspect(lookup: Lookup) -> bool:
    """A cheap test, which nearly every sound step fails."""
    step = lookup.step
    if step.screen is None or step.screen in step.stack or step.reach is Reach.UNKNOWN:
        return False
    return bool(literals(lookup.locator)) and lookup.outlook.is_certain


def _unreachable(lookup: Lookup, review: Review) -> Fault | None:
    bearings, outlook = lookup.version.bearings, lookup.outlook
    if bearings.matches(lookup.locator, outlook.screens):
        return None
    holders = sorted(bearings.holders(lookup.locator), key=lambda it: it != lookup.step.screen)
    found = bearings.matches(lookup.locator, holders)
    if not found or not _is_only_there(lookup, found, review):
        return None
    if not all(_has_way_in(lookup, it) for it in holders) or bearings.may_appear(holders, outlook):
        return None
    source, targets = outlook.activity, _activities(lookup, holders)
    if source is None or source in targets or _is_one_step(lookup, holders):
        return _fault(lookup, holders, found[0])
    answers = (review.predictor.probability(source.name, it.name) for it in targets)
    probability = max((it for it in answers if it is not None), default=None)
    if probability is not None and probability >= review.predictor.threshold:
        return None
    return _fault(lookup, holders, found[0], probability)


def _is_only_there(lookup: Lookup, found: Sequence[Found], review: Review) -> bool:
    """Whether no data, no library and no part of the app that was not read can also match."""
    inventory, screens = lookup.version.inventory, lookup.version.app.screens
    places = {it.widget.place for it in found}
    for asked in literals(lookup.locator)[:2]:
        if asked.attribute == ID:
            name = split_id(asked)[1]
            declared = inventory.declarations(name)
            is_stray = any(
                it.place not in places and screens.is_used(it.resource or "") for it in declared
            )
            is_ours = all(it.widget.place and it.widget.id_package != "android" for it in found)
            if is_ours and not is_stray and not inventory.is_library_id(name):
                return not (all(it.widget.row for it in found) and _has_unread_rows(lookup))
        elif not (review.is_typed(asked.value) or inventory.is_stock_text(asked.value)):
            labels = (label for it in found for w in it.widget.walk() for label in labels_of(w))
            is_exact = asked.value.casefold() in map(str.casefold, labels)
            if is_exact and (_is_one_step(lookup, _screens(found)) or not _may_be_data(lookup)):
                return True
    return False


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


def _has_way_in(lookup: Lookup, screen: Screen) -> bool:
    """A part of a screen that nothing is known to show may be showing anywhere."""
    return screen.kind is ScreenKind.ACTIVITY or bool(lookup.version.bearings.ways.into(screen))


def _is_one_step(lookup: Lookup, holders: Sequence[Screen]) -> bool:
    route = lookup.version.bearings.ways.route(lookup.outlook.screens, holders)
    return route is not None and sum(not way.is_automatic for way in route) == 1


def _activities(lookup: Lookup, holders: Sequence[Screen]) -> list[Screen]:
    app = lookup.version.app
    return [host for it in holders for host in app.graph.hosts(app.screens.owner(it))]


def _fault(
    lookup: Lookup, holders: Sequence[Screen], found: Found, probability: float | None = None
) -> Fault:
    app, bearings = lookup.version.app, lookup.version.bearings
    front = lookup.outlook.front
    route = bearings.ways.route(front, holders)
    target = route[-1].target if route else holders[0]
    message = f"{sought(lookup.locator)} is on {screen_name(app, target)}"
    if front:
        message += f", but the app is on {screen_name(app, front[0])}"
    if probability is not None:
        message += f" (probability of a direct transition: {probability:.2f})"
    steps = directions(app, bearings.ways, route, front) if route else None
    found = next(iter(bearings.matches(lookup.locator, [target])), found)
    evidence = at(found.widget, "the widget")
    for way in route or ():
        evidence += at(bearings.ways.trigger(way), "on the way there")
    fault = Fault(lookup.step, Severity.WARNING, message, evidence=evidence)
    return fault.fixed(f"first {steps}") if steps else fault


def _moved(change: Change) -> Fault | None:
    lookup = change.lookup
    assert lookup.before is not None
    before = at(change.old, "before", is_in_base=True)
    if change.kind is Kind.CROWDED_OUT:
        message = f"{sought(lookup.locator)} no longer fits in a phone's toolbar"
        fix = 'first tap "More options", then find it by its text'
        evidence = (*before, *at(change.new, "now in the overflow menu"))
        return Fault(lookup.step, Severity.WARNING, message, evidence=evidence).fixed(fix)
    if change.kind is Kind.MOVED:
        found = lookup.version.bearings.matches(lookup.locator, change.holders)[0]
        fault = _fault(lookup, change.holders, found)
        message = f"this step worked in the base, but now {fault.message}"
        return replace(fault, message=message, evidence=(*before, *fault.evidence))
    return None


RULE = Rule(
    "unreachable-transition",
    "The widget exists, but not on any screen that the steps before can lead to",
    HELP,
    _find,
    is_about_widgets=True,
)
