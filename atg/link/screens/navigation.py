"""The tabs, drawer items and bottom bar items that code adds."""

from __future__ import annotations

import re

from atg.inflate import MenuItem, menus
from atg.link.code import ANYWHERE, Site
from atg.link.screens.draft import detach, with_role
from atg.link.screens.entries import Entry, varying
from atg.link.screens.lists import filled
from atg.link.screens.menus import Host, Menus
from atg.link.screens.reading import Reader, Scope, argument_of, names
from atg.link.screens.views import Views
from atg.model import HOLE, Role, Widget

_TAB_STRIP = re.compile(r"Tab(Layout|Strip|Widget|Bar)|TitleStrip")
_TAB_LABELS = names("setText setIndicator setContentDescription")


class Navigation:
    def __init__(self, reader: Reader, views: Views, filling: Menus) -> None:
        self._reader = reader
        self._code = reader.code
        self._views = views
        self._menus = filling

    def add_tabs(self, root: Widget, scope: Scope) -> None:
        strips = [widget for widget in root.walk() if _TAB_STRIP.search(widget.declared or "")]
        pagers = [pager.parent or pager for pager in with_role(root, Role.PAGER)]
        for strip in (strips or pagers)[:1]:
            if not with_role(strip, Role.TAB) and (items := self._tabs(scope)):
                tabs = menus.tab_strip(items)
                strip.add(tabs)
                self._add_tab_views(root, tabs, scope)

    def _add_tab_views(self, root: Widget, tabs: Widget, scope: Scope) -> None:
        """A layout that is given to tabs moves from among the loose ones into each of them."""
        for setter in self._reader.setters(scope, ["setCustomView"]):
            given = {
                f"layout/{use.name}" for use in self._reader.inflated(argument_of(setter), ANYWHERE)
            }
            for view in [child for child in root.children[1:] if child.resource in given][:1]:
                detach(view).attributes.pop("visibility", None)
                for tab in tabs.children:
                    entry = Entry(setter, [tab.attributes["title"]], position=tab.position)
                    tab.children.clear()
                    tab.add(filled(view.copy(), entry))

    def add_items(self, root: Widget, scope: Scope) -> None:
        for widget in root.walk():
            kind = self._kind(widget)
            if kind and not with_role(widget, Role.TAB, Role.MENU_ITEM):
                sites = [site for site in self._menus.fillers(scope) if self.is_filled_by(site)]
                if items := self._menus.items(sites, scope):
                    listed = menus.drawer(items) if kind == "drawer" else menus.bottom_bar(items)
                    with_header = with_role(widget, Role.LIST)[:1]
                    (with_header or [widget])[0].add(*listed.children if with_header else [listed])

    def _kind(self, widget: Widget) -> str | None:
        cls = self._views.class_of(widget)
        written = " ".join(self._code.library_bases(cls)) if cls else widget.declared or ""
        if "BottomNavigationView" in written or "NavigationRailView" in written:
            return "bar"
        return "drawer" if "NavigationView" in written else None

    def is_filled_by(self, filler: Site) -> bool:
        """Whether it fills a drawer or a bottom bar, and not the toolbar."""
        method = filler.method
        if self._menus.host_of(filler) is not Host.OPTIONS or (method and "Options" in method.name):
            return False
        call = filler if filler.args else filler.passed_to
        written = " ".join(site.name for site in call.walk()) if call else ""
        if re.search("(?i)toolbar", written) or (method and method.name == "onCreateMenu"):
            return False
        return bool(re.search(rb"Navigation(Rail)?View", self._reader.content(filler)))

    def _tabs(self, scope: Scope) -> list[MenuItem]:
        reader, items = self._reader, []
        for method in reader.sites(scope, ["getPageTitle"]):
            if method.method is method:
                items += [entry.as_item(method) for entry in varying(reader, method, [])]
        has_tabs = tuple(part for part in scope if b"Tab" in reader.content(part))
        for setter in reader.setters(has_tabs, _TAB_LABELS):
            if self._is_tab(reader.receiver(setter)):
                entries = varying(reader, argument_of(setter), [])
                items += [entry.as_item(setter) for entry in entries]
        titled = {item.title: item for item in items if item.title != HOLE}
        return list(titled.values()) or items[:1]

    def _is_tab(self, receiver: Site | None) -> bool:
        if receiver is None:
            return False
        if receiver.name == "tab" or (self._code.type_of(receiver) or "").endswith(".Tab"):
            return True
        made = (value.site.name for value in self._code.values(receiver))
        return any(name in ("newTab", "newTabSpec", "getTabAt") for name in made)
