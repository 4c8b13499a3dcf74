"""Menu resources, and the widgets that each kind of host makes of their items."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from atg.catalog import template, view_class
from atg.catalog.widgets import ALSO_CLASS
from atg.inflate.views import hidden
from atg.model import HOLE, Place, Role, Widget
from atg.source.files import Element, attributes_of, line_of
from atg.source.resources import Resources, name_in, reference

_TOOLBAR_SLOTS = 3  # on an upright phone, the overflow button included
_CATEGORY_ORDER = {"container": 4, "system": 5, "secondary": 3, "alternative": 2}


class MenuItem(Struct, eq=False):
    title: str = HOLE
    id: str | None = None
    id_package: str | None = None
    icon: str | None = None
    show_as_action: str = "never"
    is_visible: bool = True
    other_labels: tuple[str, ...] = ()
    group: int = 0  # items of one <group> share a number
    attributes: dict[str, str] = {}
    resource: str | None = None
    place: Place | None = None
    action_view: Widget | None = None  # its actionLayout or actionViewClass
    submenu: list[MenuItem] = []


def read_menu(resources: Resources, name: str) -> list[MenuItem]:
    """The items in the order shown. Those that only another configuration has are hidden."""
    items: list[MenuItem] = []
    for number, (file, root) in enumerate(resources.documents("menu", name)):
        known = {item.id or item.title for item in items}
        for item in _items(root, resources, file, f"menu/{name}"):
            if (item.id or item.title) not in known:
                item.is_visible &= number == 0
                items.append(item)
    return items


def action_bar(items: Sequence[MenuItem]) -> Widget:
    """The buttons at the end of a toolbar, with "More options" if some item may need it."""
    bar = Widget("androidx.appcompat.widget.LinearLayoutCompat")
    bar.attributes[ALSO_CLASS] = (
        "android.support.v7.widget.LinearLayoutCompat|android.widget.LinearLayout"
    )
    fitting = _fitting(items)
    for item in items:
        if _wants(item, "always") or _wants(item, "ifRoom"):
            position = fitting.index(item) if item in fitting else None
            bar.add(_mark(_action_button(item), item, position))
        if item.action_view is not None and _wants(item, "collapseActionView"):
            bar.add(_mark(item.action_view, item, None))
    if any(not _wants(item, "always") for item in items):
        bar.add(template("overflow"))
    return bar


def overflow_popup(items: Sequence[MenuItem]) -> Widget:
    """What "More options" opens. Items that probably fit in the toolbar are hidden rows."""
    fitting = _fitting(items)
    rows = [item for item in items if not _wants(item, "always")]
    return _popup(rows, [item for item in rows if item.is_visible and item not in fitting])


def popup(items: Sequence[MenuItem]) -> Widget:
    """A popup menu, context menu or submenu: every item is a row."""
    return _popup(items, [item for item in items if item.is_visible])


def drawer(items: Sequence[MenuItem], header: Widget | None = None) -> Widget:
    """The list inside a NavigationView."""
    rows = template("drawer")
    if header is not None:
        rows.add(template("drawer_header").add(header))
    shown = [entry for item in items for entry in item.submenu or [item] if entry.is_visible]
    for previous, item in zip([None, *items], items, strict=False):
        if previous is not None and (item.submenu or item.group != previous.group):
            rows.add(Widget("android.widget.FrameLayout"))  # the divider
        if item.submenu:
            heading = Widget("android.widget.TextView", Role.TEXT, text=item.title)
            heading.place, heading.resource = item.place, item.resource
            rows.add(heading)
        for entry in item.submenu or [item]:
            row = _row("drawer_row", entry, shown)
            row.id, row.id_package = entry.id, entry.id_package
            rows.add(row.add(entry.action_view) if entry.action_view else row)
    return rows


def bottom_bar(items: Sequence[MenuItem]) -> Widget:
    """The row of tabs inside a BottomNavigationView."""
    bar = Widget("android.view.ViewGroup")
    shown = [item for item in items if item.is_visible]
    for item in items:
        tab = _row("bottom_item", item, shown)
        tab.id, tab.id_package, tab.description = item.id, item.id_package, _description(item)
        bar.add(tab)
    return bar


def tabs(titles: Sequence[str]) -> Widget:
    """The strip inside a TabLayout."""
    return tab_strip([MenuItem(title) for title in titles])


def tab_strip(items: Sequence[MenuItem]) -> Widget:
    strip = Widget("android.widget.LinearLayout")
    for item in items:
        tab = _row("tab", item, items)
        tab.id, tab.description = item.id, _description(item)
        strip.add(tab)
    return strip


def choices(texts: Sequence[str]) -> Widget:
    """The list of a spinner, a list preference or a dialog's items."""
    rows = template("choices")
    rows.children.clear()
    for position, text in enumerate(texts):
        row = template("choices").children[0]
        row.text, row.position = text, position
        rows.add(row)
    return rows


