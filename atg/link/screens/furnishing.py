"""Adding to an inflated layout what code puts into it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from atg.catalog import view_class
from atg.catalog.widgets import ALSO_CLASS
from atg.inflate.views import hidden
from atg.link.code import ANYWHERE, Context, Site
from atg.link.screens.compose import Composer
from atg.link.screens.draft import Draft, by_name, container, label, made_at, with_role
from atg.link.screens.entries import varying
from atg.link.screens.labels import SLOTS, Labels
from atg.link.screens.lists import ADAPTER_SETTERS, Adapter, Lists, fixed_rows
from atg.link.screens.menus import Menus
from atg.link.screens.navigation import Navigation
from atg.link.screens.overlays import Overlays
from atg.link.screens.reading import Reader, Scope, argument_of, is_self, names, setter_name
from atg.link.screens.roster import Roster
from atg.link.screens.views import Views
from atg.model import HOLE, Role, ScreenKind, Widget

MAX_NESTING = 5  # of lists and custom views within one another
MAX_NESTED = 150  # on one screen, those that are within another

_CLASS_CALL = re.compile(rb"([A-Z](?<!\w.)\w++)\(")
_LEAVES = (Role.TEXT, Role.IMAGE, Role.FIELD)  # what their code makes is shown elsewhere
_ADDS_VIEW = names("addView addHeaderView addFooterView")


class Furnisher:
    def __init__(self, reader: Reader, roster: Roster, overlays: Overlays) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self._overlays = overlays
        self.lists = Lists(reader, roster)
        self._open: list[Site] = []
        self.views = Views(reader, roster, overlays)
        self.labels = Labels(reader)
        self.menus = Menus(reader, self.views.inflater, self.labels)
        self.navigation = Navigation(reader, self.views, self.menus)
        self.composer = Composer(reader)
        self._view_calls = cache(self._find_view_calls)

    def furnish(self, draft: Draft, root: Widget, scope: Scope, context: Context) -> None:
        """Read the scope's code, and that of each custom view, for what it does to this tree."""
        if root.children or root.role not in _LEAVES:
            self._add_made_views(root, scope, context.this)
        self._furnish_custom_views(draft, root)
        self._furnish_with(draft, root, scope, context)

    def _furnish_with(self, draft: Draft, root: Widget, scope: Scope, context: Context) -> None:
        draft.classes += [part for part in scope if part.kind and part not in draft.classes]
        is_view = context.this is not None and context.this is self.views.class_of(root)
        self.labels.apply(root, scope, context, is_view)
        adapters = self._add_rows(draft, root, scope, context)
        self.navigation.add_tabs(root, tuple(dict.fromkeys((*scope, *adapters))))
        self.navigation.add_items(root, scope)
        setting = self._reader.calls(scope, ["setContent"])
        if context.this and not setting and (content := self._roster.content_of(context.this)):
            self.composer.fill(draft, root, content, context)
        for call in setting:
            if self.views.belongs(call, scope, context.this) and not self._overlays.claims(call):
                hosts = self._targets(root, self._code.receiver_of(call), context)
                self.composer.fill(draft, (hosts or [root])[0], call.arg(-1), context)

    def _furnish_custom_views(self, draft: Draft, root: Widget) -> None:
        for widget in list(root.walk())[::-1]:
            is_part_of_setting = (
                widget.parent and widget.parent.declared == widget.declared and widget.key
            )
            is_done = "view_class" in widget.attributes or is_part_of_setting
            cls = None if is_done else self.views.class_of(widget)
            if cls and self._may_enter(draft, cls):
                widget.attributes["view_class"] = cls.qualified
                self._open.append(cls)
                self.furnish(draft, widget, self._roster.lineage(cls), Context(this=cls))
                self._open.pop()

    def _may_enter(self, draft: Draft, cls: Site | None) -> bool:
        if cls in self._open or len(self._open) >= MAX_NESTING:
            return False
        # Views that each make several others multiply at every level.
        draft.nested += bool(self._open)
        return not self._open or draft.nested <= MAX_NESTED

    def _targets(self, root: Widget, view: Site | None, context: Context) -> list[Widget]:
        if view is None:
            return []
        widgets = by_name(root)
        return [w for name in self._reader.view_names(view, context) for w in widgets.get(name, ())]

    def _add_made_views(self, root: Widget, scope: Scope, this: Site | None) -> None:
        adding = tuple(part for part in scope if self._reader.calls((part,), _ADDS_VIEW))
        for call, widgets in self._made_views(adding, this):
            holders = (value.site.passed_to for value in self._code.flow(call).holders)
            added = next((use for use in holders if use and use.name in _ADDS_VIEW), None)
            receiver = self._code.receiver_of(added) if added else None
            parents = self._targets(root, receiver, ANYWHERE)
            (parents or [root])[0].add(
                *widgets if parents or is_self(receiver) else map(hidden, widgets)
            )

    def _made_views(self, scope: Scope, this: Site | None) -> Iterator[tuple[Site, list[Widget]]]:
        for part in scope:
            for call in self._view_calls(part):
                is_claimed = bool(part.kind) and self._overlays.claims(call)
                is_mine = self.views.belongs(call, scope, this) and not is_claimed
                if is_mine and (widgets := self.made(call)):
                    yield call, widgets

    def _find_view_calls(self, part: Site) -> list[Site]:
        written = map(bytes.decode, _CLASS_CALL.findall(self._reader.content(part)))
        words = [w for w in dict.fromkeys(written) if view_class(w) or self._roster.may_draw(w)]
        return self._reader.calls((part,), words)

    def made(self, call: Site) -> list[Widget]:
        """The views that a construction makes: one, or one for each thing that it is run for."""
        first = self.views.constructed(call)
        if first is None:
            return []
        setters = {setter_name(use): argument_of(use) for use in self._code.calls_on(call)}
        slots = {SLOTS[name]: given for name, given in setters.items() if name in SLOTS}
        slot = next((name for name in ("text", "description", "hint") if name in slots), "text")
        others = [setters.get("setId"), slots.get("icon")]
        widgets = []
        for entry in varying(self._reader, slots.get(slot), others):
            widget = self.views.constructed(call) or first
            label(widget, slot, entry.texts or [HOLE])
            widget.key, widget.icon = entry.key, entry.icon
            widget.id = entry.key if "setId" in setters else None
            widget.place, widget.attributes["call"] = call.place, call.name
            widgets.append(widget)
        for use in [] if widgets else self._reader.named(setters.get("setId"), "id")[:1]:
            first.id, first.id_package = use.name, use.package
        if len(widgets) > 1:
            for position, widget in enumerate(widgets):
                widget.position = position
        return widgets or [first]

    def _add_rows(self, draft: Draft, root: Widget, scope: Scope, context: Context) -> list[Site]:
        """Gives the adapters' classes."""
        placed: list[Adapter] = []
        for setter in self._reader.setters(scope, ADAPTER_SETTERS):
            if not self.views.belongs(setter, scope, context.this):
                continue
            targets = self._targets(root, self._reader.receiver(setter), context)
            if not targets and scope[0].kind and self._overlays.claims(setter):
                continue
            for adapter in self.lists.adapters(argument_of(setter), context):
                if adapter not in placed and not (
                    adapter.cls and _has(placed, adapter.cls, targets)
                ):
                    self.add_adapter(draft, (targets or [_spare_list(root)])[0], adapter)
                    placed.append(adapter)
        classes = [cls for adapter in placed for cls in self.lists.scope(adapter)]
        if context.this in scope and context.this and not self._roster.lists_rows(context.this):
            for cls in self._roster.helpers(context.this):
                if cls not in classes and self._is_adapter(cls) and _possible_lists(root):
                    self.add_adapter(draft, _spare_list(root), Adapter(cls))
                    classes += self.lists.scope(Adapter(cls))
        return classes

    def _is_adapter(self, cls: Site) -> bool:
        return "Adapter" in cls.name and self._roster.lists_rows(cls)

    def add_adapter(self, draft: Draft, widget: Widget, adapter: Adapter) -> None:
        if not self._may_enter(draft, adapter.cls):
            return
        scope = self.lists.scope(adapter)
        self._open += scope[:1]
        rows = list(self._rows(draft, adapter, scope, widget.role))
        del self._open[len(self._open) - len(scope[:1]) :]
        if not rows:
            return
        entries = [] if widget.role is Role.PAGER else self.lists.entries(adapter, scope)
        if self._reader.setters(scope, ["setContentDescription"]):
            for row in (row for row in rows if not row.children):
                row.description = row.description or HOLE
        main = max(rows, key=lambda row: sum(HOLE in (w.text, w.description) for w in row.walk()))
        if entries:
            rows = [*fixed_rows(main, entries), *(row for row in rows if row is not main)]
        is_first = "adapter" not in widget.attributes
        widget.attributes.setdefault("adapter", adapter.cls.qualified if adapter.cls else "")
        if widget.role in (Role.DROPDOWN, Role.FIELD):
            texts = [text for entry in entries for text in entry.texts[:1]]
            label((widget.children or [widget])[0], "text", [HOLE, *texts])
            choices = Widget("android.widget.ListView", Role.LIST, key=widget.id).add(*rows)
            add_choices(draft, widget, choices)
            return
        if is_first:
            widget.children[:] = [child for child in widget.children if not child.repeats]
        widget.add(*rows)

    def _rows(self, draft: Draft, adapter: Adapter, scope: Scope, holder: Role) -> Iterator[Widget]:
        uses = self.lists.row_layouts(adapter, scope, holder is Role.DROPDOWN)
        own = [use for use in uses if not self._overlays.near(use.site)]
        named = dict.fromkeys((use.name, use.package) for use in own or uses)
        rows = [row for name in named if (row := self.views.inflater.row(*name))]
        present = {widget.resource for row in rows for widget in row.walk()}
        made = (self.views.of_class(cls, cls) for cls in self.lists.row_views(adapter))
        rows += [row for row in made if row.resource is None or row.resource not in present]
        if not rows and holder is not Role.PAGER:
            rows = list(filter(None, [self.views.inflater.row("", "android")]))
            rows[0].is_open = True  # only a stand-in for rows that could not be read
        for row in rows:
            row.repeats, row.role = True, Role.ROW if row.role is Role.CONTAINER else row.role
            self._furnish_custom_views(draft, row)
            self._furnish_with(draft, row, scope, Context(this=adapter.cls))
            if adapter.cls:
                row.attributes["adapter"] = adapter.cls.qualified
            origin = adapter.made.site if adapter.made else adapter.cls
            yield made_at(row, origin) if origin else row


def add_choices(draft: Draft, opener: Widget, choices: Widget) -> None:
    """The list that drops down from a spinner."""
    tree = container().add(choices)
    draft.add_popup(f"choices:{opener.id or ''}", ScreenKind.MENU, tree, opener.walk())


def _has(placed: list[Adapter], cls: Site, targets: list[Widget]) -> bool:
    is_filled = not targets or targets[0].attributes.get("adapter") == cls.qualified
    return is_filled and any(adapter.cls is cls for adapter in placed)


def _possible_lists(root: Widget) -> list[Widget]:
    unknown = (w for w in root.walk() if w.is_open and w.attributes.get(ALSO_CLASS) == "*")
    lists = with_role(root, Role.LIST) or with_role(root, Role.DROPDOWN, Role.PAGER)
    return lists or [widget for widget in unknown if "." in (widget.declared or "")]


def _spare_list(root: Widget) -> Widget:
    """The list that an adapter is for, where the code does not say."""
    lists = _possible_lists(root)
    if not lists:
        lists = [Widget("android.widget.ListView", Role.LIST, id="list", id_package="android")]
        root.add(*lists)
    return next((widget for widget in lists if "adapter" not in widget.attributes), lists[0])
