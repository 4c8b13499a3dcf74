"""The toolbar's arrow or drawer button."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Site, Value
from atg.link.handlers.branches import branch_responses
from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response
from atg.link.handlers.views import Views, is_home
from atg.model import Event, Role

NAME = "up-button"
PRIORITY = 8


def find(query: Query) -> Iterator[Response]:
    role = query.widget.role
    if query.event is not Event.TAP or not is_home(query.widget):
        return
    ways = (
        registered(query, _toolbar_uses(query), lambda name: "NavigationOn" in name),
        _drawer_toggles(query) if role is Role.DRAWER_BUTTON else (),
        branch_responses(query, is_case=True),
        branch_responses(query, is_case=False),
        query.overridden("onSupportNavigateUp", "onNavigateUp"),
    )
    yield from next(filter(None, map(list, ways)), [])


def _toolbar_uses(query: Query) -> list[tuple[Site, Value]]:
    """The calls on the toolbar around the button, or on any toolbar in the screen's own class."""
    toolbar = next((widget for widget in query.widget.lineage() if widget.declared), None)
    uses = Views(query.code, toolbar, query.scope).uses if toolbar else []
    setters = query.calls_nearby("setNavigationOnClickListener")
    return uses + [(use.site, use) for use in setters if query.scope.is_screens_own(use.site)]


def _drawer_toggles(query: Query) -> Iterator[Response]:
    """`toggle.onOptionsItemSelected(item)`, by which the button opens the drawer."""
    for call in query.calls_nearby("onOptionsItemSelected"):
        receiver = call.site.receiver
        if receiver and "toggle" in receiver.name.lower():
            yield Response(call.site)
