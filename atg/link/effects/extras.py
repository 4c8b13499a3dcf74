"""The fragment that an intent's extras ask its activity to show."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import Context, Site, Value
from atg.link.handlers.branches import branch_on
from atg.model import Screen, ScreenKind
from atg.source.facts import ClassLiteral

if TYPE_CHECKING:
    from atg.app import App

_PUTTING = ("putExtra", "setAction", "putExtras", "putInt", "putString", "putSerializable")


def fragments_asked_for(app: App, intent: Value, activity: Screen) -> list[Screen]:
    """By its class, or by a constant on which the activity branches."""
    found = []
    for value in _extras(app, intent):
        found += app.effects.navigation.fragments_in(value)
        for body, cls in _branches_on(app, value, activity):
            effects = app.effects.of(body, Context(this=cls))
            found += [effect.screen for effect in effects if effect.screen]
            # A branch may only make the fragment, which the code after it shows.
            made = (app.effects.navigation.fragments_in(Value(site)) for site in body.walk())
            found += next(filter(None, made), [])
    return [screen for screen in dict.fromkeys(found) if screen.kind is ScreenKind.FRAGMENT]


def _extras(app: App, holder: Value) -> Iterator[Value]:
    """The certain values that are put into an intent, or into a bundle that it carries."""
    for use in app.code.flow(holder).uses:
        if use.site.name in _PUTTING:
            given = use.site.arg(-1)
            values = app.code.given_values(given, use.context) if given else []
            for value in values if len(values) == 1 else ():
                is_bundle = use.site.name == "putExtras" and value.site.name == "Bundle"
                yield from _extras(app, value) if is_bundle else [value]


def _branches_on(app: App, value: Value, activity: Screen) -> Iterator[tuple[Site, Site]]:
    cls = app.code.class_named(activity.name)
    constant = value.site.parent
    if not cls or not constant or not constant.is_field or isinstance(value.node, ClassLiteral):
        return
    files = dict.fromkeys(base.file for base in app.code.ancestors(cls))
    for label in app.code.sites(constant.name, files):
        # A `case` of a Java enum names its constant with no class.
        is_same = app.code.declaration(label) is constant or "enum" in constant.modifiers
        if is_same and (branch := branch_on(label)):
            yield branch.body, cls
