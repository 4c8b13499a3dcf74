"""A listener on the root of a layout, such as a row that an adapter inflates."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site, Value
from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.handlers.scope import binding_class
from atg.link.handlers.views import binding_of

NAME = "layout-root"
PRIORITY = 60

_ROOT_NAMES = ("itemView", "root", "getRoot", "convertView", "containerView")


def find(query: Query) -> Iterator[Response]:
    widget, parent = query.widget, query.widget.parent
    is_root = parent is None or parent.resource != widget.resource or widget.repeats
    if not is_root or not ((widget.resource or "").startswith("layout/") or widget.repeats):
        return
    roots = _inflated(query) + _named_roots(query)
    uses = [(anchor, use) for anchor, root in roots for use in query.code.flow(root).uses]
    yield from registered(query, uses, lambda name: "Item" not in name)


def _inflated(query: Query) -> list[tuple[Site, Value]]:
    found = []
    for use in query.scope.inflations(filter(None, [query.widget.resource])):
        for holder in query.code.flow(use).holders:
            call = holder.site.passed_to
            if call and "inflate" in call.name.lower():
                found.append((use, Value(call, holder.context)))
    return found


def _named_roots(query: Query) -> list[tuple[Site, Value]]:
    """`holder.itemView`, `binding.root` and the view that an adapter's `getView` returns."""
    code, found = query.code, []
    adapters = _adapter_files(query)
    for name in _ROOT_NAMES:
        files = [f for f in code.files_naming(name) if f in adapters or _is_own(query, f)]
        for site in code.sites(name, files):
            binding = binding_of(code, site)
            if binding is None:
                is_root = name not in ("root", "getRoot") and query.widget.repeats
            else:
                is_root = binding == binding_class((query.widget.resource or "").partition("/")[2])
            if is_root and site.name == name:
                found.append((site, Value(site)))
    for method in code.sites("getView", [f for f in code.files_naming("getView") if f in adapters]):
        if method.method is method and method.parts("params"):
            found += [(method, value) for value in code.values(method)]
    return found


def _is_own(query: Query, file: str) -> bool:
    return query.scope.resource_files.get(file) == max(
        query.scope.resource_files.values(), default=0
    )


def _adapter_files(query: Query) -> list[str]:
    names = (widget.attributes.get("adapter") for widget in query.widget.lineage())
    adapter = (
        query.code.class_named(next(filter(None, names), "")) if query.widget.repeats else None
    )
    return [cls.file for cls in query.code.ancestors(adapter)] if adapter else []
