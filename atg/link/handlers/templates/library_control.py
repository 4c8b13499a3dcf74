"""A part of a search field, selection bar or introduction, which has a callback of its own."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Context, Value
from atg.link.handlers.listeners import attached_by
from atg.link.handlers.query import Query, Response
from atg.model import Event, Role

NAME = "library-control"
PRIORITY = 75

# By the part's id or description: the call that takes its listener, and the listener's method.
_SETTERS = {
    "search_close_btn": ("setOnCloseListener", "onClose"),
    "search_button": ("setOnSearchClickListener", "onClick"),
    "search_src_text": ("setOnQueryTextListener", "onQueryTextChange"),
    "search_go_btn": ("setOnQueryTextListener", "onQueryTextSubmit"),
    "Collapse": ("setOnActionExpandListener", "onMenuItemActionCollapse"),
}
# By the part's id: the method that the screen overrides.
_OVERRIDES = {
    "done": "onDonePressed",
    "skip": "onSkipPressed",
    "next": "onNextPressed",
    "action_mode_close_button": "onDestroyActionMode",
}


def find(query: Query) -> Iterator[Response]:
    widget = query.widget
    event = Event.TEXT if widget.role is Role.FIELD else Event.TAP
    if widget.declared is not None or query.event is not event:
        return
    name = widget.id or widget.description or ""
    if name in _SETTERS:
        setter, callback = _SETTERS[name]
        for use in query.calls_nearby(setter) or _in_helpers(query, setter):
            for response in attached_by(query, use, lambda found: found == callback):
                yield response.tied_at(use.site)
    elif name in _OVERRIDES:
        yield from query.overridden(_OVERRIDES[name])


def _in_helpers(query: Query, setter: str) -> list[Value]:
    """The setter's calls in the methods that the screen's code calls."""
    return [
        Value(call, Context((caller,)))
        for call in query.code.calls(setter)
        for caller in (query.code.callers(call.method) if call.method else ())
        if caller.file in query.scope.screen_files
    ]
