"""Texts, hints, descriptions and icons that code gives to views."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from atg.link.code import Context, Site
from atg.link.screens.draft import by_name, label
from atg.link.screens.reading import Reader, Scope, argument_of, is_self, names, setter_name
from atg.model import HOLE, Widget

SHOWS_DATA = "shows_data"  # marks a widget whose text code sets to a value of the running app
SLOTS = {
    **dict.fromkeys(names("setText setTitle setLabel setLabelText setTextOn setTextOff"), "text"),
    **dict.fromkeys(names("setHint setQueryHint"), "hint"),
    "setContentDescription": "description",
    **dict.fromkeys(names("setImageResource setImageDrawable setIcon setIconResource"), "icon"),
}


class Setting(NamedTuple):
    """Code that labels a view."""

    views: list[str]  # plain ids; none for the view whose class this is
    slot: str
    values: list[str]


class Labels:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._settings = cache(lambda part, context: list(self._read(part, context)))

    def settings(self, scope: Scope, context: Context) -> list[Setting]:
        return [setting for part in scope for setting in self._settings(part, context)]

    def apply(self, tree: Widget, scope: Scope, context: Context, is_own_view: bool) -> None:
        widgets = by_name(tree)
        for views, slot, values in self.settings(scope, context):
            targets = [widget for name in views for widget in widgets.get(name, ())]
            for widget in targets if views else [tree] * is_own_view:
                if slot == "icon":
                    widget.icon = widget.icon or values[0]
                else:
                    label(widget, slot, values)
                    if slot == "text" and HOLE in values:
                        widget.attributes[SHOWS_DATA] = "true"

    def _read(self, part: Site, context: Context) -> Iterator[Setting]:
        reader = self._reader
        for setter in reader.setters((part,), tuple(SLOTS)):
            slot, given = SLOTS[setter_name(setter)], argument_of(setter)
            if given is None:
                continue
            icon = reader.icon(given)
            values = ([icon] if icon else []) if slot == "icon" else self._texts(given, context)
            receiver = reader.receiver(setter)
            if values and is_self(receiver):
                yield Setting([], slot, values)
            elif values and (views := reader.view_names(receiver, context)):
                yield Setting(views, slot, values)

    def _texts(self, given: Site, context: Context) -> list[str]:
        if context.calls:
            return self._reader.texts(given, context)
        return self._reader.near_texts(given, context)
