"""How a finding names screens, widgets, locators and routes."""

from collections.abc import Collection, Iterable, Sequence

from atg.app import App
from atg.link.screens.draft import labels_of
from atg.model import HOLE, Screen, ScreenKind, Widget
from intention.locators import clues
from intention.model import Evidence, Locator
from intention.walk.ways import Way, Ways

MOST_OTHER_LABELS = 2

_POPUPS = {
    "options": "the overflow menu",
    "submenu": "a submenu",
    "context": "the context menu",
    "actions": "the selection toolbar",
    "choices": "a drop-down list",
    "drawer": "the drawer",
}


def screen_name(app: App, screen: Screen) -> str:
    """As in `CartActivity ("Cart")` and `the overflow menu of CartActivity`."""
    name, part = screen.short_owner, screen.part
    if part:
        kind = "a menu" if screen.kind is ScreenKind.MENU else f"a {screen.kind}"
        return f"{_POPUPS.get(part.partition(':')[0], kind)} of {name}"
    title = app.screens.title(screen)
    return f'{name} ("{title}")' if title and HOLE not in title else name


def label_of(widget: Widget) -> str | None:
    """Its own words, or else those of its first part that has some."""
    labels = (label.strip() for part in widget.walk() for label in labels_of(part))
    return next((label for label in labels if label and HOLE not in label), None)


def widget_name(widget: Widget) -> str:
    if widget.row:
        return "a row" if widget.repeats or not widget.id else f"`{widget.id}` in a row"
    if label := label_of(widget):
        return f'"{label}"'
    return f"`{widget.key or widget.id}`" if widget.key or widget.id else f"a {widget.role}"


def sought(locator: Locator) -> str:
    """What a locator looks for, in a word or two."""
    asked = clues(locator)
    words = [f'"{text}"' for text in (*asked.texts, *asked.descriptions)]
    words += [f"`{name.rpartition('/')[2]}`" for name in asked.ids]
    return words[0] if words else f"`{locator.selector}`"


def directions(app: App, ways: Ways, route: Sequence[Way], showing: Collection[Screen]) -> str:
    """The gestures of a route, as in `tap "Cart", then tap "Go to checkout"`."""
    gestures = []
    for way in (it for leg in route if ways.is_manual(leg) for it in ways.with_menus(leg, showing)):
        if way.is_long_press:
            gestures.append("select an item")
        elif (trigger := ways.trigger(way)) and not _has_many_labels(trigger):
            gestures.append(f"tap {widget_name(trigger)}")
        else:
            gestures.append(f"open {screen_name(app, way.target)}")
    return ", then ".join(gestures)


def _has_many_labels(widget: Widget) -> bool:
    """A shared component has the texts of all its uses, and the first is seldom this one's."""
    return any(len(part.other_labels) > MOST_OTHER_LABELS for part in widget.walk())


def listed(names: Iterable[str], most: int = 3) -> str:
    names = list(names)
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def at(widget: Widget | None, label: str, *, is_in_base: bool = False) -> tuple[Evidence, ...]:
    """Evidence for a widget, unless it is the framework's and so has no place."""
    return (Evidence(widget.place, label, is_in_base),) if widget and widget.place else ()
