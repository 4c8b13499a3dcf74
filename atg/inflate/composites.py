"""The children that library views make for themselves from their attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from atg.catalog import template
from atg.inflate import menus
from atg.model import HOLE, Role, Widget
from atg.source.resources import name_in

if TYPE_CHECKING:
    from atg.inflate.layouts import Inflater


def _text_input(widget: Widget, inflater: Inflater) -> None:
    fields = [child for child in widget.walk() if child.role is Role.FIELD]
    mode = widget.attributes.get("endIconMode", "")
    if widget.attributes.get("passwordToggleEnabled") == "true":
        mode = "password_toggle"
    for field in fields:
        field.hint = field.hint or widget.hint
        field.is_password |= mode == "password_toggle"
    frame = Widget("android.widget.FrameLayout").add(*widget.children)
    if mode in ("password_toggle", "clear_text", "dropdown_menu"):
        frame.add(template(mode))
    widget.children.clear()
    widget.add(frame, template("field_notes"))


def _toolbar(widget: Widget, inflater: Inflater) -> None:
    given = widget.attributes
    leading = []
    if "navigationIcon" in given or "navigationContentDescription" in given:
        up = template("up")
        up.icon = widget.icon
        own = inflater.resources.text(given.get("navigationContentDescription"))
        up.description = own or up.description
        leading.append(up)
    texts = (given[name] for name in ("title", "subtitle") if name in given)
    leading += [Widget("android.widget.TextView", Role.TEXT, text=text) for text in texts]
    declared, widget.children = widget.children, []
    widget.add(*leading, *declared)
    if items := _menu(widget, inflater):
        widget.add(menus.action_bar(items))


def _navigation_view(widget: Widget, inflater: Inflater) -> None:
    header = inflater.layout(name_in(widget.attributes.get("headerLayout")) or "")
    items = _menu(widget, inflater)
    if items or header:
        widget.add(menus.drawer(items, header))


def _bottom_bar(widget: Widget, inflater: Inflater) -> None:
    items = _menu(widget, inflater)
    widget.is_open = not items
    if items:
        widget.add(menus.bottom_bar(items))


def _tab_layout(widget: Widget, inflater: Inflater) -> None:
    items = [
        menus.MenuItem(
            tab.text or tab.description or HOLE,
            tab.id,
            icon=tab.icon,
            place=tab.place,
            resource=tab.resource,
        )
        for tab in widget.children
    ]
    if items:
        widget.children.clear()
        widget.add(menus.tab_strip(items))


def _entries(widget: Widget, inflater: Inflater) -> None:
    entries = inflater.resources.array(name_in(widget.attributes.get("entries")) or "")
    if widget.role is Role.DROPDOWN:
        widget.children[0].other_labels = entries
    elif entries:
        widget.add(*menus.choices(entries).children)


def _search_view(widget: Widget, inflater: Inflater) -> None:
    for child in widget.walk():
        if child.role is Role.FIELD:
            child.hint = child.hint or widget.hint


def _menu(widget: Widget, inflater: Inflater) -> list[menus.MenuItem]:
    return inflater.menu(name_in(widget.attributes.get("menu")) or "")


COMPOSITES: dict[str, Callable[[Widget, Inflater], None]] = {
    "TextInputLayout": _text_input,
    "Toolbar": _toolbar,
    "MaterialToolbar": _toolbar,
    "BottomAppBar": _toolbar,
    "SearchBar": _toolbar,
    "NavigationView": _navigation_view,
    "BottomNavigationView": _bottom_bar,
    "NavigationRailView": _bottom_bar,
    "TabLayout": _tab_layout,
    "Spinner": _entries,
    "AppCompatSpinner": _entries,
    "ListView": _entries,
    "SearchView": _search_view,
}
