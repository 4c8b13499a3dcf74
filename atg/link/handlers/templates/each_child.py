"""A loop that gives every child of a view group a listener."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site
from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.handlers.views import Views
from atg.source.facts import (
    Loop,
)

NAME = "each-child"
PRIORITY = 68

_CHILDREN = ("getChildAt", "forEach", "forEachIndexed", "children")


def find(query: Query) -> Iterator[Response]:
    group, code = query.widget.parent, query.code
    if group is None or not (query.widget.resource or "").startswith("layout/"):
        return
    views = Views(code, group, query.scope)
    visits = [use.site for _, use in views.uses]
    visits += [held.site.parent for _, held in views.holders if held.site.parent]
    if cls := code.class_named(group.declared or ""):
        own = (site for name in _CHILDREN for site in code.sites(name, [cls.file]))
        visits += [site for site in own if site.receiver is None]
    for visit in dict.fromkeys(site for site in visits if site.name in _CHILDREN):
        uses = (use for child in _children(query, visit) for use in code.flow(child).uses)
        yield from registered(query, [(visit, use) for use in uses])


def _children(query: Query, visit: Site) -> list[Site]:
    if visit.name == "getChildAt":
        return [visit] if visit.within(Loop) else []
    loop = visit.parent if visit.name == "children" else visit
    function = loop and (loop.part("variable") or loop.arg(-1))
    return query.code.references((function.parts("params") or [function])[-1]) if function else []
