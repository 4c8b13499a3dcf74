"""What a change to the app has done to a step whose id or text still exists somewhere."""

from enum import Enum, auto

from msgspec import Struct

from atg.link.screens.draft import labels_of
from atg.model import HOLE, Role, Screen, Widget
from intention.locators import clues
from intention.locators.query import ID, TEXT
from intention.locators.values import NEAR, satisfies
from intention.model import PLACED, Reach
from intention.walk.finder import asked_texts
from intention.walk.following import is_followed

from .asked import is_whole, literals
from .hiding import extended, is_never_shown, may_be_described
from .phrases import label_of
from .replacements import heir_of, widgets_in_sight
from .review import Lookup

SURE = 2 * NEAR
OVERFLOW = "#options"


class Kind(Enum):
    RECASED = auto()  # its text differs only in case
    SHIFTED = auto()  # its position now holds another item
    CROWDED_OUT = auto()  # it no longer fits in the toolbar
    HIDDEN = auto()  # it is still declared, and never shown
    EXTENDED = auto()  # code now adds to its text
    INTO_MENU = auto()  # a toolbar's button is now a row of the overflow menu
    OUT_OF_MENU = auto()
    MOVED = auto()  # the same widget is on a screen that takes further steps
    GONE = auto()  # the screen has nothing like it any more


class Change(Struct, frozen=True):
    kind: Kind
    lookup: Lookup
    old: Widget
    old_screen: Screen
    new: Widget | None = None
    holders: tuple[Screen, ...] = ()


def was_found(lookup: Lookup) -> bool:
    """Whether, in the base, the step found one of the app's widgets by the app's own words."""
    step = lookup.before.step if lookup.before else None
    is_placed = step is not None and step.widget is not None and step.reach in PLACED
    return step is not None and is_placed and step.doubt <= SURE and not step.is_data


def first_change(lookups: list[Lookup]) -> Change | None:
    """After the first, the two walks are on different screens and say nothing about each other."""
    for lookup in lookups:
        if was_found(lookup) and _is_comparable(lookup) and (change := _change(lookup)):
            return change
    return None


def _is_comparable(lookup: Lookup) -> bool:
    """Whether the widget was in sight before, and the way there is as well understood now."""
    before = lookup.before
    assert before is not None
    if before.step.screen not in before.outlook.screens:
        return False
    for old in before.outlook.gestures[:1]:
        new = lookup.steps[before.steps.index(old)]
        was_followed = is_followed(old, before.steps, before.version.app)
        if old.shows and was_followed and not is_followed(new, lookup.steps, lookup.version.app):
            return False
        if new.widget is None or new.reach not in PLACED:
            return False
        if old.shows and not new.shows and not _opens_something(lookup):
            return False
    return True


def _opens_something(lookup: Lookup) -> bool:
    handlers = (step.handler for step in lookup.outlook.gestures[:1] if step.handler)
    return any(effect.screen for handler in handlers for effect in handler.effects)


def _change(lookup: Lookup) -> Change | None:
    assert lookup.before is not None
    old, screen = lookup.before.step.widget, lookup.before.step.screen
    assert old is not None and screen is not None
    bearings = lookup.version.bearings
    in_sight = [it.widget for it in bearings.matches(lookup.locator, lookup.outlook.screens)]
    if in_sight:
        kinds = {
            Kind.RECASED: _is_recased,
            Kind.CROWDED_OUT: _is_crowded_out,
            Kind.SHIFTED: _is_shifted,
            Kind.HIDDEN: _is_hidden,
            Kind.EXTENDED: _is_extended,
        }
        kind = next((kind for kind, test in kinds.items() if test(lookup, old, in_sight)), None)
        return kind and Change(kind, lookup, old, screen, in_sight[0])
    if row := overflow_row(lookup, old.key) if old.role is Role.MENU_ITEM else None:
        if not screen.is_overlay:
            return Change(Kind.INTO_MENU, lookup, old, screen, row)
    elif old.key and screen.name.endswith(OVERFLOW):
        buttons = (it for it in widgets_in_sight(lookup) if it.key == old.key and it.description)
        if button := next(buttons, None):
            return Change(Kind.OUT_OF_MENU, lookup, old, screen, button)
    if not literals(lookup.locator) or _may_be_unread(lookup):
        return None
    holders = bearings.holders(lookup.locator)
    same = [it for it in bearings.matches(lookup.locator, holders) if _is_same(it.widget, old)]
    moved = tuple(dict.fromkeys(it.screen for it in same if it.screen))
    if moved and lookup.version.arrivals.may_appear(moved, lookup.outlook):
        return None
    if moved:
        return Change(Kind.MOVED, lookup, old, screen, same[0].widget, moved)
    return Change(Kind.GONE, lookup, old, screen)


