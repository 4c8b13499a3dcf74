"""Which screens a piece of code runs for.

The search climbs from a method to its callers, and from a callback to the code that made its
object. A shared helper therefore belongs only to the screens that really call it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from atg.link.code import Site, glance
from atg.link.effects import vocabulary as words
from atg.link.effects.branches import Branches
from atg.link.transitions.occasions import is_callback, is_in_listener, member_of
from atg.model import Screen
from atg.source.facts import CONSTRUCTOR, Call, Method, This, simple_name
from atg.source.resources import binding_class

if TYPE_CHECKING:
    from atg.app import App

MAX_HOPS = 12
MAX_FILES = 5
NEAR_FILES = 2
MAX_STOPS = 400
MAX_HEIRS = 24

_INJECTS = re.compile(r"/di/|(Module|Component|Factory|Injection)s?\.\w+$")
_BACKGROUND = re.compile(r".*(Service|Application|Provider|Worker)")


class Owner(NamedTuple):
    screen: Screen
    path: tuple[Site, ...] = ()  # from the screen's own code to the site that was asked about


class _Mode(Enum):
    """To whom a callback belongs."""

    PLAIN = auto()  # to the screens that make its object
    STRICT = auto()  # to those of them that also call it, if any do
    LOOSE = auto()  # to all that make, hold or call its object


class _Stop(NamedTuple):
    site: Site
    classes: frozenset[Site] | None = None  # the concrete classes that `this` may be


class Owners:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._branches = Branches(app.code)
        self._activities = {simple_name(name) for name in app.project.manifest.activities}
        self._step = cache(self._step_from)
        self._heirs = cache(self._heirs_of)
        self._makers = cache(self._makers_of)

    def of(self, site: Site, family: Site | None = None) -> list[Owner]:
        classes = frozenset([family, *self._code.subclasses(family)]) if family else None
        start = _Stop(site, classes)
        return self._climb([start], _Mode.STRICT) or self._climb([start], _Mode.LOOSE)

    def _climb(self, starts: list[_Stop], mode: _Mode) -> list[Owner]:
        found: dict[Screen, Owner] = {}
        paths: dict[_Stop, tuple[Site, ...]] = {start: (start.site,) for start in starts}
        pending = list(paths)
        for stop in pending:
            path = paths[stop]
            for further in self._step(stop, mode):
                if isinstance(further, Owner):
                    found.setdefault(further.screen, Owner(further.screen, further.path + path))
                elif further not in paths and len(paths) < MAX_STOPS and _is_short(further, path):
                    paths[further] = (further.site, *path)
                    pending.append(further)
        return list(found.values())

    def _step_from(self, stop: _Stop, mode: _Mode) -> Sequence[Owner | _Stop]:
        site, is_loose = stop.site, mode is _Mode.LOOSE
        member = member_of(site)
        if member is None:
            return []
        if routed := self._app.effects.navigation.routes.around(site):
            return [Owner(routed)]
        if _is_static(member):
            users = [_Stop(user) for user in self._users(member, site)]
            served = self._activities_in(member.parts("params")) if is_loose and users else []
            return [*users, *served]
        if self._is_plumbing(member.owner):
            return []
        heirs = [cls for cls in self._heirs(member) if stop.classes is None or cls in stop.classes]
        screens = [Owner(screen) for cls in heirs if (screen := self._app.screens.of_class(cls))]
        if screens and not self._code.subclasses(member.owner):
            return screens
        if not screens and (served := self._activities_in(member.owner.parts("fields"))):
            return served
        return self._from_object(member, site, heirs, screens, mode)

    def _is_plumbing(self, cls: Site) -> bool:
        """The base of every request or use case runs for all screens, and tells none apart."""
        files = self._code.files_seeing(cls)
        if len(files) <= MAX_HEIRS or self._app.screens.stands_apart(cls):
            return False
        return len(self._code.sources.showing(cls.name, glance.is_derived_from, files)) > MAX_HEIRS

    def _from_object(
        self, member: Site, site: Site, heirs: list[Site], screens: list[Owner], mode: _Mode
    ) -> Sequence[Owner | _Stop]:
        """The next step from a member of a base class, or of a helper's class."""
        is_loose = mode is _Mode.LOOSE
        calls = self._users(member, site) if self._may_be_called(member, site) else []
        own = [_Stop(call, frozenset(heirs)) for call in calls if self._is_own_call(call, member)]
        outside = [_Stop(call) for call in calls if not self._is_own_call(call, member)]
        is_ordinary = not is_callback(member) and (screens or not is_in_listener(site))
        if calls and (is_ordinary or member.is_field or self._overrides_class(member)):
            return [*own, *outside, *(screens if is_loose else [])]
        makers = [maker for cls in heirs for maker in self._makers(cls, is_loose)]
        if is_loose or not (screens or makers):
            return [*screens, *makers, *own, *outside]
        is_compared = mode is _Mode.STRICT and outside
        return [*screens, *(self._both(makers, outside) if is_compared else makers), *own]

    def _may_be_called(self, member: Site, site: Site) -> bool:
        """False for what only a construction or the framework runs, which saves a search."""
        if member.is_field or member.name == CONSTRUCTOR:
            return member.is_field and is_in_listener(site)  # it runs only where it is attached
        declaring = {method.cls for method in self._code.methods(member.cls, member.name)}
        is_framework = member.name in words.LIFECYCLE or (
            is_callback(member) and len(declaring) < 2
        )
        return not is_framework

    def _overrides_class(self, member: Site) -> bool:
        """Whether it varies a method of one of the app's classes, where a listener's does not."""
        inherited = self._code.methods(member.cls, member.name)
        bases = [method for method in inherited if method.cls is not member.cls]
        return bool(bases) and bases[-1].cls.kind == "class" and not is_callback(bases[-1])

    def _both(self, makers: list[_Stop], callers: list[_Stop]) -> Sequence[Owner | _Stop]:
        """Of the screens that make an object, those that call it, where the making says little."""
        making = self._climb(makers, _Mode.PLAIN)
        if len(making) == 1 and len({site.file for site in making[0].path}) <= NEAR_FILES:
            return making
        calling = self._climb(callers, _Mode.PLAIN)
        screens = {owner.screen for owner in making}
        return calling and ([it for it in calling if it.screen in screens] or making or calling)

    def _activities_in(self, variables: list[Site]) -> list[Owner]:
        """The activities for which a helper is written, as the types of its variables show."""
        written = ((getattr(v.node, "type", None) or "", v) for v in variables)
        names = ((simple_name(text), v) for text, v in written if "static" not in v.modifiers)
        classes = (self._code.find_class(name, v) for name, v in names if name in self._activities)
        leaves = (cls for cls in classes if cls and not self._code.subclasses(cls))
        return [Owner(screen) for cls in leaves if (screen := self._app.screens.of_class(cls))]

    def _users(self, member: Site, site: Site) -> list[Site]:
        if member.is_field or "get" in member.modifiers:
            if "enum" in member.modifiers:
                # A constant's own method runs where it is called, not wherever the enum is named.
                declared = self._code.methods(member.owner, site.method.name) if site.method else []
                if calls := [call for it in declared for call in self._code.callers(it)]:
                    return calls
                return [
                    s for s in self._code.sites(member.owner.name) if s.owner is not member.owner
                ]
            return self._code.references(member)
        return list(self._branches.leading_to(site, self._code.callers(member)))

    def _is_own_call(self, user: Site, member: Site) -> bool:
        if user.receiver and not isinstance(user.receiver.node, This):
            return False
        mine, theirs = member.owner, user.owner
        return mine in self._code.ancestors(theirs) or theirs in self._code.ancestors(mine)

    def _makers_of(self, cls: Site, is_loose: bool) -> list[_Stop]:
        """The code that constructs a helper or inflates a view; loosely, that given one too."""
        if self._app.screens.of_class(cls) or self._runs_in_background(cls):
            return []
        if not cls.name:
            return [_Stop(cls.parent or cls)]
        named = self._code.sites(cls.name, self._code.files_seeing(cls), glance.is_called)
        calls = (site for site in named if isinstance(site.node, Call))
        found = [call for call in calls if self._code.constructed_by(call) is cls]
        is_injected = all(_INJECTS.search(call.file) for call in found)
        found += self.layout_uses(cls.qualified)
        if is_loose and is_injected:
            users = (c for f in self._code.files_seeing(cls) for c in self._code.classes_in(f))
            fields = (field for user in users for field in user.parts("fields"))
            found += (field for field in fields if self._holds(field, cls))
        return [_Stop(site) for site in found]

    def _holds(self, field: Site, cls: Site) -> bool:
        named = getattr(field.node, "type", None) or self._code.sites_under(field, cls.name)
        is_named = cls.name in named if isinstance(named, str) else bool(named)
        return is_named and self._code.class_of(field) is cls

    def _runs_in_background(self, cls: Site) -> bool:
        """Services and their kin outlive screens. A receiver that a screen makes does not."""
        return any(map(_BACKGROUND.fullmatch, self._code.library_bases(cls)))

    def _heirs_of(self, member: Site) -> list[Site]:
        """The concrete classes whose objects run this member."""
        family = [member.owner, *self._code.subclasses(member.owner)]
        concrete = [cls for cls in family if "abstract" not in cls.modifiers] or family
        return [cls for cls in concrete if self._inherits(cls, member)]

    def _inherits(self, cls: Site, member: Site) -> bool:
        if not isinstance(member.node, Method) or "private" in member.modifiers:
            return True
        for method in self._code.methods(cls, member.name):
            if method is member:
                break
            body = method.part("body")
            is_same = len(method.parts("params")) == len(member.parts("params"))
            if is_same and body and not self._code.sites_under(body, member.name):
                return False
        return True

    def layout_uses(self, word: str) -> list[Site]:
        resources = self._app.project.resources
        return [use for resource in resources.containing(word) for use in self.uses_of(resource)]

    def uses_of(self, resource: str) -> list[Site]:
        """The code that loads a resource such as "layout/main", or one that includes it."""
        found = []
        resources = [resource]
        for current in resources:
            kind, _, name = current.partition("/")
            found += self._code.resource_uses(kind, name)
            if kind == "layout":
                found += (s for s in self._code.sites(binding_class(name)) if _is_inflated(s))
            holders = self._app.project.resources.mentioning(kind, name)
            resources += [holder for holder in holders if holder not in resources]
        return found


def _is_short(stop: _Stop, path: tuple[Site, ...]) -> bool:
    """Chains through many classes are mostly ones that no run takes."""
    return len(path) < MAX_HOPS and len({site.file for site in (stop.site, *path)}) <= MAX_FILES


def _is_static(member: Site) -> bool:
    is_shared = member.cls.kind in ("file", "companion", "object", "enum")
    return is_shared or "static" in member.modifiers


def _is_inflated(binding: Site) -> bool:
    return bool(binding.parent and binding.parent.name in ("inflate", "bind"))
