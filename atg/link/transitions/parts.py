"""The code that shows a fragment, dialog, menu or composable."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from atg.link.code import ANYWHERE, Site, Value
from atg.link.effects import vocabulary as words
from atg.link.effects.destinations import directions_name
from atg.model import Screen
from atg.source.facts import Call, ClassLiteral, Literal, Member, Name, Op, Variable

if TYPE_CHECKING:
    from atg.app import App

# A fragment's class also serves as a tag, a key or a test.
_IDENTIFIES = re.compile(
    r"(?i).*(simplename|tag|equals|find|isinstance|valid|log|pop|key).*|[vdiwe]"
)
_HOSTS = ("NavHost", "AnimatedNavHost")
_NAMES_DESTINATION = ("ActionOnlyNavDirections", "setStartDestination")


class PartOpenings:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._navigation = app.effects.navigation

    def of_class(self, screen: Screen) -> Iterator[Site]:
        """Where it is constructed, or its class is handed to what will construct it."""
        cls = self._code.class_named(screen.name)
        for site in self._code.sites(cls.name) if cls else []:
            if isinstance(site.node, Call) and self._code.constructed_by(site) is cls:
                yield site
            elif isinstance(site.node, Call) and site.node.type_args:
                is_placed = words.PLACES_FRAGMENT.fullmatch(site.name)
                is_shown = is_placed or words.STARTS_TYPE.fullmatch(site.name)
                if is_shown and self._code.find_class(site.node.type_args[0], site) is cls:
                    yield site
            elif isinstance(site.node, (ClassLiteral, Literal)):
                is_named = screen in self._navigation.fragments_in(Value(site))
                if is_named and not _identifies(site):
                    yield site

    def containers(self, mention: Site) -> list[Screen]:
        """The activities to which an intent carries this mention of a fragment's class."""
        if isinstance(mention.node, Call):
            return []
        carriers = [Value(mention)]
        found: list[Screen] = []
        for carrier in carriers:
            for holder in self._code.flow(carrier).holders:
                site, context = holder.site, holder.context
                user = site.parent or site
                if user.receiver is site and words.WRAPS.fullmatch(user.name):
                    carriers.append(Value(user, context))
                elif user.name == "putExtra" and (intent := self._code.receiver_of(user)):
                    outcomes = self._navigation.intents.outcomes(intent, context)
                    found += (outcome.screen for outcome in outcomes if outcome.screen)
        return list(dict.fromkeys(found))

    def navigations(self, id: str) -> Iterator[Site]:
        """The uses of an action or a destination of a Navigation graph."""
        for site in self._code.resource_uses("id", id):
            calls = (holder.site.passed_to for holder in self._code.flow(site).holders)
            if any(call and _may_navigate(call) for call in calls):
                yield site
        for site in self._code.calls(directions_name(id)):
            if self._navigation.destinations.reached_by(Value(site)):
                yield site

    def routed(self, screen: Screen) -> list[Site]:
        return self._routed.get(screen, [])

    @cached_property
    def _routed(self) -> dict[Screen, list[Site]]:
        """For each Compose destination, the calls that settle on its route."""
        routes = self._navigation.routes
        found: dict[Screen, list[Site]] = {}
        for call in self._code.calls("navigate", "navigateTo") if routes.all else []:
            if self._code.targets(call):
                continue
            for value in self._code.values(call.arg(0, "route"), ANYWHERE):
                # A route that is kept in an object comes through its constructor, from no screen.
                callers = (it for it in value.context.via[::-1] if not _is_construction(it))
                site = next(callers, call)
                for screen in routes.screens_at(routes.keys_of(value)):
                    found.setdefault(screen, []).append(site)
        return found

    @cached_property
    def starts(self) -> list[tuple[Site, Screen]]:
        """Each NavHost with its start destination."""
        routes = self._navigation.routes
        return [
            (host, screen)
            for host in self._code.calls(*_HOSTS)
            for screen in routes.reached_by(host.arg(1, "startDestination"), ANYWHERE)
        ]

    @cached_property
    def has_open_start(self) -> bool:
        given = (host.arg(1, "startDestination") for host in self._code.calls(*_HOSTS))
        names = (it for start in given if start for it in start.walk() if isinstance(it.node, Name))
        return any(it.name[:1].islower() for it in names)


def _is_construction(call: Site) -> bool:
    return call.name in ("super", "this") or bool(getattr(call.node, "constructs", None))


def _may_navigate(call: Site) -> bool:
    return bool(words.NAVIGATES.fullmatch(call.name)) or call.name in _NAMES_DESTINATION


def _identifies(mention: Site) -> bool:
    for site in mention.lineage():
        if getattr(site.node, "op", "") in ("is", "!is", "==", "!=", "+", "template"):
            return True
        if site is not mention and _IDENTIFIES.fullmatch(site.name):
            return True
        if site.parent is None or not isinstance(site.parent.node, _EXPRESSIONS):
            return not isinstance(site.node, Call) and site.is_field and site.owner is mention.owner
    return False


_EXPRESSIONS = (Call, Member, Op, Variable)
