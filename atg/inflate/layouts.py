"""Layouts become widget trees, as they would on a phone."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from atg.catalog import ViewClass, guess_view_class, has_template, template, view_class
from atg.catalog.views import is_unseen
from atg.catalog.widgets import ALSO_CLASS, ALSO_ID
from atg.inflate.composites import COMPOSITES
from atg.inflate.menus import MenuItem, read_menu
from atg.inflate.navigation import NavGraph, read_navigation
from atg.inflate.preferences import inflate_preferences
from atg.inflate.views import hidden, make_widget
from atg.model import Place, Role, Widget
from atg.source.files import Element, attributes_of, line_of
from atg.source.resources import Resources, name_in, reference

# Past either limit an include stays empty and open, so that no nesting can exhaust the machine.
MAX_WIDGETS = 20_000
MAX_DEPTH = 100

_PREVIEW = re.compile(r"tools:.*|layout")


class CustomView(Struct, frozen=True):
    """What the app's code says about one of its own view classes."""

    bases: Sequence[str] = ()  # its library superclasses
    layouts: Sequence[str] = ()  # the layouts that it inflates into itself


class Inflater:
    """Each call gives fresh widgets, which the caller may change."""

    def __init__(
        self,
        resources: Resources,
        custom_view: Callable[[str], CustomView | None] = lambda tag: None,
    ) -> None:
        self.resources = resources
        self._custom_view = custom_view
        self._inflating: list[str] = []
        self._depth = self._count = 0

    def layout(self, name: str) -> Widget | None:
        """Its root. Widgets that only another configuration has are added, hidden."""
        if name in self._inflating:
            return None
        if not self._inflating:
            self._count = 0
        self._inflating.append(name)
        try:
            roots = [
                widget
                for file, root in self.resources.documents("layout", name)
                for widget in self._root(root, file, f"layout/{name}")
            ]
        finally:
            self._inflating.pop()
        for variant in roots[1:]:
            _graft(variant, roots[0])
        return roots[0] if roots else None

    def row(self, name: str, package: str | None = None) -> Widget | None:
        """A layout, the app's or one of package "android", as the template of a list's rows."""
        if package == "android":
            row = template(name if has_template(name) else "simple_list_item_1")
        elif (own := self.layout(name)) is None:
            return None
        else:
            row = own
        row.repeats = True
        row.role = Role.ROW if row.role is Role.CONTAINER else row.role
        return row

    def menu(self, name: str) -> list[MenuItem]:
        items = read_menu(self.resources, name)
        for item in items:
            own = self.layout(name_in(item.attributes.get("actionLayout")) or "")
            item.action_view = own or item.action_view
        return items

    def preferences(self, name: str) -> Widget | None:
        return inflate_preferences(self.resources, name, self.layout)

    def navigation(self, name: str) -> NavGraph | None:
        return read_navigation(self.resources, name)

    def _root(self, root: Element, file: str, resource: str) -> list[Widget]:
        elements = list(root) if root.tag == "layout" else [root]  # data binding wraps the views
        return [widget for element in elements for widget in self._widgets(element, file, resource)]

    def _widgets(self, element: Element, file: str, resource: str) -> list[Widget]:
        given = attributes_of(element)
        tag = given.get("class", "View") if element.tag == "view" else element.tag
        place = Place(file, line_of(element))
        if self._count > MAX_WIDGETS or self._depth > MAX_DEPTH:
            return [Widget("android.view.ViewGroup", is_open=True, place=place, resource=resource)]
        self._count += 1
        self._depth += 1
        try:
            if tag == "include" or (tag.endswith("ViewStub") and "layout" in given):
                return self._included(given, place, resource, is_stub=tag != "include")
            custom = self._custom_view(tag) if "." in tag else None
            if custom is None and is_unseen(tag):
                return []
            children = [w for child in element for w in self._widgets(child, file, resource)]
            widget = self._widget(tag, given, custom, children)
        finally:
            self._depth -= 1
        _claim(widget, place, resource)
        return [widget]

    def _widget(
        self, tag: str, given: dict[str, str], custom: CustomView | None, children: list[Widget]
    ) -> Widget:
        view = _view_of(
            given.get("tools:parentTag", "FrameLayout") if tag == "merge" else tag, custom
        )
        if "style" in given:
            given = self.resources.style_items(given["style"]) | given
        widget = make_widget(tag, view, given, self.resources)
        for name in custom.layouts if custom else ():
            widget.add(*_contents(self.layout(name)))
        if view.inner:
            widget.add(template(view.inner))
        widget.add(*children)
        if view.name in COMPOSITES:
            COMPOSITES[view.name](widget, self)
        if view.name in ("fragment", "FragmentContainerView"):
            widget.is_open = True
            widget.attributes[ALSO_CLASS] = "*"  # a <fragment> turns into its fragment's root
            if fragment := given.get("name") or given.get("class"):
                widget.attributes["fragment"] = fragment
        item = reference(given.get("tools:listitem"))
        if item and (row := self.row(item[2], item[0])):
            widget.add(row)
        self._add_given_layouts(widget, given)
        return widget

    def _add_given_layouts(self, widget: Widget, given: dict[str, str]) -> None:
        """A view may be told what to show in some state, as by app:emptyView="@layout/none"."""
        for attribute, value in given.items():
            # On a <fragment>, a plain "layout" is for the editor's preview too.
            if value.startswith("@layout/") and not _PREVIEW.fullmatch(attribute):
                is_new = all(it.resource != value[1:] for it in widget.walk())
                if is_new and (root := self.layout(name_in(value) or "")):
                    widget.add(hidden(root))

    def _included(
        self, given: dict[str, str], place: Place, resource: str, is_stub: bool
    ) -> list[Widget]:
        root = self.layout(name_in(given.get("layout")) or "")
        if root is None:
            root = Widget("android.view.ViewGroup", is_open=True, place=place, resource=resource)
        elif root.declared == "merge":
            return root.children
        if name := name_in(given.get("inflatedId" if is_stub else "id")):
            if root.id and root.id != name:
                root.attributes["own_id"] = root.id
            root.id, root.id_package = name, None
        if visibility := "gone" if is_stub else given.get("visibility"):
            root.attributes["visibility"] = visibility
        return [root]