def overflow_row(lookup: Lookup, key: str | None) -> Widget | None:
    """The row for this menu id, in the overflow menu of a screen that is in sight."""
    screens = lookup.version.app.screens
    popups = (it for screen in lookup.outlook.screens for it in screens.popups(screen))
    rows = (row for it in popups if it.name.endswith(OVERFLOW) for row in screens.tree(it).walk())
    return next((row for row in rows if key and row.key == key and row.position is not None), None)


def _is_same(new: Widget, old: Widget) -> bool:
    is_own = old.place is not None and old.id_package != "android"
    return is_own and (new.key or new.id or new.text) == (old.key or old.id or old.text)


def _may_be_unread(lookup: Lookup) -> bool:
    """Whether the screen may still have the widget, made now by code that could not be followed."""
    assert lookup.before is not None
    if _is_on_unknown_screen(lookup) or _may_be_labelled_by_code(lookup):
        return True
    now, then = (
        any(map(it.version.app.screens.is_open, it.outlook.screens[:1]))
        for it in (lookup, lookup.before)
    )
    return now and not then


def _is_on_unknown_screen(lookup: Lookup) -> bool:
    found = lookup.step.widget if lookup.step.reach is Reach.UNPLACED else None
    return bool(found and found.resource and lookup.version.app.screens.is_used(found.resource))


def _may_be_labelled_by_code(lookup: Lookup) -> bool:
    assert lookup.before is not None
    heir, screen = heir_of(lookup), lookup.before.step.screen
    if heir is None or screen is None:
        return False
    if any(HOLE in label for label in labels_of(heir)):
        return True
    is_undescribed = not heir.description and clues(lookup.locator).descriptions
    return bool(is_undescribed) and may_be_described(lookup.version.app, screen)


def _is_recased(lookup: Lookup, old: Widget, found: list[Widget]) -> bool:
    def spells(widget: Widget) -> bool:
        labels = [label for part in widget.walk() for label in labels_of(part)]
        return all(any(satisfies(label, it) for label in labels) for it in texts)

    texts = [it for it in literals(lookup.locator)[:1] if it.attribute != ID]
    # Capitals throughout may be the theme's doing.
    is_themed = any(it.value.isupper() for it in texts)
    is_known = all(HOLE not in label for it in found for label in labels_of(it))
    return not is_themed and is_known and spells(old) and not any(map(spells, found))


def _is_crowded_out(_: Lookup, old: Widget, found: list[Widget]) -> bool:
    """A toolbar's item has no position where it would not fit on an upright phone."""
    if old.role is not Role.MENU_ITEM or not old.description:
        return False
    is_later = old.position is not None or _rank(found[0]) > _rank(old)
    return is_later and all(it.key == old.key and it.position is None for it in found)


def _rank(widget: Widget) -> int:
    return widget.parent.children.index(widget) if widget.parent else 0


def _is_hidden(lookup: Lookup, old: Widget, found: list[Widget]) -> bool:
    was_shown = old.attributes.get("visibility") != "gone"
    return was_shown and all(is_never_shown(it, lookup.version.app) for it in found)


def _is_extended(lookup: Lookup, old: Widget, found: list[Widget]) -> bool:
    assert lookup.before is not None
    texts = [
        it.value for it in literals(lookup.locator)[:1] if it.attribute == TEXT and is_whole(it)
    ]
    if len(found) > 1 or not texts or not extended(texts[0], found[0], lookup.version.app):
        return False
    return not extended(texts[0], old, lookup.before.version.app)


def _is_shifted(lookup: Lookup, old: Widget, _: list[Widget]) -> bool:
    new, before = lookup.step.widget, lookup.before
    assert before is not None
    if clues(lookup.locator).position is None or asked_texts(lookup.locator) or new is None:
        return False
    is_sure = lookup.outlook.is_certain and before.outlook.is_certain and lookup.step.doubt <= SURE
    is_fixed = old.position is not None and new.position is not None
    is_other = old.key != new.key or old.key is None
    labels = label_of(old), label_of(new)
    if not (is_sure and is_fixed and is_other and all(labels) and labels[0] != labels[1]):
        return False
    return old.key is not None or heir_of(lookup) not in (None, new)