def _items(menu: Element, resources: Resources, file: str, resource: str) -> list[MenuItem]:
    items = [
        MenuItem(
            title=resources.text(given.get("title")) or HOLE,
            id=name_in(given.get("id")),
            id_package=(reference(given.get("id")) or (None,))[0],
            icon=name_in(given.get("icon")),
            show_as_action=given.get("showAsAction", "never"),
            is_visible=given.get("visible") != "false",
            other_labels=tuple(filter(None, map(resources.text, _extra_labels(given)))),
            group=group,
            attributes=given,
            resource=resource,
            place=Place(file, line_of(element)),
            action_view=_action_view(given),
            submenu=[
                i
                for sub in element.iterfind("menu")
                for i in _items(sub, resources, file, resource)
            ],
        )
        for group, element, given in _entries(menu)
    ]
    return sorted(items, key=_order)


def _entries(menu: Element) -> Iterator[tuple[int, Element, dict[str, str]]]:
    for number, child in enumerate(menu, 1):
        if child.tag == "item":
            yield 0, child, attributes_of(child)
        shared = attributes_of(child)
        group = number if shared.pop("id", None) else 0
        yield from ((group, item, shared | attributes_of(item)) for item in child.iterfind("item"))


def _extra_labels(given: dict[str, str]) -> list[str | None]:
    return [given.get("contentDescription"), given.get("titleCondensed")]


def _order(item: MenuItem) -> tuple[int, int]:
    order = item.attributes.get("orderInCategory", "")
    category = _CATEGORY_ORDER.get(item.attributes.get("menuCategory", ""), 1)
    return category, int(order) if order.isdecimal() else 0


def _action_view(given: dict[str, str]) -> Widget | None:
    declared = given.get("actionViewClass", "")
    view = view_class("SearchView" if declared.endswith("SearchView") else declared)
    if view is None:
        return None
    widget = Widget(view.reports, view.role, declared, attributes={ALSO_CLASS: "|".join(view.also)})
    return widget.add(template(view.inner)) if view.inner else widget


def _wants(item: MenuItem, flag: str) -> bool:
    return flag in item.show_as_action


def _fitting(items: Sequence[MenuItem]) -> list[MenuItem]:
    visible = [item for item in items if item.is_visible]
    always = [item for item in visible if _wants(item, "always")]
    if_room = [item for item in visible if _wants(item, "ifRoom") and item not in always]
    needs_overflow = len(always + if_room) < len(visible) or len(visible) > _TOOLBAR_SLOTS
    room = max(0, _TOOLBAR_SLOTS - needs_overflow - len(always))
    return [item for item in visible if item in always or item in if_room[:room]]


def _action_button(item: MenuItem) -> Widget:
    if item.action_view is not None and not _wants(item, "collapseActionView"):
        button = item.action_view
        button.id, button.id_package = item.id or button.id, item.id_package
        return button
    shows_title = item.icon is None or _wants(item, "withText")
    return Widget(
        "android.widget.TextView",
        Role.MENU_ITEM,
        id=item.id,
        id_package=item.id_package,
        text=item.title if shows_title else None,
        description=_description(item),
        other_labels=item.other_labels,
        attributes={ALSO_CLASS: "android.widget.Button"},
    )


def _description(item: MenuItem) -> str:
    has_own = "contentDescription" in item.attributes and item.other_labels
    return item.other_labels[0] if has_own else item.title


def _popup(items: Sequence[MenuItem], shown: Sequence[MenuItem]) -> Widget:
    rows = Widget("android.widget.ListView", Role.LIST)
    rows.add(*(_row("popup_row", item, shown) for item in items))
    return Widget("android.widget.FrameLayout").add(Widget("android.widget.FrameLayout").add(rows))


def _row(name: str, item: MenuItem, shown: Sequence[MenuItem]) -> Widget:
    row = template(name)
    for widget in row.walk():
        if widget.text is not None:
            widget.text, widget.other_labels = item.title, item.other_labels
    return _mark(row, item, shown.index(item) if item in shown else None)


def _mark(top: Widget, item: MenuItem, position: int | None) -> Widget:
    """Make each part of a row lead back to its item, whichever of them a test taps."""
    for widget in top.walk():
        if widget.place is None:
            widget.key, widget.position, widget.icon = item.id, position, widget.icon or item.icon
            widget.place, widget.resource = item.place, item.resource
            kept = ("onClick", "checkable", "checkableBehavior", "call")
            widget.attributes |= {
                key: item.attributes[key] for key in kept if key in item.attributes
            }
            widget.attributes["title"] = item.title
    top.key = item.id
    if position is None:
        hidden(top)
    return top
