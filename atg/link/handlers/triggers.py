"""From a piece of code back to the widget whose handler runs it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from atg.link.code import ANYWHERE, Context, Site, Value
from atg.link.effects.branches import Branches
from atg.link.handlers import events
from atg.link.handlers.branches import MAX_EXPANSIONS, branches_to, comes_from_caller
from atg.link.handlers.scope import Scope
from atg.link.handlers.views import binding_field, ids_of_view
from atg.link.screens.reading import setter_name
from atg.model import Role, Screen, Widget
from atg.source.facts import Assign, Call, Case, If, Lambda, Method, MethodRef, Res

if TYPE_CHECKING:
    from atg.app import App

MAX_CALLERS = 6

_ROOTS = ("itemView", "root", "getRoot", "inflate")
_MAKES_WIDGET = re.compile(r"\w*Button|set\w*Items|[A-Z]\w*|\w*[cC]lickable")


class Triggers:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._found: dict[Site, Widget | None] = {}

    def of(self, site: Site) -> Widget | None:
        if site not in self._found:
            self._found[site] = next(self._around(site, ANYWHERE, 0), None)
        return self._found[site]

    def _around(self, site: Site, context: Context, depth: int) -> Iterator[Widget]:
        for scope in site.lineage():
            if scope.parent and isinstance(scope.parent.node, Case | If):
                yield from self._by_branch(scope)
            if isinstance(scope.node, Lambda | MethodRef):
                yield from self._by_registration(scope, context, depth)
            elif isinstance(scope.node, Method):
                yield from self._by_method(scope, site, context, depth)
                if scope.cls.name or events.callback_for(scope.name):
                    return

    def _by_branch(self, body: Site) -> Iterator[Widget]:
        for branch in branches_to(body):
            if comes_from_caller(self._code, branch.subject):
                for value in self._code.values(branch.label):
                    if isinstance(value.node, Res) and value.node.type == "id":
                        yield from self._declared(value.node.name, body)
                if self._is_in_listener(body):
                    yield from self._viewed(branch.label, ANYWHERE)

    def _is_in_listener(self, site: Site) -> bool:
        return site.method is not None and site.method.name in ("onClick", "onLongClick")

    def _by_method(
        self, method: Site, inner: Site, context: Context, depth: int
    ) -> Iterator[Widget]:
        for annotation in method.parts("annotations"):
            if events.event_named(annotation.name):
                for site in annotation.walk():
                    if isinstance(site.node, Res):
                        yield from self._declared(site.name, method)
        cls = method.cls
        if cls.parent and not cls.name:
            yield from self._by_registration(cls.parent, context, depth)
        elif events.FRAMEWORK_CALLBACKS.fullmatch(method.name):
            for site in self._code.sites(cls.name, [cls.file]):
                if self._code.constructed_by(site) is cls:
                    yield from self._by_registration(site, ANYWHERE, depth)
        elif depth < MAX_EXPANSIONS:
            if len(method.parts("params")) <= 1 and self._app.project.resources.containing(
                method.name
            ):
                for widget in self._widgets(self._app.screens.around(method)):
                    if method.name in widget.attributes.get("onClick", ""):
                        yield widget
            callers = Branches(self._code).leading_to(inner, self._code.callers(method))
            for call in islice(callers, MAX_CALLERS):
                yield from self._around(call, ANYWHERE, depth + 1)

    def _by_registration(self, listener: Site, context: Context, depth: int) -> Iterator[Widget]:
        wrapper = listener.passed_to
        if wrapper and getattr(wrapper.node, "constructs", None) and "Listener" in wrapper.name:
            listener = wrapper
        flow = self._code.flow(Value(listener, context))
        for holder in flow.holders:
            user = holder.site.parent
            if user and (holder.site.passed_to or isinstance(user.node, Assign)):
                yield from self._given_listener(Value(user, holder.context))
        for use in flow.uses[:MAX_CALLERS] if depth < MAX_EXPANSIONS else ():
            yield from self._around(use.site, use.context, depth + 1)

    def _given_listener(self, setter: Value) -> Iterator[Widget]:
        """The widget to which a call or an assignment gives a listener."""
        site, name = setter.site, setter_name(setter.site)
        view = self._code.receiver_of(site if site.name else site.children[0])
        if view is None and site.method and getattr(site.method.node, "extends", None):
            view = next((call.receiver for call in setter.context.calls[-1:]), None)
        if view and events.registers(name):
            yield from self._viewed(view, setter.context)
        if _MAKES_WIDGET.fullmatch(name):
            yield from self._made_by(site, view)
        elif view and events.registers(name):
            for made in self._code.values(view, setter.context):
                yield from self._made_by(made.site, None)

    def _made_by(self, call: Site, builder: Site | None) -> Iterator[Widget]:
        if not isinstance(call.node, Call) or events.FINDS_VIEW.fullmatch(call.name):
            return
        screens = self._app.screens
        builders = self._code.values(builder)
        dialogs = filter(None, (screens.of_site(made.site, made.context) for made in builders))
        maker = call.passed_to or call
        while maker.parent and maker.parent.receiver is maker:
            maker = maker.parent  # a modifier belongs to the composable that its chain is given to
        places = (call.place, (maker.passed_to or maker).place)
        for widget in self._widgets(list(dialogs) or screens.around(call)):
            if widget.place in places and "call" in widget.attributes:
                yield widget

    def _viewed(self, view: Site, context: Context) -> Iterator[Widget]:
        for name in ids_of_view(self._code, view, context):
            yield from self._declared(name, view)
        for value in self._code.values(view, context):
            if value.site.name in _ROOTS:
                yield from self._rows(view)
            elif value.site.name == "findPreference":
                given = self._code.values(value.site.arg(0), value.context)
                keys = {key.text or key.site.name for key in given}
                for widget in self._widgets(self._app.screens.around(view)):
                    if widget.text and keys & {widget.key, widget.attributes.get("key_string")}:
                        yield widget

    def _rows(self, user: Site) -> Iterator[Widget]:
        """The list rows whose layout the user's file inflates."""
        for widget in self._widgets(self._app.screens.around(user)):
            if widget.role is Role.ROW and user.file in Scope(self._app, widget, None).own_files:
                yield widget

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

    def _widgets(self, found: list[Screen]) -> Iterator[Widget]:
        screens = self._app.screens
        for screen in found[:MAX_CALLERS]:
            for shown in (screen, *screens.popups(screen)):
                yield from screens.tree(shown).walk()
