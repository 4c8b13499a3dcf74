"""A composable's `onClick` or its kin, or a `clickable` modifier."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.code import Value
from atg.link.handlers.listeners import responses
from atg.link.handlers.query import Query, Response
from atg.model import Event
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
    if maker is None or not maker.site.is_kotlin or not maker.site.name[:1].isupper():
        return
    for call in (maker, *_clickables(query, maker)):
        site = call.site
        given = [site.arg(None, name) for name in _ARGUMENTS[query.event]]
        if query.event is Event.TAP and call is not maker:
            given.append(site.arg(-1))
        elif query.event is Event.TAP and site.name.endswith(("Button", "Chip")):
            given += site.args[:1] if len(site.args) > 1 and site.arg(0) else []
        for listener in filter(None, given):
            found = responses(query.code, listener, call.context, bool)
            yield from (response.tied_at(maker.site) for response in found)


def _clickables(query: Query, composable: Value) -> Iterator[Value]:
    """The calls in its modifier chain, and in its callers', that make it respond to a touch."""
    site = composable.site
    given = [site.arg(None, "modifier"), *map(site.arg, range(len(site.args)))]
    pending = [Value(chain, composable.context) for chain in given if chain]
    for link, context, _ in pending:
        if isinstance(link.node, Call):
            if _MODIFIER.fullmatch(link.name):
                yield Value(link, context)
            following = [link.receiver, link.arg(0) if link.name == "then" else None]
            pending += [Value(chain, context) for chain in following if chain]
        elif link.name.endswith("odifier") and link.name != "Modifier" and len(pending) < 100:
            pending += [v for v in query.code.values(link, context) if isinstance(v.node, Call)]
