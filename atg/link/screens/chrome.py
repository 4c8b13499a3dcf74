"""What surrounds a screen's content: its toolbar, menus and drawer."""

from __future__ import annotations

import re
from functools import lru_cache

from atg.catalog import template
from atg.inflate import MenuItem, menus
from atg.inflate.views import hidden
from atg.link.code import Context, Site
from atg.link.screens.draft import Draft, detach, label, made_at, prepend, with_role
from atg.link.screens.furnishing import Furnisher
from atg.link.screens.menus import Host, add_actions, add_submenus
from atg.link.screens.reading import Reader, Scope, argument_of, known
from atg.model import HOLE, Role, ScreenKind, Widget
from atg.source.resources import name_in

LENT = "lent"  # marks the toolbar in which a fragment keeps its items for its activity's

_HAS_UP = re.compile(
    rb"AsUpEnabled\((?!false)|avigationIcon|setNavigationOnClickListener|WithNavController"
    rb"|android\.R\.id\.home|avigateUp"
)
_SIDES = re.compile("start|left|end|right")


class Chrome:
    def __init__(self, reader: Reader, furnisher: Furnisher) -> None:
        self._reader = reader
        self._furnisher = furnisher
        self._menus = furnisher.menus
        self._manifest = reader.project.manifest

    def add(self, draft: Draft, cls: Site, scope: Scope) -> None:
        fillers = self._fillers(cls, scope)
        items = {
            host: self._menus.items(sites, scope, Context(this=cls))
            for host, sites in fillers.items()
        }
        panes = _take_drawers(draft.tree)
        toolbar = self._toolbar(draft, is_needed=bool(panes or items.get(Host.OPTIONS)))
        buttons = []
        if toolbar:
            self._add_options(draft, toolbar, items.get(Host.OPTIONS, []))
            self._add_up(draft, toolbar, scope)
            buttons = [self._drawer_button(toolbar, scope)] if panes else []
        for number, pane in enumerate(panes):
            self._name_fragments(pane, scope)
            draft.add_popup("drawer", ScreenKind.DRAWER, pane, buttons * (number == 0))
        if listed := items.get(Host.CONTEXT):
            popup = draft.add_popup(Host.CONTEXT, ScreenKind.MENU, menus.popup(listed))
            add_submenus(popup, [popup.tree], listed)
            if self._reader.sites(scope, ["setHeaderTitle"]):
                # The header has the items' id, so it shifts their positions.
                header = Widget("android.widget.TextView", Role.TEXT, id="title", text=HOLE)
                header.id_package, header.parent = "android", popup.tree
                popup.tree.children.insert(0, header)
        if listed := items.get(Host.ACTION_MODE):
            popup = draft.add_popup(Host.ACTION_MODE, ScreenKind.MENU, template("action_mode"))
            add_actions(popup, popup.tree, listed)

    def _name_fragments(self, pane: Widget, scope: Scope) -> None:
        """A fragment that code puts into a drawer is the drawer's, like one that XML names."""
        code = self._reader.code
        frames = {widget.id: widget for widget in pane.walk() if widget.id and not widget.children}
        for use in self._reader.sites(scope, list(frames)):
            call = use.passed_to
            given = call.arg(1) if call and call.name in ("add", "replace") else None
            for cls in filter(None, (code.class_of(value.site) for value in code.values(given))):
                frames[use.name].attributes.setdefault("fragment", cls.qualified)

    def _fillers(self, cls: Site, scope: Scope) -> dict[Host, list[Site]]:
        """The sites that fill each of the screen's menus, those of base classes first."""
        furnisher = self._furnisher
        has_navigation = any(b"Navigation" in self._reader.content(part) for part in scope)
        found: dict[Host, list[Site]] = {}
        for site in dict.fromkeys(self._menus.fillers(scope)):
            host = self._menus.host_of(site)
            is_elsewhere = host is Host.OPTIONS and (
                not furnisher.views.belongs(site, scope, cls)
                or (has_navigation and furnisher.navigation.is_filled_by(site))
            )
            if host is not Host.POPUP and not is_elsewhere:
                found.setdefault(host, []).append(site)
        return found

    def _toolbar(self, draft: Draft, is_needed: bool) -> Widget | None:
        """The layout's toolbar, or else the one that the theme or the hosting activity gives."""
        if own := with_role(draft.tree, Role.TOOLBAR):
            return next((bar for bar in own if "visibility" not in bar.attributes), own[0])
        bar = template("action_bar")
        if activity := self._manifest.activities.get(draft.screen.name):
            theme = activity.theme or self._manifest.application.get("theme")
            has_bar = self._reader.resources.has_action_bar(theme)
            if not has_bar and not is_needed:
                return None
            frame = next(w for w in draft.tree.walk() if w.id == "action_bar_root")
            prepend(frame, bar if has_bar else hidden(bar))
            title = self._reader.resources.text(
                activity.label or self._manifest.application.get("label")
            )
            bar.children[0].add(Widget("android.widget.TextView", Role.TEXT, text=title))
        elif is_needed:
            bar.attributes[LENT] = "true"
            draft.tree.add(hidden(bar))
        else:
            return None
        return bar.children[0]

    def _add_options(self, draft: Draft, toolbar: Widget, items: list[MenuItem]) -> None:
        inflater = self._furnisher.views.inflater
        for bar in with_role(draft.tree, Role.TOOLBAR):
            declared = inflater.menu(name_in(bar.attributes.get("menu")) or "")
            if declared:
                detach(bar.children[-1])  # made again below, together with its overflow menu
            ids = {item.id for item in declared}
            added = [item for item in items if item.id not in ids] if bar is toolbar else []
            if declared or added:
                add_actions(draft, bar, declared + added)

    def _add_up(self, draft: Draft, toolbar: Widget, scope: Scope) -> None:
        activity = self._manifest.activities.get(draft.screen.name)
        has_up = any(_has_up(self._reader.content(part)) for part in scope)
        buttons = with_role(toolbar, Role.UP)
        if not buttons and (has_up or (activity and activity.parent)):
            buttons = [template("up")]
            prepend(toolbar, buttons[0])
        for setter in self._reader.setters(scope, ["setNavigationContentDescription"]):
            for button in buttons:
                label(button, "description", known(self._reader.texts(argument_of(setter))))

    def _drawer_button(self, toolbar: Widget, scope: Scope) -> Widget:
        button = template("drawer_button")
        for up in with_role(toolbar, Role.UP):
            button.other_labels += tuple(filter(None, [up.description]))
            detach(up)
        for toggle in self._reader.calls(scope, ["ActionBarDrawerToggle"])[:1]:
            if texts := known(text for arg in toggle.args[-2:] for text in self._reader.texts(arg)):
                button.other_labels += (*texts[1:], button.description or "")
                button.description = texts[0]
            made_at(button, toggle)
        prepend(toolbar, button)
        return button


@lru_cache(maxsize=256)
def _has_up(content: bytes) -> bool:
    return bool(_HAS_UP.search(content))


def _take_drawers(tree: Widget) -> list[Widget]:
    layouts = [widget for widget in tree.walk() if widget.cls.endswith("DrawerLayout")]
    panes = [
        child
        for layout in layouts
        for child in layout.children[1:]
        if _SIDES.search(child.attributes.get("layout_gravity", ""))
    ]
    return [detach(pane) for pane in panes]
