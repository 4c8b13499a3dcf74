"""Preference files, as the lists of settings that they become."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from atg.catalog import part, template
from atg.inflate.views import hidden, is_masked
from atg.model import HOLE, NESTED_IN, Place, Role, Widget
from atg.source.files import Element, attributes_of, line_of
from atg.source.resources import Resources, name_in

_CONTROLS = {
    "Switch": "preference_switch",
    "CheckBox": "preference_checkbox",
    "SeekBar": "preference_slider",
}
_TWO_STATES = re.compile(r"(?!.*(Edit|List)).*(Switch|CheckBox)Preference(Compat)?")
_INTENT_PARTS = ("action", "data", "targetPackage", "targetClass")


def inflate_preferences(
    resources: Resources, name: str, layout: Callable[[str], Widget | None]
) -> Widget | None:
    """One row for each setting. Those of a nested screen follow it, hidden."""
    documents = resources.documents("xml", name)
    if not documents or "preference" not in documents[0].root.tag.lower():
        return None
    rows = template("preferences")
    rows.resource, rows.place = f"xml/{name}", Place(documents[0].file, line_of(documents[0].root))
    if title := resources.text(attributes_of(documents[0].root).get("title")):
        rows.attributes["title"] = title
    position = 0
    for number, (file, root) in enumerate(documents):
        known = {(row.key, row.attributes["title"]) for row in rows.children}
        for element, is_nested in _settings(root, is_nested=False):
            given = attributes_of(element)
            is_hidden = is_nested or number > 0 or given.get("isPreferenceVisible") == "false"
            row = _row(element, given, resources, layout)
            for widget in row.walk():
                widget.key = resources.text(given.get("key"))
                widget.position = None if is_hidden else position
                if widget.place is None:
                    widget.place, widget.resource = Place(file, line_of(element)), rows.resource
            if is_hidden:
                hidden(row)
            if (row.key, row.attributes["title"]) not in known:
                rows.add(row)
                position += not is_hidden
    return rows


def _settings(group: Element, is_nested: bool) -> Iterator[tuple[Element, bool]]:
    for element in group:
        if element.tag not in ("intent", "extra"):
            yield element, is_nested
            yield from _settings(element, is_nested or _is_screen(element))


def _is_screen(element: Element) -> bool:
    return element.tag.endswith("PreferenceScreen")


def _row(
    element: Element,
    given: dict[str, str],
    resources: Resources,
    layout: Callable[[str], Widget | None],
) -> Widget:
    row = template("preference_row")
    title, summary = part(row, "title"), part(row, "summary")
    title.text = resources.text(given.get("title")) or HOLE
    summaries = [resources.text(given.get(key)) for key in ("summary", "summaryOff", "summaryOn")]
    summary.text, *others = list(filter(None, summaries)) or [HOLE]
    summary.other_labels = (*others, *resources.array(name_in(given.get("entries")) or ""))
    row.add(*(template(name) for word, name in _CONTROLS.items() if word in element.tag))
    custom = (layout(name_in(given.get(key)) or "") for key in ("layout", "widgetLayout"))
    row.add(*filter(None, custom))
    if "Category" in element.tag:
        row.role, title.role = Role.CONTAINER, Role.TEXT
    elif _TWO_STATES.fullmatch(element.tag) and "fragment" not in given and not len(element):
        title.role = Role.TOGGLE
    shared = _shared_attributes(element, given, resources) | {"title": title.text}
    for widget in row.walk():
        widget.declared = widget.declared or element.tag
        widget.icon = widget.icon or name_in(given.get("icon"))
        widget.attributes |= shared
    return row


def _shared_attributes(
    element: Element, given: dict[str, str], resources: Resources
) -> dict[str, str]:
    shared: dict[str, str] = {
        key: given[key] for key in ("fragment", "entries", "dialogLayout") if key in given
    }
    if is_masked(given):
        shared["password"] = "true"
    if key_string := name_in(given.get("key")):
        shared["key_string"] = key_string
    if dialog_title := resources.text(given.get("dialogTitle")):
        shared["dialogTitle"] = dialog_title
    # The root is a PreferenceScreen too, and needs no tap.
    for nested in [it for it in element.iterancestors() if _is_screen(it)][:1]:
        title = resources.text(attributes_of(nested).get("title"))
        if nested.getparent() is not None and title and HOLE not in title:
            shared[NESTED_IN] = title
    for intent in map(attributes_of, element.iterfind("intent")):
        shared |= {key: resources.text(intent[key]) or "" for key in _INTENT_PARTS if key in intent}
    return shared
