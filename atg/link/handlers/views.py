"""The expressions by which code refers to a widget."""

from __future__ import annotations

import re
from functools import cached_property

from atg.link.code import Code, Context, Site, Value
from atg.link.handlers.events import FINDS_VIEW
from atg.link.handlers.scope import Scope
from atg.model import Role, Widget
from atg.source.facts import Call, Member, MethodRef, Name, Res, simple_name

BINDS_FIELD = ("BindView", "Bind", "InjectView", "ViewById", "ViewInject", "BindViews")


def ids_of(widget: Widget) -> list[str]:
    """The ids that code may know a widget by. A menu row's is its item's, not its own."""
    resource = widget.resource or ""
    if is_home(widget):
        return ["home"]
    if resource.startswith("xml/") or widget.id_package == "":
        return []
    is_declared = resource.startswith("layout/") or not (widget.key or "call" in widget.attributes)
    own = (widget.id, widget.attributes.get("own_id")) if is_declared else ()
    return list(dict.fromkeys(filter(None, (*own, widget.key))))


def is_home(widget: Widget) -> bool:
    """Whether it is the button that a menu's listener knows as `android.R.id.home`."""
    return widget.role is Role.DRAWER_BUTTON or (widget.role is Role.UP and widget.key == "home")


def binding_field(id_name: str) -> str:
    return re.sub(r"_+(\w?)", lambda found: found[1].upper(), id_name[:1].lower() + id_name[1:])


class Views:
    def __init__(self, code: Code, widget: Widget, scope: Scope) -> None:
        self._code = code
        self._widget = widget
        self._scope = scope
        self._ids = ids_of(widget)

    @cached_property
    def id_uses(self) -> list[Site]:
        """Each `R.id.x` that names the widget."""
        widget = self._widget
        is_framework = is_home(widget) or (widget.id_package == "android" and not widget.key)
        return [
            site
            for name in self._ids
            for site in self._code.resource_uses("id", name, self._scope.likely_files(name))
            if isinstance(site.node, Res) and (site.node.package == "android") == is_framework
        ]

    @cached_property
    def id_holders(self) -> list[tuple[Site, Value]]:
        """Each expression that may be the widget's id, after the `R.id.x` that it comes from."""
        return [(use, holder) for use in self.id_uses for holder in self._code.flow(use).holders]

    @cached_property
    def sources(self) -> list[tuple[Site, Value]]:
        """Where the view itself comes into the code, after the place that names it."""
        found = []
        for use, holder in self.id_holders:
            call = holder.site.passed_to
            if call and call.name in BINDS_FIELD and call.parent:
                found.append((use, Value(call.parent)))
            elif call and FINDS_VIEW.fullmatch(call.name):
                found.append((use, Value(call, holder.context)))
        return found + [(site, Value(site)) for site in self._generated_fields()]

    @cached_property
    def holders(self) -> list[tuple[Site, Value]]:
        return [(at, held) for at, start in self.sources for held in self._code.flow(start).holders]

    @cached_property
    def uses(self) -> list[tuple[Site, Value]]:
        """The calls on the view and the assignments to its properties."""
        return [(at, use) for at, start in self.sources for use in self._code.flow(start).uses]

    def _generated_fields(self) -> list[Site]:
        """Uses of the fields that view binding, data binding and Kotlin synthetics generate."""
        if self._widget.declared is None or self._widget.resource is None:
            return []
        words = dict.fromkeys(word for name in self._ids for word in (binding_field(name), name))
        return [
            site
            for word in words
            for site in self._code.sites(word, self._scope.likely_files(word))
            if isinstance(site.node, Name | Member | MethodRef) and self._is_generated(site)
        ]

    def _is_generated(self, site: Site) -> bool:
        if self._code.declaration(site) is not None:
            return False
        binding = binding_of(self._code, site)
        if binding is not None:
            return self._scope.accepts_binding(binding) and self._is_in_include(site)
        return site.is_kotlin or site.receiver is not None

    def _is_in_include(self, site: Site) -> bool:
        """In `binding.header.title`, the widget must be inside the include named `header`."""
        include = self._code.receiver_of(site)
        if include is None or self._code.type_of(include) is not None:
            return True
        return any(include.name == binding_field(w.id) for w in self._widget.lineage() if w.id)


def binding_of(code: Code, field: Site) -> str | None:
    """The name of the binding class that a generated field is read from, if that is known."""
    receiver = code.receiver_of(field)
    while receiver is not None:
        written = simple_name(code.type_of(receiver) or "")
        if written.endswith("Binding") and written not in ("ViewBinding", "ViewDataBinding"):
            return written
        is_included = isinstance(receiver.node, Member) and not written
        receiver = receiver.receiver if is_included else None
    return None


def ids_of_view(code: Code, view: Site, context: Context) -> list[str]:
    """The reverse: the ids, or binding fields, of the widgets that an expression may be."""
    names = []
    for value in code.values(view, context):
        annotation = (code.declaration(value.site) or value.site).annotation(*BINDS_FIELD)
        site = annotation or value.site
        if isinstance(site.node, Call) and (annotation or FINDS_VIEW.fullmatch(site.name)):
            ids = (found for arg in site.args for found in code.values(arg, value.context))
            names += [found.site.name for found in ids if isinstance(found.node, Res)]
        elif isinstance(site.node, Name | Member) and code.declaration(site) is None:
            names.append(site.name)
    return names
