"""The calls by which code does what otherwise takes a gesture: `performClick` and its kin."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import ANYWHERE, Site
from atg.link.code.calls import is_written
from atg.link.effects import vocabulary as words
from atg.link.effects.navigation import popup_opened_by
from atg.link.effects.outcomes import operands
from atg.link.handlers.views import binding_field, ids_of, ids_of_view
from atg.link.screens.reading import target_of
from atg.model import Role, Screen, ScreenKind, Widget
from atg.source.facts import Call, Res

if TYPE_CHECKING:
    from atg.app import App

_PRESSES = ("performClick", "callOnClick", "performLongClick", "performItemClick", "showDropDown")
_CHECKS = ("setChecked", "isChecked", "check", "toggle")
_SELECTS_TAB = ("select", "selectTab", "addTab", "setCurrentItem", "currentItem")
_SELECTS_ID = ("setSelectedItemId", "selectedItemId", "performIdentifierAction")
_CHECKED_TYPE = re.compile(r".*(RadioGroup|ToggleGroup|ChipGroup)")
_TAB_TYPE = re.compile(r".*Tab(Layout|View|Item|Host)")


def imitations(app: App, source: Screen, target: Screen, trigger: Widget | None) -> Iterator[Site]:
    """The calls that may lead from one screen to the other, with no touch of the trigger."""
    for name, suffix in words.OPENS_POPUP.items():
        if target.name.endswith(suffix):
            yield from _uses(app, [name], None)
    screens = (source, *app.graph.hosts(source))
    files = list(dict.fromkeys(cls.file for it in screens for cls in app.screens.classes(it)))
    if target.kind is ScreenKind.DRAWER:
        yield from filter(popup_opened_by, _uses(app, ["open"], files))
    around = list(trigger.lineage()) if trigger else []
    types = [it.declared or "" for it in around]
    is_checked = any(it.role in (Role.TOGGLE, Role.RADIO) for it in around)
    is_checked = is_checked or any(map(_CHECKED_TYPE.fullmatch, types))
    for call in _uses(app, [*_PRESSES, *(_CHECKS if is_checked else ())], files):
        if (trigger is None or _may_be_on(app, call, around)) and not _is_unheard(call):
            yield call
    if any(map(_TAB_TYPE.fullmatch, types)):
        yield from _uses(app, list(_SELECTS_TAB), files)
    if trigger is None or trigger.key:
        yield from (it for it in _uses(app, list(_SELECTS_ID), files) if _may_name(it, trigger))


def _uses(app: App, names: list[str], files: list[str] | None) -> Iterator[Site]:
    """The calls of these names, and the assignments to such properties."""
    for name in names:
        holding = [it for it in app.code.files_naming(name) if files is None or it in files]
        for site in app.code.sites(name, holding) if holding else ():
            if isinstance(site.node, Call):
                yield site
            elif site.parent and is_written(site):
                yield site.parent


def _is_unheard(use: Site) -> bool:
    """A first state is usually set just before the listener is."""
    body = use.method.part("body") if use.method else None
    view = target_of(use).receiver
    later = (it for it in body.walk() if it.node.line > use.node.line) if body and view else ()
    setters = (it.receiver for it in later if it.name == "setOnCheckedChangeListener")
    return any(it and view and it.name == view.name for it in setters)


def _may_be_on(app: App, use: Site, widgets: list[Widget]) -> bool:
    view = app.code.receiver_of(target_of(use))
    names = ids_of_view(app.code, view, ANYWHERE) if view else []
    own = {name for it in widgets for id in ids_of(it) for name in (id, binding_field(id))}
    return not names or not own.isdisjoint(names)


def _may_name(use: Site, item: Widget | None) -> bool:
    given = operands(use)[:1]
    return item is None or all(it.name == item.key or not isinstance(it.node, Res) for it in given)
