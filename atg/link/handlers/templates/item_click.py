"""A listener by which a list, spinner, tab bar, radio group or toolbar reports on its items."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.handlers.templates.onclick_annotation import find as annotated
from atg.model import Event, Role

NAME = "item-click"
PRIORITY = 70
HEARS_ITEMS = True

_ABOUT_ITEMS = re.compile("Item|Tab|Child|Group|ContextMenu|Checked|Toggle|Query")
_ITEM_ANNOTATIONS = ("OnItemClick", "OnItemLongClick", "OnItemSelected", "ItemClick", "ItemSelect")
_OVERRIDES = {
    Event.TAP: ("onListItemClick", "onChildClick"),
    Event.LONG_PRESS: ("onListItemLongClick", "onCreateContextMenu"),
}


def find(query: Query) -> Iterator[Response]:
    if query.widget is query.touched and query.widget.role is not Role.DROPDOWN:
        return
    found = list(registered(query, query.views.uses, lambda name: bool(_ABOUT_ITEMS.search(name))))
    found += [r for r in annotated(query) if r.body.annotation(*_ITEM_ANNOTATIONS)]
    yield from found
    is_outermost = query.widget.role is Role.LIST or (
        query.widget.parent is None and query.widget.repeats
    )
    is_heard = any(query.scope.rank(response.sites) for response in found)
    if not is_heard and is_outermost and not query.touched.attributes.get("title"):
        yield from query.overridden(*_OVERRIDES.get(query.event, ()))
        yield from _on_unnamed_list(query)


def _on_unnamed_list(query: Query) -> Iterator[Response]:
    """A listener on `getListView()`, or on whichever list the row's adapter is given to."""
    code = query.code
    lists = query.calls_nearby("getListView", "listView", "getExpandableListView")
    lists = [found for found in lists if code.declaration(found.site) is None]
    adapters = {widget.attributes.get("adapter") for widget in query.touched.lineage()} - {None}
    for call in query.calls_nearby("setAdapter") if adapters else ():
        given = (code.type_of(value.site) for value in code.values(call.site.arg(0)))
        if adapters.intersection(given):
            lists += code.values(code.receiver_of(call.site))
    uses = [(found.site, use) for found in lists for use in code.flow(found).uses]
    return registered(query, uses, lambda name: "Item" in name)
