"""From a piece of code back to the widget whose handler runs it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import Site
from atg.link.handlers import events
from atg.link.handlers.branches import MAX_EXPANSIONS, branches_in
from atg.link.handlers.listeners import setter_name
from atg.link.handlers.scope import Scope
from atg.link.handlers.views import binding_field, ids_of_view
from atg.model import Widget
from atg.source.facts import Assign, Case, If, Lambda, Method, MethodRef, Res

if TYPE_CHECKING:
    from atg.app import App

MAX_CALLERS = 6


class Triggers:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._found: dict[Site, Widget | None] = {}

    def of(self, site: Site) -> Widget | None:
        if site not in self._found:
            self._found[site] = next(self._around(site, 0), None)
        return self._found[site]

    def _around(self, site: Site, depth: int) -> Iterator[Widget]:
        for scope in site.lineage():
            if scope.parent and isinstance(scope.parent.node, Case | If):
                yield from self._by_branch(scope)
            if isinstance(scope.node, Lambda | MethodRef):
                yield from self._by_registration(scope, depth)
            elif isinstance(scope.node, Method):
                yield from self._by_method(scope, depth)
                if scope.cls.name or events.callback_for(scope.name):
                    return

    def _by_branch(self, body: Site) -> Iterator[Widget]:
        choice = body.parent and (
            body.parent.parent if isinstance(body.parent.node, Case) else body.parent
        )
        for branch in branches_in(choice) if choice else ():
            if branch.body is body:
                for value in self._code.values(branch.label):
                    if isinstance(value.node, Res) and value.node.type == "id":
                        yield from self._declared(value.node.name, body)
                if self._is_in_listener(body):
                    yield from self._viewed(branch.label)

    def _is_in_listener(self, site: Site) -> bool:
        return site.method is not None and site.method.name in ("onClick", "onLongClick")

    def _by_method(self, method: Site, depth: int) -> Iterator[Widget]:
        for annotation in method.parts("annotations"):
            if events.event_named(annotation.name):
                for site in annotation.walk():
                    if isinstance(site.node, Res):
                        yield from self._declared(site.name, method)
        cls = method.cls
        if cls.parent and not cls.name:
            yield from self._by_registration(cls.parent, depth)
        elif events.FRAMEWORK_CALLBACKS.fullmatch(method.name):
            for site in self._code.sites(cls.name, [cls.file]):
                if self._code.constructed_by(site) is cls:
                    yield from self._by_registration(site, depth)
        elif depth < MAX_EXPANSIONS:
            if len(method.parts("params")) <= 1 and self._app.project.resources.containing(
                method.name
            ):
                for widget in self._on_screen(method):
                    if method.name in widget.attributes.get("onClick", ""):
                        yield widget
            for call in self._code.callers(method)[:MAX_CALLERS]:
                yield from self._around(call, depth + 1)

    def _by_registration(self, listener: Site, depth: int) -> Iterator[Widget]:
        wrapper = listener.passed_to
        is_wrapped = (
            wrapper and getattr(wrapper.node, "constructs", None) and "Listener" in wrapper.name
        )
        flow = self._code.flow(wrapper if wrapper and is_wrapped else listener)
        for holder in flow.holders:
            user = holder.site.passed_to or holder.site.parent
            if user is None or not (holder.site.passed_to or isinstance(user.node, Assign)):
                continue
            name = setter_name(user)
            if events.registers(name):
                view = self._code.receiver_of(user.children[0] if user.name == "" else user)
                yield from self._viewed(view) if view else ()
            if events.event_named(name) or user.name[:1].isupper() or name.endswith("Button"):
                yield from (w for w in self._on_screen(user) if w.place == user.place)
        if depth < MAX_EXPANSIONS:
            for use in flow.uses[:MAX_CALLERS]:
                yield from self._around(use.site, depth + 1)

    def _viewed(self, view: Site) -> Iterator[Widget]:
        for name in ids_of_view(self._code, view):
            yield from self._declared(name, view)
        for value in self._code.values(view):
            if value.site.name == "findPreference":
                keys = {
                    key.text or key.site.name
                    for key in self._code.values(value.site.arg(0), value.context)
                }
                yield from (
                    widget
                    for widget in self._on_screen(view)
                    if widget.text and keys & {widget.key, widget.attributes.get("key_string")}
                )

    def _declared(self, name: str, user: Site) -> Iterator[Widget]:
        """The widgets with an id or binding field, those of the user's own layout first."""
        screens = self._app.screens
        widgets = screens.unplaced(id=name) or screens.unplaced(id=self._id_of_field(name))
        if len(widgets) > 1:
            widgets = sorted(
                widgets, key=lambda w: user.file not in Scope(self._app, w, None).resource_files
            )
        yield from widgets

    def _id_of_field(self, field: str) -> str:
        snake = "".join("_" + letter.lower() if letter.isupper() else letter for letter in field)
        return snake if binding_field(snake) == field else field

    def _on_screen(self, site: Site) -> Iterator[Widget]:
        screens = self._app.screens
        made = screens.of_site(site)
        for screen in [made] if made else screens.around(site)[:MAX_CALLERS]:
            yield from screens.tree(screen).walk()
