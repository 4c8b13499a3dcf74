"""The menus that code fills, and where each one shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from atg.inflate import Inflater, MenuItem, menus
from atg.link.code import ANYWHERE, Context, Site, Value
from atg.link.screens.draft import Draft
from atg.link.screens.entries import varying
from atg.link.screens.labels import Labels
from atg.link.screens.reading import Reader, Scope, argument_of, known, plain, setter_name
from atg.model import HOLE, ScreenKind, Widget
from atg.source.facts import Method, simple_name

_MENU = re.compile(r"(?i)\w*menu")
_MAX_DEPTH = 4


class Host(StrEnum):
    OPTIONS = "options"
    CONTEXT = "context"
    ACTION_MODE = "actions"
    POPUP = "popup"


class Menus:
    def __init__(self, reader: Reader, inflater: Inflater, labels: Labels) -> None:
        self._reader = reader
        self._code = reader.code
        self._inflater = inflater
        self._labels = labels

    def fillers(self, scope: Scope) -> list[Site]:
        """Where the scope names a menu resource or adds an item, in order."""
        found = []
        for part in scope:
            sites = [use.site for use in self._reader.uses((part,), "menu")]
            if b"enu" in self._reader.content(part):
                sites += filter(self._adds_item, self._reader.calls((part,), ["add", "addSubMenu"]))
            found += sorted(sites, key=lambda site: site.node.line)
        return found

    def _adds_item(self, call: Site) -> bool:
        receiver = self._code.receiver_of(call)
        if receiver is None or len(call.args) not in (1, 4):
            return False
        if len(call.args) == 4 and _MENU.fullmatch(receiver.name):
            return True
        written = self._code.type_of(receiver)
        if written is None:
            return bool(_MENU.fullmatch(receiver.name))
        return simple_name(written) in ("Menu", "SubMenu", "ContextMenu", "MenuBuilder")

    def host_of(self, filler: Site) -> Host:
        methods = [site for site in filler.lineage() if isinstance(site.node, Method)]
        for method in methods:
            written = " ".join(getattr(p.node, "type", None) or "" for p in method.parts("params"))
            if "ContextMenu" in method.name + written:
                return Host.CONTEXT
            if "ActionMode" in method.name + written:
                return Host.ACTION_MODE
            if self._reader.sites((method,), ["PopupMenu"]) or "opup" in method.name + written:
                return Host.POPUP
        call = filler.passed_to
        return Host.POPUP if call and "popup" in call.name.lower() else Host.OPTIONS

    def items(
        self, fillers: Sequence[Site], scope: Scope, context: Context = ANYWHERE
    ) -> list[MenuItem]:
        """What these sites put into a menu, with the titles that the scope's code gives later."""
        items: list[MenuItem] = []
        added: dict[Site, MenuItem] = {}
        named = (site.name for site in fillers if not site.args)
        unread = dict.fromkeys(named)
        for filler in fillers:
            if filler.args:
                made = list(self._added(filler))
                parents = (added.get(v.site) for v in self._code.values(filler.receiver))
                parent = next(filter(None, parents), None)
                (parent.submenu if parent else items).extend(made)
                added |= dict(zip([filler], made, strict=False))
            elif filler.name in unread:
                del unread[filler.name]
                items += self._inflater.menu(filler.name)
        by_id = {plain(item.id): item for item in flattened(items) if item.id}
        for views, slot, values in self._labels.settings(scope, context) if by_id else ():
            for item in (by_id[name] for name in views if name in by_id and slot == "text"):
                others = (text for text in (*item.other_labels, *values) if text != item.title)
                item.other_labels = tuple(dict.fromkeys(others))
                if item.title == HOLE:
                    item.title = next(iter(known(values)), HOLE)
        return items

    def _added(self, call: Site) -> Iterator[MenuItem]:
        setters = {setter_name(use): argument_of(use) for use in self._code.calls_on(call)}
        identifier = call.arg(1)
        entries = varying(self._reader, call.arg(-1), [identifier, setters.get("setIcon")])
        shown = setters.get("setShowAsAction") or setters.get("setShowAsActionFlags")
        flags = " ".join(site.name for site in shown.walk()) if shown else ""
        for entry in entries:
            item = entry.as_item(call)
            if identifier and identifier.name.isupper() and identifier.name != "NONE":
                item.id = item.id or identifier.name
            elif identifier and (number := Value(identifier).constant):
                item.id = item.id or str(number)
            if "ALWAYS" in flags or "IF_ROOM" in flags:
                item.show_as_action = "always" if "ALWAYS" in flags else "ifRoom"
            yield item


def flattened(items: Sequence[MenuItem]) -> list[MenuItem]:
    found = list(items)
    for item in found:
        found += item.submenu
    return found


def add_actions(draft: Draft, toolbar: Widget, items: Sequence[MenuItem]) -> None:
    """Put the items into a toolbar, and those that may not fit into its overflow menu."""
    bar = menus.action_bar(items)
    toolbar.add(bar)
    shown = [bar]
    if openers := [widget for widget in bar.children if widget.role == "overflow"]:
        popup = menus.overflow_popup(items)
        shown.append(draft.add_popup("options", ScreenKind.MENU, popup, openers).tree)
    add_submenus(draft, shown, items)


def add_submenus(
    draft: Draft, trees: Sequence[Widget], items: Sequence[MenuItem], depth: int = 0
) -> None:
    for item in items:
        if item.submenu and depth < _MAX_DEPTH:
            widgets = (widget for tree in trees for widget in tree.walk())
            openers = [w for w in widgets if w.place == item.place and w.key == item.id]
            tree = menus.popup(item.submenu)
            popup = draft.add_popup(f"submenu:{item.id or ''}", ScreenKind.MENU, tree, openers)
            popup.title = next(iter(known([item.title])), None)
            add_submenus(draft, [tree], item.submenu, depth + 1)
