"""Layouts and view classes become widgets, with what the app's own view classes put in them."""

from __future__ import annotations

from functools import cache

from atg.catalog import guess_view_class, view_class
from atg.inflate import CustomView, Inflater, menus
from atg.inflate.views import hidden, make_widget
from atg.link.code import Site
from atg.link.screens.draft import made_at
from atg.link.screens.menus import flattened
from atg.link.screens.overlays import Overlays
from atg.link.screens.reading import Reader, Scope, Use
from atg.link.screens.roster import Roster
from atg.model import Widget
from atg.source.facts import Method

_NOT_ON_SCREEN = ("RemoteViews", "setDropDownViewResource", "setLayoutResource", "setActionView")


class Views:
    def __init__(self, reader: Reader, roster: Roster, overlays: Overlays) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self._overlays = overlays
        self._custom_view = cache(self._read_custom_view)
        self.inflater = Inflater(reader.resources, self._custom_view)

    def _read_custom_view(self, tag: str) -> CustomView | None:
        cls = self._code.class_named(tag)
        if cls is None:
            return None
        layouts = (use.name for use in self.loose_layouts(self._roster.lineage(cls), cls))
        return CustomView(self._code.library_bases(cls), tuple(dict.fromkeys(layouts)))

    def widgets_in(self, resource: str) -> list[Widget]:
        """All that a layout, menu or settings file declares, such as "menu/main"."""
        kind, _, name = resource.partition("/")
        inflater = Inflater(self._reader.resources)
        if kind == "menu":
            items = flattened(inflater.menu(name))
            for item in items:
                item.show_as_action = "always"
            return menus.action_bar(items).children
        root = inflater.preferences(name) if kind == "xml" else inflater.layout(name)
        return list(root.walk()) if root else []

    def class_of(self, widget: Widget) -> Site | None:
        """The app's class of a custom view."""
        declared = widget.declared or ""
        return self._code.class_named(declared) if "." in declared else None

    def loose_layouts(self, scope: Scope, this: Site | None) -> list[Use]:
        """The app's layouts that the scope inflates, other than as rows or for an overlay."""
        uses = self._reader.uses(scope, "layout")
        return [
            use
            for use in uses
            if not use.package
            and self.belongs(use.site, scope, this)
            and not self._is_row(use.site)
            and not self._overlays.claims(use.site)
        ]

    def late_layouts(self, scope: Scope, this: Site) -> list[Widget]:
        """Those that code gives to a stub or to an item of the toolbar, hidden."""
        uses = (it for it in self._reader.uses(scope, "layout") if self._is_late(it.site))
        names = dict.fromkeys(it.name for it in uses if self.belongs(it.site, scope, this))
        return [hidden(root) for root in map(self.inflater.layout, names) if root]

    def _is_late(self, layout: Site) -> bool:
        call = layout.passed_to
        if call and call.name == "setLayoutResource" and (view := self._code.receiver_of(call)):
            return "stub" in f"{view.name} {self._code.type_of(view)}".lower()
        return call is not None and call.name == "setActionView"

    def _is_row(self, site: Site) -> bool:
        calls = (above.name for above in site.lineage() if above.args)
        return any("Adapter" in name or name in _NOT_ON_SCREEN for name in calls)

    def belongs(self, site: Site, scope: Scope, this: Site | None) -> bool:
        """False for code of a nested screen, view or adapter, and for an overridden method."""
        roster = self._roster
        for above in site.lineage():
            if above in scope:
                return True
            if above.kind and above.kind != "companion":
                if roster.lists_rows(above) or (above.name and roster.stands_apart(above)):
                    return False
            elif this and above.parent is not this and self._is_replaced(above, this):
                return False
        return True

    def _is_replaced(self, member: Site, this: Site) -> bool:
        if member.parent not in self._roster.lineage(this) or "private" in member.modifiers:
            return False
        for nearer in self._code.members(this, member.name):
            if nearer.parent is member.parent:
                return False
            is_alike = len(nearer.parts("params")) == len(member.parts("params"))
            is_member = isinstance(nearer.node, Method) or "override" in nearer.modifiers
            if is_alike and is_member and not self._reader.calls((nearer,), [member.name]):
                return True
        return False

    def constructed(self, call: Site) -> Widget | None:
        """The widget that `new Button(context)` or the like makes."""
        cls = self._code.constructed_by(call)
        if not getattr(call.node, "constructs", None) or not call.args:
            return None
        if cls is None:
            return made_at(self._blank(call.name, []), call) if view_class(call.name) else None
        return self.of_class(cls, call) if self._roster.is_view(cls) else None

    def of_class(self, cls: Site, made_by: Site) -> Widget:
        custom = self._custom_view(cls.qualified) or CustomView()
        widget = self._blank(cls.qualified, list(custom.bases))
        for root in filter(None, map(self.inflater.layout, custom.layouts)):
            widget.add(*(root.children if root.declared == "merge" else [root]))
        if widget.children:
            widget.place, widget.resource = widget.children[0].place, widget.children[0].resource
        return made_at(widget, made_by)

    def _blank(self, tag: str, bases: list[str]) -> Widget:
        names = [*bases, tag]
        view = next(filter(None, map(view_class, names)), None) or guess_view_class(names[0])
        return make_widget(tag, view, {}, self._reader.resources)
