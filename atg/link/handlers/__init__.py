"""Which code responds to an event on a widget."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from atg.link.code import Site
from atg.link.handlers import events
from atg.link.handlers.masking import is_masked
from atg.link.handlers.narrowing import is_dispatcher, narrowed
from atg.link.handlers.query import Query, Response
from atg.link.handlers.scope import Rank, Scope
from atg.link.handlers.templates import templates
from atg.link.handlers.triggers import Triggers
from atg.model import Effect, EffectKind, Event, Handler, Role, Screen, Widget

if TYPE_CHECKING:
    from atg.app import App

# These take a touch themselves. The views around them hear of it only as an event of an item.
_CONSUMING = (
    *(Role.BUTTON, Role.FIELD, Role.TOGGLE, Role.RADIO, Role.SLIDER, Role.DROPDOWN, Role.LIST),
    *(Role.MENU_ITEM, Role.TAB, Role.UP, Role.DRAWER_BUTTON, Role.OVERFLOW),
)
MAX_ROW_PARTS = 20


class Handlers:
    def __init__(self, app: App) -> None:
        self._app = app
        self._found: dict[tuple[Widget, Screen | None, Event], Handler | None] = {}
        self._triggers = Triggers(app)
        self.is_masked = cache(self._is_masked)

    def of(self, widget: Widget, screen: Screen | None, event: Event = Event.TAP) -> Handler | None:
        """The handler of the widget on this screen, or else that of the nearest view around it."""
        key = (widget, screen, event)
        if key not in self._found:
            self._found[key] = self._search(*key) or self._of_only_part(*key)
        return self._found[key]

    def trigger_of(self, site: Site) -> Widget | None:
        """The widget in whose handler a piece of code runs."""
        return self._triggers.of(site)

    def _is_masked(self, field: Widget, screen: Screen | None) -> bool:
        """Whether code makes it a password field."""
        above = (it for it in field.lineage() if (it.declared or "").endswith("TextInputLayout"))
        around = next((self._query(it, field, screen, Event.TEXT) for it in above), None)
        return is_masked(self._query(field, field, screen, Event.TEXT), around)

    def _query(self, widget: Widget, touched: Widget, screen: Screen | None, event: Event) -> Query:
        return Query(self._app, widget, touched, screen, event, Scope(self._app, widget, screen))

    def _of_only_part(self, row: Widget, screen: Screen | None, event: Event) -> Handler | None:
        """A test that taps a row with no listener counts on hitting the part that opens it."""
        parts = [part for part in row.walk() if part.id][:MAX_ROW_PARTS]
        searched = (self._search(part, screen, event) for part in parts if row.role is Role.ROW)
        found = set(filter(None, searched))
        opening = {
            it for it in found if any(e.screen and not e.screen.is_overlay for e in it.effects)
        }
        return next((pool.pop() for pool in (found, opening) if len(pool) == 1), None)

    def _search(self, touched: Widget, screen: Screen | None, event: Event) -> Handler | None:
        doubtful = None
        for widget, is_taken in _receivers(touched):
            found = _best(self._query(widget, touched, screen, event), is_taken)
            if found and found.rank.is_sure:
                # A whole menu's listener says less than a helper that names this very item.
                return self._handler(doubtful if doubtful and is_taken else found)
            doubtful = doubtful or found
        return self._handler(doubtful) if doubtful else None

    def _handler(self, found: _Found) -> Handler:
        response = narrowed(found.query, found.response)
        body = response.body
        place = replace(body.place, line=response.line or body.node.line)
        if is_dispatcher(response):
            # Its branches are other widgets', and what it does for this one could not be told.
            effects: tuple[Effect, ...] = (Effect(EffectKind.UNKNOWN, place),)
        else:
            effects = self._app.effects.of(body, response.context, found.query.scope.own_class)
        return Handler(place, found.template, body.owner.qualified, _chosen_name(body), effects)


class _Found(NamedTuple):
    rank: Rank
    response: Response
    template: str
    query: Query


def _best(query: Query, is_taken: bool) -> _Found | None:
    """The first template's answer that is in the screen's own code, or else the likeliest."""
    found: list[_Found] = []
    for template in templates():
        if is_taken and not getattr(template, "HEARS_ITEMS", False):
            continue
        ranks = ((query.scope.rank(response.sites), response) for response in template.find(query))
        found += (_Found(rank, response, template.NAME, query) for rank, response in ranks if rank)
        if any(answer.rank.serving for answer in found):
            found = [answer for answer in found if answer.rank.serving]
            break
    return max(found, key=lambda answer: answer.rank, default=None)


def _chosen_name(body: Site) -> str | None:
    """The name of a method that the app was free to name."""
    is_override = body.annotation("Override") or "override" in body.modifiers
    if body.method is not body or is_override or events.FRAMEWORK_CALLBACKS.fullmatch(body.name):
        return None
    return body.name


def _receivers(touched: Widget) -> Iterator[tuple[Widget, bool]]:
    """The views that may hear of an event, and whether one below has taken the touch."""
    taker: Widget | None = None
    for widget in touched.lineage():
        is_same_item = taker is not None and taker.key is not None and taker.key == widget.key
        yield widget, taker is not None and not is_same_item
        if widget.role is Role.LIST and widget.declared is not None:
            return
        if widget.role in _CONSUMING and widget.attributes.get("clickable") != "false":
            taker = taker or widget
