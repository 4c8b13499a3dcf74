"""`@OnClick(R.id.save)` on a method, and its kin in Butter Knife and AndroidAnnotations."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Context, Site
from atg.link.handlers import events
from atg.link.handlers.query import Query, Response
from atg.model import Event

NAME = "onclick-annotation"
PRIORITY = 40


def find(query: Query) -> Iterator[Response]:
    for use in query.views.id_uses:
        method = use.method
        marks = (
            [mark for mark in method.parts("annotations") if mark in use.lineage()]
            if method
            else []
        )
        if method and any(_event(mark) is query.event for mark in marks):
            yield Response(method, Context(this=query.scope.own_class))


def _event(annotation: Site) -> Event | None:
    return Event.TAP if annotation.name == "OptionsItem" else events.event_named(annotation.name)
