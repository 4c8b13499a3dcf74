"""One element of a layout, as the widget that it becomes."""

from __future__ import annotations

import re

from atg.catalog import ViewClass
from atg.catalog.widgets import ALSO_CLASS
from atg.model import HOLE, Role, Widget
from atg.source.resources import Resources, name_in, reference

_ICONS = ("src", "srcCompat", "icon", "fab_icon", "chipIcon", "navigationIcon", "button")
_SIDE_ICONS = re.compile(r"drawable(Start|Left|Top|End|Right)(Compat)?")
_LABEL = re.compile(r"(?i).*(title|label|text|texton|textoff|hint|summary|prompt|description)")
_OWN_LABELS = ("text", "hint", "contentDescription")
_STYLING = ("layout_", "padding", "text", "tools:ignore", "background", "font")


def make_widget(tag: str, view: ViewClass, given: dict[str, str], resources: Resources) -> Widget:
    """The widget alone, without children. `given` holds its attributes, its style's included."""
    identifier = reference(given.get("id"))
    texts = _texts(given.get("text"), resources)
    descriptions = _texts(given.get("contentDescription"), resources)
    shows_text = view.shows_text or bool(texts)
    widget = Widget(
        cls=view.reports,
        role=Role.TEXT if texts and view.role is Role.CONTAINER else view.role,
        declared=tag,
        id=identifier[2] if identifier else None,
        id_package=identifier[0] if identifier else None,
        text=next(iter(texts), HOLE if shows_text else None),
        description=next(iter(descriptions), None),
        hint=resources.text(given.get("hint") or given.get("queryHint")),
        other_labels=(*texts[1:], *descriptions[1:], *_other_labels(given, resources)),
        icon=_icon(given),
        is_password=is_masked(given),
        is_open=view.is_open,
        attributes=_kept(given, resources),
    )
    if view.also or view.is_guess:
        widget.attributes[ALSO_CLASS] = "*" if view.is_guess else "|".join(view.also)
    return widget


def is_masked(given: dict[str, str]) -> bool:
    return "password" in given.get("inputType", "").lower() or given.get("password") == "true"


def hidden(widget: Widget) -> Widget:
    """Mark a widget as not always there, so that it shifts no position."""
    widget.attributes["visibility"] = "gone"
    return widget


def _texts(value: str | None, resources: Resources) -> list[str]:
    found = reference(value)
    if found and found[:2] == (None, "string"):
        texts = list(resources.string_variants(found[2])) or [HOLE]
    elif value and value.startswith(("@{", "@={")):
        bound = [resources.string(name) for name in re.findall(r"@string/(\w+)", value)]
        texts = [*filter(None, bound)] if len(bound) == 1 else [HOLE, *filter(None, bound)]
    else:
        texts = [resources.text(value) or ""]
    return list(filter(None, texts))


def _other_labels(given: dict[str, str], resources: Resources) -> list[str]:
    """Texts in the attributes of toggles, toolbars and custom views, such as app:fab_label."""
    values = (
        resources.text(value)
        for name, value in given.items()
        if value.startswith("@string/") or (value[:1].isupper() and _LABEL.fullmatch(name))
        if name not in _OWN_LABELS and not name.startswith(("tools:", "navigation", "layout_"))
    )
    return list(filter(None, values))


def _icon(given: dict[str, str]) -> str | None:
    names = [*_ICONS, *filter(_SIDE_ICONS.fullmatch, given), "tools:src", "tools:srcCompat"]
    for name in names:
        value = given.get(name, "")
        if value.startswith("?"):
            return re.split(r"[?/:]", value)[-1]
        if "drawable/" in value or "mipmap/" in value:
            return name_in(value)
    return None


def _kept(given: dict[str, str], resources: Resources) -> dict[str, str]:
    kept = {name: value for name, value in given.items() if not name.startswith(_STYLING)}
    kept |= {name: given[name] for name in ("layout_gravity", "textAllCaps") if name in given}
    for name in ("tools:text", "title", "subtitle"):
        if text := resources.text(given.get(name)):
            kept[name] = text
    return kept
