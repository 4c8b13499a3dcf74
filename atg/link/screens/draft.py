"""A screen while its tree is put together, and the popups that come with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from atg.link.code import Site, Value
from atg.link.screens.reading import known, plain
from atg.model import HOLE, STAYS_OPEN, Role, Screen, ScreenKind, Widget


class Draft(Struct, eq=False):
    screen: Screen
    tree: Widget
    title: str | None = None
    popups: list[Draft] = []
    openers: list[Widget] = []  # a tap on one of these shows it

    classes: list[Site] = []  # those whose code was read for it
    nested: int = 0  # the lists and custom views that were read within another
    listeners: dict[Widget, Value] = {}  # of widgets that code makes

    def add_popup(
        self, suffix: str, kind: ScreenKind, tree: Widget, openers: Iterable[Widget] = ()
    ) -> Draft:
        """The popup is named after this screen, with a number where that name is taken."""
        name = f"{self.screen.name}#{suffix}"
        if taken := sum(popup.screen.name.partition("~")[0] == name for popup in self.popups):
            name += f"~{taken + 1}"
        place = next(filter(None, (widget.place for widget in tree.walk())), self.screen.place)
        popup = Draft(Screen(name, kind, place), tree, openers=list(openers))
        self.popups.append(popup)
        return popup

    def family(self) -> Iterator[Draft]:
        yield self
        for popup in self.popups:
            yield from popup.family()


def container() -> Widget:
    return Widget("android.widget.FrameLayout")


def keep_open(item: Widget) -> None:
    for widget in item.walk():
        widget.attributes[STAYS_OPEN] = "true"


def detach(widget: Widget) -> Widget:
    if widget.parent is not None:
        widget.parent.children.remove(widget)
    widget.parent = None
    return widget


def prepend(parent: Widget, child: Widget) -> None:
    child.parent = parent
    parent.children.insert(0, child)


def made_at(widget: Widget, call: Site, name: str | None = None) -> Widget:
    """Say of a widget, and of its parts that no resource declares, which call makes it."""
    for inner in widget.walk():
        if inner.place is None:
            inner.place = call.place
            inner.attributes["call"] = name or call.name
    return widget


def by_name(tree: Widget) -> dict[str, list[Widget]]:
    """A tree's widgets under the plain names by which code may know them."""
    found: dict[str, list[Widget]] = {}
    for widget in tree.walk():
        for name in filter(None, (widget.id, widget.attributes.get("own_id"))):
            found.setdefault(plain(name), []).append(widget)
    return found


def with_role(tree: Widget, *roles: Role) -> list[Widget]:
    return [widget for widget in tree.walk() if widget.role in roles]


def label(widget: Widget, slot: str, texts: Sequence[str]) -> None:
    """Give a widget's text, description or hint the values that code sets it to."""
    own: str | None = getattr(widget, slot)
    worded = known(texts)
    if own in (None, HOLE) and worded:
        own = worded[0]
    elif own is None and texts:
        own = HOLE
    setattr(widget, slot, own)
    others = (text for text in (*widget.other_labels, *texts) if text != own)
    widget.other_labels = tuple(dict.fromkeys(others))


def labels_of(widget: Widget) -> list[str]:
    labels = (widget.text, widget.description, widget.hint, *widget.other_labels)
    return [text for text in labels if text]
