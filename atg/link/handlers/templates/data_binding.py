"""`android:onClick="@{() -> model.save()}"` and other listener expressions in a layout."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.code import Site, Value
from atg.link.handlers import events
from atg.link.handlers.listeners import attached_by
from atg.link.handlers.query import Query, Response
from atg.source.facts import Assign, simple_name

NAME = "data-binding"
PRIORITY = 55

# The layout's variable, then the method that is called or referred to.
_EXPRESSION = re.compile(r"@\{(?:.*?->)?.*?(\w+)(?:\s*(?:\??\.|::)\s*(\w+))+|@\{\s*(\w+)\s*\}")


def find(query: Query) -> Iterator[Response]:
    for attribute, written in query.widget.attributes.items():
        found = _EXPRESSION.match(written)
        if not found or events.registers(attribute) is not query.event:
            continue
        if found[3]:
            for use in query.calls_nearby("set" + found[3][:1].upper() + found[3][1:], found[3]):
                user = use.site if use.site.args else use.site.parent
                if user and (user.args or isinstance(user.node, Assign)):
                    yield from attached_by(query, Value(user), lambda name: name == "onClick")
        elif cls := _variable_class(query, found[1]):
            declared = query.code.methods(cls, found[2])[:1]
            for method in declared:
                bodies = [method] if method.part("body") else query.code.overrides(method, cls)
                anchors = query.scope.inflations(query.scope.resources[:1])[:1]
                yield from (Response(body, anchors=tuple(anchors)) for body in bodies)


def _variable_class(query: Query, name: str) -> Site | None:
    kind, _, layout = (query.widget.resource or "").partition("/")
    for _, root in query.app.project.resources.documents(kind, layout):
        imports = [element.get("type", "") for element in root.iterfind("data/import")]
        for variable in root.iterfind("data/variable"):
            if variable.get("name") == name:
                written = variable.get("type", "")
                full = (known for known in imports if simple_name(known) == written)
                return query.code.class_named(next(full, written))
    return None
