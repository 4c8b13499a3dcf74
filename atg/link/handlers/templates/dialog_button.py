"""A dialog's button or choice, in the framework's builder or in material-dialogs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from atg.link.code import Site, Value
from atg.link.handlers.branches import as_response, branches_in
from atg.link.handlers.listeners import attached_by, registered
from atg.link.handlers.query import Query, Response
from atg.model import Event, Screen

NAME = "dialog-button"
PRIORITY = 5

_SIDES = {"button1": "positive", "button2": "negative", "button3": "neutral"}
_SIDE = re.compile("positive|negative|neutral")
_MAKERS = re.compile(r"[a-z]\w*(Button|Items\w*|Adapter)|(positive|negative|neutral)\w+|items")
_PICKED = re.compile("onDateSet|onTimeSet|onPositiveButtonClick|onClick")
_FETCHERS = ("getButton", "getActionButton")


def find(query: Query) -> Iterator[Response]:
    maker, side = query.maker, _side_of(query)
    if query.event is not Event.TAP:
        return
    if maker is None and side and query.widget.declared is None and query.screen:
        yield from _of_stock_button(query, query.screen, side)
    if maker is None or not _MAKERS.fullmatch(maker.site.name):
        return
    found = _replacements(query, maker.site, side) if side else []
    found = found or attached_by(query, maker, _callback(side))
    for response in found or _separate_callbacks(query, maker, side):
        yield _own_branch(response, side).tied_at(maker.site)


def _of_stock_button(query: Query, screen: Screen, side: str) -> list[Response]:
    """A button that the library makes, in a dialog class or in a date or time picker."""
    origin, cls = query.app.screens.origin(screen), query.code.class_named(screen.name)
    if cls:
        return _replacements(query, cls, side)
    if origin is None or side != "positive":
        return []
    later = (u for u in query.code.flow(origin).uses if "PositiveButtonClick" in u.site.name)
    found = (
        attached_by(query, use, lambda name: bool(_PICKED.match(name))) for use in (origin, *later)
    )
    return next(filter(None, found), [])


def _separate_callbacks(query: Query, maker: Value, side: str | None) -> list[Response]:
    """material-dialogs takes a button's text in one call and its listener in another."""
    names: tuple[str, ...] = (f"on{side}", "onany", "callback") if side else ("itemscallback",)
    names += ("input",) if side == "positive" else ()
    builders = query.code.values(query.code.receiver_of(maker.site), maker.context)
    uses = [use for builder in builders for use in query.code.flow(builder).uses]
    fitting = (use for name in names for use in uses if use.site.name.lower().startswith(name))
    return next(filter(None, (attached_by(query, use, _callback(side)) for use in fitting)), [])


def _side_of(query: Query) -> str | None:
    widget = query.widget
    named = _SIDE.search(f"{widget.attributes.get('call')} {widget.id}".lower())
    return named[0] if named else _SIDES.get(widget.id or "")


def _callback(side: str | None) -> Callable[[str], bool]:
    return lambda name: name.lower() in ("onclick", f"on{side}", "onselection", "oninput")


def _replacements(query: Query, maker: Site, side: str) -> list[Response]:
    """A listener set on the shown dialog's button takes the place of the builder's."""
    code = query.code
    fetches = _fetched_from_dialog(query, side) or _fetched_nearby(query, maker, side)
    uses = [(call.site, use) for call in fetches for use in code.flow(call).uses]
    return list(registered(query, uses))


def _fetches(call: Site, side: str) -> bool:
    return call.name in _FETCHERS and any(side in arg.name.lower() for arg in call.args)


def _fetched_from_dialog(query: Query, side: str) -> list[Value]:
    origin = query.app.screens.origin(query.screen) if query.screen else None
    uses = query.code.flow(origin).uses if origin else []
    return [use for use in uses if _fetches(use.site, side)]


def _fetched_nearby(query: Query, maker: Site, side: str) -> list[Value]:
    """Where the dialog comes back from the framework, as in `getDialog()` or `onShow`."""
    code = query.code
    fetches = [
        call
        for name in _FETCHERS
        for call in code.sites(name, [maker.file])
        if _fetches(call, side) and call.owner is maker.owner
    ]
    beside = [call for call in fetches if (maker.method or maker) in call.lineage()]
    is_dialog_class = any("Dialog" in base for base in code.library_bases(maker.owner))
    after = [call for call in beside if call.node.line >= maker.node.line]
    rivals = [s for s in code.sites(maker.name, [maker.file]) if s.node.line > maker.node.line]
    limit = min((rival.node.line for rival in rivals), default=None)
    mine = [call for call in after if limit is None or call.node.line <= limit]
    return [Value(call) for call in mine or (fetches if is_dialog_class and not beside else [])]


def _own_branch(response: Response, side: str | None) -> Response:
    """One listener may serve all the buttons, and choose by `which`."""
    for branch in branches_in(response.body) if side else ():
        if branch.label.name.lower() in (side, f"button_{side}"):
            return as_response(branch, response.context)
    return response
