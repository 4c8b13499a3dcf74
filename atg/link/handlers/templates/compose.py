"""A composable's `onClick` or its kin, or a `clickable` modifier."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site
from atg.link.handlers.listeners import responses
from atg.link.handlers.query import Query, Response
from atg.model import Event, Role

NAME = "compose"
PRIORITY = 6


def find(query: Query) -> Iterator[Response]:
    maker, listener = query.maker, query.app.screens.listener(query.widget)
    if maker is None or listener is None or not maker.site.name[:1].isupper():
        return
    # A `toggleable` modifier stands for its own listener.
    given: Site | None = listener.site.arg(None, "onValueChange") or listener.site
    if query.event is Event.LONG_PRESS:
        call = listener.site.passed_to
        given = call and call.arg(None, "onLongClick")
    elif (query.event is Event.TEXT) != (query.widget.role is Role.FIELD):
        return
    for response in responses(query.code, given, listener.context, bool):
        yield response.tied_at(maker.site)