def _view_of(tag: str, custom: CustomView | None) -> ViewClass:
    names = [*custom.bases, tag] if custom else [tag]
    return next(filter(None, map(view_class, names)), None) or guess_view_class(names[0])


def _contents(root: Widget | None) -> list[Widget]:
    if root is None:
        return []
    return root.children if root.declared == "merge" else [root]


def _claim(widget: Widget, place: Place, resource: str) -> None:
    """The parts that a library view makes for itself are declared where the view is."""
    pending = [widget]
    while pending:
        current = pending.pop()
        current.place, current.resource = place, resource
        pending += [child for child in current.children if child.place is None]


def _graft(variant: Widget, tree: Widget) -> None:
    """Add to `tree` the named widgets that only `variant` has, under the nearest shared parent."""
    known = {_name(widget): widget for widget in tree.walk()}
    pending = [(child, tree) for child in reversed(variant.children)]
    if variant.id and variant.id not in known:
        tree.attributes[ALSO_ID] = variant.id
    while pending:
        widget, parent = pending.pop()
        name = _name(widget)
        if name is None or name in known:
            parent = known[name] if name else parent
            pending += [(child, parent) for child in reversed(widget.children)]
            continue
        children, widget.children = widget.children, []
        parent.add(hidden(widget))
        known[name] = widget
        pending += [(child, widget) for child in reversed(children)]


def _name(widget: Widget) -> str | None:
    return widget.id or widget.attributes.get("fragment") or widget.text or widget.description
