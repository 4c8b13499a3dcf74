"""A view class of the app that listens to itself."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Context, Site, Value
from atg.link.handlers.listeners import attached_by, registered
from atg.link.handlers.query import Query, Response
from atg.model import Event
from atg.source.facts import This

NAME = "custom-view"
PRIORITY = 65

_SETTERS = {Event.TAP: "setOnClickListener", Event.LONG_PRESS: "setOnLongClickListener"}
_OVERRIDES = {
    Event.TAP: ("onClick", "performClick", "onSingleTapUp", "onSingleTapConfirmed", "onTouchEvent"),
    Event.LONG_PRESS: ("performLongClick", "onLongPress"),
}


def find(query: Query) -> Iterator[Response]:
    if query.event not in _SETTERS:
        return
    code, setter = query.code, _SETTERS[query.event]
    for cls in _view_classes(query):
        context = Context(this=cls)
        found = []
        for base in code.ancestors(cls):
            for call in code.sites(setter, [base.file]):
                receiver = code.receiver_of(call)
                on_itself = receiver is None or isinstance(receiver.node, This)
                if call.args and on_itself and call.owner is base:
                    found += attached_by(query, Value(call, context))
            for method in base.parts("methods"):
                mark = method.annotation("OnClick" if query.event is Event.TAP else "OnLongClick")
                if mark and not mark.args:
                    found.append(Response(method, context))
        made = [s for s in query.calls_nearby(cls.name) if code.constructed_by(s.site) is cls]
        found += registered(query, [(v.site, use) for v in made for use in code.flow(v).uses])
        if not found and not query.widget.children:
            names = _OVERRIDES[query.event]
            found = [Response(m, context) for name in names for m in code.methods(cls, name)][:1]
        yield from found


def _view_classes(query: Query) -> list[Site]:
    """The widget's own class, or the view class that inflates the layout that it is the root of."""
    widget = query.widget
    if cls := query.code.class_named(widget.declared or ""):
        return [cls]
    if widget.resource is None or widget.parent is not None:
        return []
    users = dict.fromkeys(site.owner for site in query.scope.inflations([widget.resource]))
    bases = ((cls, base) for cls in users for base in query.code.library_bases(cls))
    return [cls for cls, base in bases if base.endswith(("Layout", "View", "ViewGroup"))]
