"""A table that pairs each id with its action, as in `SAVE(R.id.save, new SaveAction())`."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site
from atg.link.handlers.query import Query, Response
from atg.model import Event
from atg.source.facts import (
    CONSTRUCTOR,
    Lambda,
    MethodRef,
)

NAME = "id-table"
PRIORITY = 72


def find(query: Query) -> Iterator[Response]:
    for use in query.views.id_uses if query.event is Event.TAP else ():
        entry = use.parent
        if entry and (entry.name in ("to", "put") or getattr(entry.node, "constructs", None)):
            for action in (arg for arg in entry.args if arg is not use):
                yield from (Response(body, anchors=(use,)) for body in _bodies(query, action))


def _bodies(query: Query, action: Site) -> list[Site]:
    if isinstance(action.node, Lambda):
        return [action]
    if isinstance(action.node, MethodRef):
        return query.code.callees(action)
    cls = action.part("body") or query.code.constructed_by(action)
    methods = [m for m in cls.parts("methods") if m.name != CONSTRUCTOR] if cls else []
    return methods if len(methods) == 1 else []
