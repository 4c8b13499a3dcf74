"""A saved screen, and what its shape says: which part is a dialog, a menu, a row or a title."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from atg.catalog import widget_for
from atg.model import Role, ScreenKind, Widget
from intention.locators import InvalidLocator, match
from intention.model import Locator

from .bounds import Box

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")

_DIALOG_TITLES = ("alertTitle", "md_text_title", "md_title", "message", "permission_message")
_DIALOG_PARTS = {*_DIALOG_TITLES[:3], "parentPanel", "buttonPanel", "md_root", "grant_dialog"}
_DIALOG_PARTS |= {"design_bottom_sheet", "select_dialog_listview"}
_TAB_CLASSES = ("ActionBar$Tab", "ActionBar.Tab")


@dataclass(eq=False)
class Shot:
    path: Path
    tree: Widget
    activity: str | None = None

    @property
    def picture(self) -> Path | None:
        """The file of the same name, or DroidBot's name for it."""
        stems = (self.path.stem, self.path.stem.replace("state_", "screen_", 1))
        paths = (self.path.with_name(stem + end) for stem in stems for end in PICTURE_SUFFIXES)
        return next(filter(Path.is_file, paths), None)

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(widget.id for widget in self.tree.walk() if widget.id)

    @cached_property
    def package(self) -> str | None:
        return next(filter(None, (it.attributes.get("package") for it in self.tree.walk())), None)

    def find(self, locator: Locator) -> list[Widget]:
        with suppress(InvalidLocator):
            return [found.widget for found in match(locator, self.tree, packages=())]
        return []

    def at(self, x: int, y: int) -> Widget | None:
        """The widget that takes a touch: the last drawn of those that can be clicked."""
        boxes = ((it, Box.parse(it.attributes.get("bounds"))) for it in self.tree.walk())
        under = [it for it, b in boxes if b and b.left <= x < b.right and b.top <= y < b.bottom]
        return next(iter([it for it in under if is_clickable(it)][::-1] or under[::-1]), None)

    @cached_property
    def window(self) -> ScreenKind:
        """A popup's dump holds only the popup, and a dialog's only the dialog."""
        if self.ids & _DIALOG_PARTS:
            return ScreenKind.DIALOG
        lists = [it for it in self.tree.walk() if it.cls.endswith("ListView")]
        above = [it for it in lists[0].lineage() if it.parent] if lists else []
        is_bare = bool(above) and all(it.id is None for it in above)
        is_alone = all(len(it.children) == 1 for it in above[1:])
        return ScreenKind.MENU if is_bare and is_alone else ScreenKind.ACTIVITY

    @cached_property
    def drawer(self) -> Widget | None:
        """The pane of an open drawer. A closed one is not in the dump."""
        layouts = (it for it in self.tree.walk() if it.cls.endswith("DrawerLayout"))
        return next((it.children[-1] for it in layouts if len(it.children) > 1), None)

    @cached_property
    def title(self) -> str | None:
        """A dialog's. That of a toolbar is as often the user's data as the screen's name."""
        titles = (it.text for name in _DIALOG_TITLES for it in self.tree.walk() if it.id == name)
        return next(filter(None, titles), None) if self.window is ScreenKind.DIALOG else None

    def interpreted(self, widget: Widget) -> Widget:
        """The widget in a copy of the tree that is marked as a tree from source would be."""
        twin = in_copy(widget)
        in_drawer = set(self.drawer.walk()) if self.drawer else set()
        for own, part in zip(self.tree.walk(), twin.root.walk(), strict=True):
            part.role = _role(part, is_in_menu=self.window is ScreenKind.MENU or own in in_drawer)
            part.repeats = part.role is Role.ROW
            _read_labels(part)
        if twin.role in (Role.BUTTON, Role.IMAGE):
            _mute_distant_texts(twin)
        return twin


def _role(widget: Widget, *, is_in_menu: bool) -> Role:
    if widget.parent and widget.parent.role is Role.LIST:
        if is_in_menu:
            return Role.MENU_ITEM
        return Role.ROW if widget.role in (Role.CONTAINER, Role.TEXT) else widget.role
    if is_in_menu and widget.cls.endswith("CheckedTextView"):
        return Role.TEXT  # the check marks the page that is open
    if widget.cls.endswith(_TAB_CLASSES):
        return Role.TAB
    if widget.attributes.get("checkable") == "true" and widget.role is Role.CONTAINER:
        return Role.TOGGLE  # Compose reports a plain view
    return Role.TOOLBAR if _is_toolbar(widget) else widget.role


def is_clickable(widget: Widget) -> bool:
    return widget.attributes.get("clickable") == "true"


def in_copy(widget: Widget) -> Widget:
    """Its twin in a copy of its whole tree, which may be changed for one step's sake."""
    twins: dict[Widget | None, Widget] = {}
    for part in widget.root.walk():
        twins[part] = replace(part, attributes=dict(part.attributes), children=[], parent=None)
        if part.parent in twins:
            twins[part.parent].add(twins[part])
    return twins[widget]


def _mute_distant_texts(icon: Widget) -> None:
    """A text labels an icon only if the two are on one line."""
    box = Box.parse(icon.attributes.get("bounds"))
    for text in (it for it in icon.root.walk() if it.role is Role.TEXT):
        other = Box.parse(text.attributes.get("bounds"))
        if box and other and not box.within(other).height:
            text.role = Role.CONTAINER


def _is_toolbar(widget: Widget) -> bool:
    name = (widget.id or "").lower()
    return name == "action_bar" or name.endswith("toolbar") or widget.role is Role.TOOLBAR


def _read_labels(widget: Widget) -> None:
    given = widget.attributes
    if widget.role is Role.FIELD:
        # A field's text is what was entered, unless it stands in for the hint.
        if given.get("showing-hint") == "true":
            widget.hint = widget.hint or widget.text
        widget.text = None
    widget.description = widget.description or given.get("tooltip-text") or None
    stock = widget_for(given["resource-id"]) if widget.id else None
    # A short id such as `title` is as likely the app's own.
    if stock and (widget.id_package or "_" in (widget.id or "")):
        given.update({key: it for key, it in stock.attributes.items() if key == "purpose"})
