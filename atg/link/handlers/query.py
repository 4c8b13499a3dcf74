"""The question that each template answers, and the form of its answer."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from atg.link.code import ANYWHERE, Code, Context, Site, Value
from atg.link.handlers.scope import Scope
from atg.link.handlers.views import Views
from atg.model import Event, Screen, Widget

if TYPE_CHECKING:
    from atg.app import App


class Response(Struct, frozen=True):
    """Code that may run on the event."""

    body: Site  # a method, a lambda or a branch
    context: Context = ANYWHERE
    anchors: tuple[Site, ...] = ()  # where it is tied to the widget
    line: int | None = None  # where that is not the body's first
    is_branch: bool = False

    def tied_at(self, *anchors: Site) -> Response:
        return replace(self, anchors=(*self.anchors, *anchors))

    @property
    def sites(self) -> tuple[Site, ...]:
        return (*self.anchors, *self.context.calls, *self.context.via, self.body)


class Query(Struct, frozen=True, dict=True):
    """Who responds to an event on `widget`, which is the touched one or one that holds it."""

    app: App
    widget: Widget
    touched: Widget
    screen: Screen | None
    event: Event
    scope: Scope

    @property
    def code(self) -> Code:
        return self.app.code

    @cached_property
    def views(self) -> Views:
        return Views(self.code, self.widget, self.scope)

    @cached_property
    def maker(self) -> Value | None:
        """The call that makes a widget which no resource declares."""
        place, name = self.widget.place, self.widget.attributes.get("call")
        if place is None or name is None or place.file not in self.code.sources.contents:
            return None
        calls = [site for site in self.code.sites(name, [place.file]) if site.name == name]
        listener = self.app.screens.listener(self.widget)
        context = listener.context if listener else ANYWHERE
        return next((Value(site, context) for site in calls if site.place == place), None)

    def overridden(self, *names: str) -> list[Response]:
        """The methods of these names that the screen's classes override or inherit."""
        return [
            Response(method, Context(this=cls))
            for cls in self.scope.classes
            for name in names
            for method in self.code.methods(cls, name)[:1]
        ]

    def calls_nearby(self, *names: str) -> list[Value]:
        """The calls of these names in the code that serves the screen or uses the layout."""
        return [
            Value(site)
            for name in names
            for site in self.code.sites(name, self.scope.files_naming(name))
            if site.name == name and site.method is not site
        ]
