"""A menu item with no branch for its id: the listener of the whole menu responds."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.model import Event, Role, Widget

NAME = "menu-item"
PRIORITY = 80
HEARS_ITEMS = True

_SETTERS = (
    "setNavigationItemSelectedListener",
    "setOnNavigationItemSelectedListener",
    "setOnItemSelectedListener",
    "setOnMenuItemClickListener",
    "addOnTabSelectedListener",
    "setOnTabSelectedListener",
)
_CALLBACKS = {
    "options": ("onOptionsItemSelected", "onMenuItemSelected"),
    "context": ("onContextItemSelected", "onActionItemClicked"),
}


def find(query: Query) -> Iterator[Response]:
    widget = query.widget
    if query.event is not Event.TAP or widget.parent is not None or not _is_item(query.touched):
        return
    # No view around the item has a listener, so it belongs to a popup or to the action bar.
    purpose = query.screen.name.partition("#")[2].partition(":")[0] if query.screen else ""
    if purpose in ("popup", "drawer") or _is_tab(query.touched):
        setters = query.calls_nearby(*_SETTERS)
        is_popup = purpose == "popup"
        setters = [s for s in setters if is_popup == ("MenuItemClick" in s.site.name)]
        if is_popup and query.screen and (made := query.screen.place):
            # A class may have several popups; each gets its listener just after it is made.
            setters.sort(key=lambda setter: (setter.site.place < made, setter.site.place))
        yield from registered(query, [(setter.site, setter) for setter in setters])
    else:
        yield from query.overridden(*_CALLBACKS.get(purpose, _CALLBACKS["options"]))


def _is_item(widget: Widget) -> bool:
    return "title" in widget.attributes and not (widget.resource or "").startswith("xml/")


def _is_tab(widget: Widget) -> bool:
    return any(around.role is Role.TAB for around in widget.lineage())
