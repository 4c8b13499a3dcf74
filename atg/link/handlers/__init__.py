"""Which code responds to an event on a widget."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import Site
from atg.link.handlers import events
from atg.link.handlers.narrowing import default_branch, is_dispatcher, narrowed
from atg.link.handlers.query import Query, Response
from atg.link.handlers.scope import Rank, Scope
from atg.link.handlers.templates import templates
from atg.link.handlers.triggers import Triggers
from atg.model import Event, Handler, Place, Role, Screen, Widget

if TYPE_CHECKING:
    from atg.app import App

# These take a touch themselves, so it never gets to the view around them.
_CONSUMING = (Role.BUTTON, Role.FIELD, Role.TOGGLE, Role.SLIDER, Role.LIST, Role.DROPDOWN)


class Handlers:
    def __init__(self, app: App) -> None:
        self._app = app
        self._found: dict[tuple[Widget, Screen | None, Event], Handler | None] = {}
        self._triggers = Triggers(app)

    def of(self, widget: Widget, screen: Screen | None, event: Event = Event.TAP) -> Handler | None:
        """The handler of the widget on this screen, or else that of the nearest view around it."""
        key = (widget, screen, event)
        if key not in self._found:
            self._found[key] = self._search(widget, screen, event)
        return self._found[key]

    def trigger_of(self, site: Site) -> Widget | None:
        """The widget in whose handler a piece of code runs."""
        return self._triggers.of(site)

    def _search(self, touched: Widget, screen: Screen | None, event: Event) -> Handler | None:
        doubtful = None
        for widget in _receivers(touched, event):
            query = Query(
                self._app, widget, touched, screen, event, Scope(self._app, widget, screen)
            )
            for template in templates():
                ranked = _ranked(query, template.find(query))
                if ranked:
                    rank, response = max(ranked, key=lambda found: found[0])
                    if rank[0]:
                        return self._handler(query, response, template.NAME)
                    doubtful = doubtful or (query, response, template.NAME)
        return self._handler(*doubtful) if doubtful else None

    def _handler(self, query: Query, response: Response, template: str) -> Handler:
        response = narrowed(query, response)
        body = response.body
        running = default_branch(response) if is_dispatcher(response) else body
        is_chosen = body.method is body and not (
            body.annotation("Override") or "override" in body.modifiers
        )
        return Handler(
            Place(body.file, response.line or body.node.line),
            template,
            body.owner.qualified,
            body.name
            if is_chosen and events.FRAMEWORK_CALLBACKS.fullmatch(body.name) is None
            else None,
            self._app.effects.of(running, response.context) if running else (),
        )


def _ranked(query: Query, responses: Iterator[Response]) -> list[tuple[Rank, Response]]:
    ranks = ((query.scope.rank(response.sites), response) for response in responses)
    return [(rank, response) for rank, response in ranks if rank is not None]


def _receivers(touched: Widget, event: Event) -> Iterator[Widget]:
    """The views that may get the event, in the order in which Android offers it."""
    for widget in touched.lineage():
        yield widget
        is_consuming = widget.role in _CONSUMING and widget.place is not None
        if event is Event.TEXT and widget.place is not None:
            return
        if is_consuming and widget.attributes.get("clickable") != "false" and not widget.key:
            return
