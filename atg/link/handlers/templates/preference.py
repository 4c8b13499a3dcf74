"""A setting, found by its key or told apart by it in a shared listener."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site, Value
from atg.link.handlers.branches import as_response, branch_on
from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.screens.reading import setter_name
from atg.model import Event

NAME = "preference"
PRIORITY = 45
HEARS_ITEMS = True

_SHARED = (
    "onPreferenceTreeClick",
    "onPreferenceClick",
    "onPreferenceChange",
    "onSharedPreferenceChanged",
)


def find(query: Query) -> Iterator[Response]:
    widget = query.widget
    if (
        query.event is not Event.TAP
        or not (widget.resource or "").startswith("xml/")
        or not widget.key
    ):
        return
    code = query.code
    keys = [holder for site in _key_sites(query) for holder in code.flow(site).holders]
    uses = [
        (call, use)
        for key in keys
        if (call := key.site.passed_to) and call.name == "findPreference"
        for use in code.flow(Value(call, key.context)).uses
    ]
    uses.sort(key=lambda found: "Click" not in setter_name(found[1].site))
    found = list(registered(query, uses))
    for key in keys:
        branch, method = branch_on(key.site), key.site.method
        if branch and method and method.name in _SHARED:
            found.insert(
                0 if "Click" in method.name else len(found), as_response(branch, key.context)
            )
    yield from found
    yield from (
        Response(use.site, use.context) for _, use in uses if setter_name(use.site) == "setIntent"
    )
    if cls := query.code.class_named(widget.declared or ""):
        yield from (Response(method) for method in code.methods(cls, "onClick")[:1])


def _key_sites(query: Query) -> list[Site]:
    key, resource = query.widget.key or "", query.widget.attributes.get("key_string")
    literals = [site for site in query.code.sites(key) if Value(site).text == key]
    return literals + (query.code.resource_uses("string", resource) if resource else [])
