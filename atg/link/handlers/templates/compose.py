"""A composable's `onClick` or its kin, or a `clickable` modifier."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.code import Site, Value
from atg.link.handlers.listeners import responses
from atg.link.handlers.query import Query, Response
from atg.model import Event, Role
from atg.source.facts import Call

NAME = "compose"
PRIORITY = 6

_ARGUMENTS = {
    Event.TAP: ("onClick", "onCheckedChange", "onExpandedChange"),
    Event.LONG_PRESS: ("onLongClick",),
    Event.TEXT: ("onValueChange", "onQueryChange"),
}
_MODIFIER = re.compile(r"(?i)\w*clickable\w*|toggleable|selectable")


def find(query: Query) -> Iterator[Response]:
    maker = query.maker
    if maker is None or not maker.is_kotlin or not maker.name[:1].isupper():
        return
    is_typed = query.widget.role is Role.FIELD
    known = query.app.screens.listener(query.widget)
    if known and query.event is (Event.TEXT if is_typed else Event.TAP):
        listeners = [known]
    else:
        listeners = [Value(site) for site in _listeners(maker, query.event)]
    for listener in listeners:
        for response in responses(query.code, listener.site, listener.context, bool):
            yield response.tied_at(maker)


def _listeners(maker: Site, event: Event) -> list[Site]:
    found = [maker.arg(None, name) for name in _ARGUMENTS[event]]
    for argument in maker.args:
        call: Site | None = argument
        while call and isinstance(call.node, Call):
            if _MODIFIER.fullmatch(call.name):
                found += [call.arg(None, name) for name in _ARGUMENTS[event]]
                found.append(call.arg(-1) if event is Event.TAP else None)
            call = call.receiver
    return list(filter(None, found))
