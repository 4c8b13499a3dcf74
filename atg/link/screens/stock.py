"""The popups that the framework opens by itself: a spinner's list and a setting's dialog."""

from __future__ import annotations

from atg.catalog import part, template
from atg.inflate import Inflater, menus
from atg.link.screens.draft import Draft, detach, keep_open, with_role
from atg.link.screens.furnishing import add_choices
from atg.link.screens.reading import Reader, known
from atg.model import HOLE, Role, ScreenKind, Widget
from atg.source.resources import name_in


def add_stock_popups(draft: Draft, reader: Reader, inflater: Inflater) -> None:
    for widget in with_role(draft.tree, Role.DROPDOWN, Role.PREFERENCE):
        entries = reader.resources.array(name_in(widget.attributes.get("entries")) or "")
        if widget.role is Role.DROPDOWN:
            if entries and "adapter" not in widget.attributes:
                add_choices(draft, widget, _declared_with(menus.choices(entries), widget))
        elif widget.children and (content := _setting_content(widget, entries, inflater)):
            _add_setting_dialog(draft, widget, content)


def _setting_content(row: Widget, entries: tuple[str, ...], inflater: Inflater) -> Widget | None:
    tag = row.declared or ""
    if layout := inflater.layout(name_in(row.attributes.get("dialogLayout")) or ""):
        return layout
    if "EditText" in tag:
        field = template("preference_field")
        field.attributes["title"] = row.attributes.get("title", HOLE)
        field.is_password = "password" in row.attributes
        return field
    if entries:
        return menus.choices(entries)
    if "ListPreference" in tag:
        choices = template("choices")
        choices.children[0].repeats = True
        return choices
    return None


def _add_setting_dialog(draft: Draft, row: Widget, content: Widget) -> None:
    tree = template("alert_dialog")
    title = row.attributes.get("dialogTitle") or row.attributes.get("title", HOLE)
    part(tree, "alertTitle").text = title
    part(tree, "button1").text, part(tree, "button2").text = "OK", "Cancel"
    part(tree, "custom").add(content)
    if "MultiSelect" in (row.declared or ""):
        keep_open(content)
    detach(part(tree, "button3"))
    detach(part(tree, "message"))
    name = f"setting:{row.key or ''}"
    popup = draft.add_popup(name, ScreenKind.DIALOG, _declared_with(tree, row), row.walk())
    popup.title = next(iter(known([title])), None)


def _declared_with(tree: Widget, opener: Widget) -> Widget:
    for widget in tree.walk():
        if widget.place is None:
            widget.place, widget.resource = opener.place, opener.resource
            widget.key = opener.key or opener.id
    return tree
