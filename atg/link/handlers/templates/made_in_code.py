"""A view, menu item or message action that code makes and gives a listener or an intent."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.handlers.listeners import attached_by, registered
from atg.link.handlers.query import Query, Response
from atg.link.screens.reading import setter_name
from atg.model import Event

NAME = "made-in-code"
PRIORITY = 35


def find(query: Query) -> Iterator[Response]:
    maker = query.maker
    if maker is None:
        return
    uses = [(maker.site, use) for use in query.code.flow(maker).uses]
    yield from registered(query, uses)
    if query.event is Event.TAP:
        yield from (Response(use.site) for _, use in uses if setter_name(use.site) == "setIntent")
        if maker.site.name == "setAction":
            yield from attached_by(query, maker, lambda name: name == "onClick")
