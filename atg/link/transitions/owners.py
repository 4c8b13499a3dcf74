"""Which screens a piece of code runs for.

The search climbs from a method to its callers, and from a callback to the code that made its
object. A shared helper therefore belongs only to the screens that really call it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from atg.link.code import Site
from atg.link.effects import vocabulary as words
from atg.link.effects.branches import Branches
from atg.model import Screen
from atg.source.facts import CONSTRUCTOR, Call, Lambda, Method, This

if TYPE_CHECKING:
    from atg.app import App

MAX_HOPS = 10
MAX_STOPS = 400


class Owner(NamedTuple):
    screen: Screen
    path: tuple[Site, ...]  # from the screen's own code to the site that was asked about


class _Stop(NamedTuple):
    site: Site
    classes: frozenset[Site] | None = None  # the concrete classes that `this` may be


class Owners:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._branches = Branches(app.code)
        self._step = cache(self._step_from)
        self._heirs = cache(self._heirs_of)
        self.needs_gesture = cache(self._needs_gesture)

    def of(self, site: Site, family: Site | None = None) -> list[Owner]:
        classes = frozenset([family, *self._code.subclasses(family)]) if family else None
        start = _Stop(site, classes)
        return self._climb(start, is_loose=False) or self._climb(start, is_loose=True)

    def _climb(self, start: _Stop, is_loose: bool) -> list[Owner]:
        found: dict[Screen, Owner] = {}
        paths: dict[_Stop, tuple[Site, ...]] = {start: (start.site,)}
        pending = [start]
        for stop in pending:
            path = paths[stop]
            for further in self._step(stop, is_loose):
                if isinstance(further, Screen):
                    found.setdefault(further, Owner(further, path))
                elif further not in paths and len(path) < MAX_HOPS and len(paths) < MAX_STOPS:
                    paths[further] = (further.site, *path)
                    pending.append(further)
        return list(found.values())

    def _step_from(self, stop: _Stop, is_loose: bool) -> list[Screen | _Stop]:
        """A loose step also takes a callback to belong to whoever may call it."""
        site = stop.site
        member = member_of(site)
        if member is None:
            return []
        if routed := self._app.effects.navigation.routes.around(site):
            return [routed]
        if _is_static(member):
            return [_Stop(user) for user in self._users(member, site)]
        heirs = [cls for cls in self._heirs(member) if stop.classes is None or cls in stop.classes]
        screens = [screen for cls in heirs if (screen := self._app.screens.of_class(cls))]
        if screens and not self._code.subclasses(member.owner):
            return list(screens)
        users = [] if _is_lifecycle(member) else self._users(member, site)
        found: list[Screen | _Stop] = []
        if _is_callback(member) or not users:
            found += screens
            if _is_callback(member) or "private" not in member.modifiers:
                found += (maker for cls in heirs for maker in self._makers(cls))
        elif is_loose:
            found += screens
        is_placed = bool(found)
        for user in users:
            if self._is_own_call(user, member):
                found.append(_Stop(user, frozenset(heirs)))
            elif is_loose or not is_placed:
                found.append(_Stop(user))
        return found if found or not is_loose else list(self._app.screens.around(site))

    def _users(self, member: Site, site: Site) -> list[Site]:
        if member.is_field or "get" in member.modifiers:
            if "enum" in member.modifiers:
                return [
                    s for s in self._code.sites(member.owner.name) if s.owner is not member.owner
                ]
            return self._code.references(member)
        if member.name == CONSTRUCTOR:
            return []
        return [call for call in self._code.callers(member) if self._branches.allows(site, call)]

    def _is_own_call(self, user: Site, member: Site) -> bool:
        if user.receiver and not isinstance(user.receiver.node, This):
            return False
        mine, theirs = member.owner, user.owner
        return mine in self._code.ancestors(theirs) or theirs in self._code.ancestors(mine)

    def _makers(self, cls: Site) -> Iterator[Screen | _Stop]:
        """The code that constructs a class other than a screen, and the layouts that hold it."""
        if self._app.screens.of_class(cls):
            return
        if not cls.name:
            yield _Stop(cls.parent or cls)
            return
        for site in self._code.sites(cls.name):
            if isinstance(site.node, Call) and self._code.constructed_by(site) is cls:
                yield _Stop(site)
        yield from (_Stop(site) for site in self.layout_uses(cls.qualified))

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
                binding = (
                    "".join(part[:1].upper() + part[1:] for part in name.split("_")) + "Binding"
                )
                found += (s for s in self._code.sites(binding) if _is_inflated(s))
            holders = self._app.project.resources.mentioning(kind, name)
            resources += [holder for holder in holders if holder not in resources]
        return found

    def _needs_gesture(self, site: Site) -> bool:
        """Whether code runs only after a gesture, as far as its own file tells."""
        pending = [site]
        for current in pending:
            if is_in_listener(current):
                continue
            member = member_of(current)
            named = self._code.sites(member.name, [member.file]) if member else []
            callers = [call for call in named if isinstance(call.node, Call) and call.method]
            if member is None or _is_callback(member) or not callers:
                if member is None or not _takes_view(member):
                    return False
            pending += [call for call in callers if call not in pending]
        return True


def member_of(site: Site) -> Site | None:
    """The method or field of a named class, or of the file, that holds a site."""
    for inner in site.lineage():
        holder = inner.parent
        if holder and holder.kind and (holder.name or holder.kind in ("file", "companion")):
            return inner if not inner.kind else None
    return None


def is_in_listener(site: Site) -> bool:
    for scope in site.lineage():
        if isinstance(scope.node, Method):
            names = [scope.name, *(annotation.name for annotation in scope.parts("annotations"))]
        elif isinstance(scope.node, Lambda) and (call := scope.passed_to):
            labels = dict(zip(call.args, getattr(call.node, "arg_names", ()), strict=False))
            names = [call.name, labels.get(scope) or ""]
        else:
            continue
        if any(map(words.GESTURE.fullmatch, names)):
            return True
    return False


def _is_static(member: Site) -> bool:
    holder = member.cls
    if {"static", "enum"} & set(member.modifiers):
        return True
    return holder.kind in ("file", "companion", "object", "enum")


def _is_lifecycle(member: Site) -> bool:
    return member.name in words.LIFECYCLE


def _is_callback(member: Site) -> bool:
    if member.is_field:
        return True
    is_marked = "override" in member.modifiers or any(
        annotation.name.startswith(("On", "Override", "Subscribe"))
        for annotation in member.parts("annotations")
    )
    return is_marked or member.name == CONSTRUCTOR or _is_lifecycle(member)


def _takes_view(member: Site) -> bool:
    """The shape of a method that a layout names in `android:onClick`."""
    return [getattr(param.node, "type", "") for param in member.parts("params")] == ["View"]


def _is_inflated(binding: Site) -> bool:
    return bool(binding.parent and binding.parent.name in ("inflate", "bind"))
