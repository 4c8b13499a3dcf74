"""From a resource or a piece of code, up to the screens that it serves."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from atg.link.code import Site
from atg.link.screens.compose import is_composable
from atg.link.screens.destinations import Destinations
from atg.link.screens.reading import Reader
from atg.link.screens.roster import Roster
from atg.model import Screen
from atg.source.facts import Call, Variable

MAX_STEPS = 6
MAX_VISITS = 150


class Users:
    def __init__(self, reader: Reader, roster: Roster, destinations: Destinations) -> None:
        self._reader = reader
        self._code = reader.code
        self._resources = reader.resources
        self._roster = roster
        self._destinations = destinations
        self._above = cache(self._find_above)
        self._served = cache(self._find_served)

    def around(self, site: Site) -> list[Screen]:
        start = self._holder(site)
        return [start] if isinstance(start, Screen) else self._served(start)

    def _find_served(self, start: Site) -> list[Screen]:
        screens: dict[Screen, None] = {}
        steps = {start: 0}
        pending = [start]
        for holder in pending:
            for user in self._above(holder):
                if isinstance(user, Screen):
                    screens[user] = None
                elif user not in steps and steps[holder] < MAX_STEPS and len(steps) < MAX_VISITS:
                    steps[user] = steps[holder] + 1
                    pending.append(user)
        return list(screens)

    def _holder(self, site: Site) -> Site | Screen:
        """The class, function or constant whose users are also the users of this site."""
        if site.is_kotlin and (destination := self._destinations.holding(site)):
            return destination
        owner = site.owner
        members = (above for above in site.lineage() if above.parent and above.parent.kind)
        member = next(
            (
                m
                for m in members
                if m.parent
                and m.parent.owner is owner
                and (m.parent.name or m.parent.kind in ("file", "companion"))
            ),
            None,
        )
        if member is None or member.kind or "enum" in member.modifiers:
            return owner
        if self._roster.stands_apart(owner):
            return owner
        is_shared = "static" in member.modifiers or owner.kind in ("file", "object")
        is_utility = len(self._code.files_naming(owner.name)) > 8 and not member.is_field
        is_plain = member.name.isidentifier() and not member.name.startswith("on")
        return member if is_shared or is_composable(member) or (is_utility and is_plain) else owner

    def _find_above(self, holder: Site) -> list[Site | Screen]:
        if isinstance(holder.node, Variable):
            return [self._holder(site) for site in self._code.references(holder)]
        if not holder.kind:
            return [self._holder(site) for site in self._code.callers(holder)]
        if self._roster.is_screen_like(holder):
            family = (holder, *self._code.subclasses(holder))
            return list(filter(None, map(self._roster.of_class, family)))
        if not holder.name:
            return []
        found = [self._holder(site) for site in self._making(holder)]
        outer = holder.parent.owner if holder.parent else None
        return [*found, *([outer] if outer and outer.parent and not found else [])]

    def _making(self, cls: Site) -> Iterator[Site]:
        """The code that makes, holds, extends or inflates a class."""
        named = re.compile(rf"\b{re.escape(cls.name)}\b")
        for file in self._code.files_naming(cls.name):
            for user in self._code.classes_in(file):
                types = [getattr(field.node, "type", None) or "" for field in user.parts("fields")]
                is_held = any(map(named.search, (*types, *getattr(user.node, "supertypes", ()))))
                if is_held and user is not cls and self._code.find_class(cls.name, user) is cls:
                    yield user
            for site in self._code.sites(cls.name, [file]):
                is_making = (
                    isinstance(site.node, Call)
                    or cls.kind == "enum"
                    or (site.parent and site.parent.args)
                )
                if is_making and site.owner is not cls:
                    yield site
        yield from self.naming(self._resources.containing(cls.qualified))

    def including(self, resources: Iterable[str]) -> list[str]:
        """These resources ("layout/row") and all that include them, near or far."""
        found = list(dict.fromkeys(resources))
        for resource in found:
            kind, _, name = resource.partition("/")
            found += [r for r in self._resources.mentioning(kind, name) if r not in found]
        return found

    def naming(self, resources: Iterable[str]) -> Iterator[Site]:
        """The code that names one of these resources, or one that includes it."""
        for resource in self.including(resources):
            kind, _, name = resource.partition("/")
            for file in self.files_naming(resource):
                top = self._code.top(file)
                uses = self._reader.uses((top,), kind) or self._reader.uses(
                    tuple(top.parts("classes")), kind
                )
                yield from (use.site for use in uses if use.name == name)

    def is_used(self, resource: str) -> bool:
        """Names can be put together at run time, and styles can name layouts. Both count."""
        for user in self.including([resource]):
            kind, _, name = user.partition("/")
            if kind in ("xml", "navigation") or self.files_naming(user):
                return True
            if self._code.files_naming(name) or f"@{user}" in self._styled:
                return True
        lookup = f'"{resource.partition("/")[0]}"'.encode()
        contents = self._code.sources.contents
        return any(lookup in contents[file] for file in self._code.files_naming("getIdentifier"))

    @cached_property
    def _styled(self) -> set[str]:
        styles = map(self._resources.style_items, self._resources.names("style"))
        return {value for items in styles for value in items.values()}

    def files_naming(self, resource: str) -> list[str]:
        kind, _, name = resource.partition("/")
        written = f"{kind}.{name}".encode()
        contents = self._code.sources.contents
        files = [file for file in self._code.files_naming(name) if written in contents[file]]
        binding = "".join(word[:1].upper() + word[1:] for word in name.split("_")) + "Binding"
        return files + (self._code.files_naming(binding) if kind == "layout" else [])
