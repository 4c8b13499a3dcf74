"""A listener on the root of a layout, such as a row that an adapter inflates."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import ANYWHERE, Context, Site, Value
from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.handlers.views import binding_of
from atg.model import Role, Widget
from atg.source.facts import (
    Member,
    Name,
)
from atg.source.resources import binding_class

NAME = "layout-root"
PRIORITY = 60


def find(query: Query) -> Iterator[Response]:
    widget, code = query.widget, query.code
    is_root = widget.parent is None or widget.parent.resource != widget.resource
    if not (_is_row(widget) or (is_root and (widget.resource or "").startswith("layout/"))):
        return
    roots = _inflated(query) + _binding_roots(query)
    roots += [(query.maker.site, query.maker)] if query.maker else []
    holders = _view_holders(query, [root for _, root in roots])
    if _is_row(widget):
        roots += _item_views(query, holders)
    uses = [
        (anchor, use)
        for anchor, root in roots
        for use in code.flow(root).uses
        if _is_near(query, use.site, holders)
    ]
    yield from registered(query, uses, lambda name: "Item" not in name)


def _is_row(widget: Widget) -> bool:
    in_list = widget.parent is not None and "adapter" in widget.parent.attributes
    return widget.repeats or widget.role is Role.ROW or in_list


def _inflated(query: Query) -> list[tuple[Site, Value]]:
    found = []
    for use in query.scope.inflations(filter(None, [query.widget.resource])):
        for holder in query.code.flow(use).holders:
            call = holder.site.passed_to
            if call and "inflate" in call.name.lower():
                found.append((use, Value(call, holder.context)))
    return found


def _binding_roots(query: Query) -> list[tuple[Site, Value]]:
    wanted = binding_class((query.widget.resource or "").partition("/")[2])
    files = query.code.files_naming(wanted)
    roots = (site for name in ("root", "getRoot") for site in query.code.sites(name, files))
    return [(site, Value(site)) for site in roots if binding_of(query.code, site) == wanted]


def _view_holders(query: Query, roots: list[Value]) -> list[Site]:
    """The classes whose constructors are handed the root."""
    passed = (held.site.passed_to for root in roots for held in query.code.flow(root).holders)
    classes = (
        call.cls if call.name == "super" else query.code.constructed_by(call)
        for call in filter(None, passed)
    )
    found = list(dict.fromkeys(cls for cls in classes if cls and _is_holder(query, cls)))
    bases = {base for cls in found for base in query.code.ancestors(cls)[1:]}
    return [cls for cls in found if cls not in bases]


def _is_holder(query: Query, cls: Site) -> bool:
    return any(base.endswith("ViewHolder") for base in query.code.library_bases(cls))


def _is_near(query: Query, site: Site, holders: list[Site]) -> bool:
    """A base view holder hands its view to all its subclasses, so a use may be another row's."""
    scope = query.scope
    if holders and _is_holder(query, site.owner):
        return _serves(query, site.owner, holders)
    return not scope.screen_files or site.file in scope.screen_files | scope.resource_files


def _serves(query: Query, cls: Site | None, holders: list[Site]) -> bool:
    """False for the view holder of another kind of row."""
    if cls is None or not _is_holder(query, cls):
        return True
    return any(cls in query.code.ancestors(holder) for holder in holders)


def _item_views(query: Query, holders: list[Site]) -> list[tuple[Site, Value]]:
    """`holder.itemView`, and the view that an adapter's `getView` returns."""
    code = query.code
    names = (widget.attributes.get("adapter") for widget in query.widget.lineage())
    adapter = code.class_named(next(filter(None, names), ""))
    owners = [cls for cls in (adapter, *holders) if cls]
    files = [base.file for cls in owners for base in code.ancestors(cls)]
    files = list(dict.fromkeys([*files, *query.scope.own_files]))
    this = Context(this=holders[0] if len(holders) == 1 else None)
    found = [
        (site, Value(site, this if site.receiver is None else ANYWHERE))
        for site in code.sites("itemView", files)
        if isinstance(site.node, Name | Member)
        and not (
            holders and site.receiver and not _serves(query, code.class_of(site.receiver), holders)
        )
    ]
    for method in code.sites("getView", files):
        if method.method is method and method.parts("params"):
            found += [(method, value) for value in code.values(method)]
    return found
