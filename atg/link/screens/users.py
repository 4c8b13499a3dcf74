"""From a resource or a piece of code, up to the screens that it serves."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from atg.link.code import Site
from atg.link.screens.compose import is_composable
from atg.link.screens.destinations import Destinations
from atg.link.screens.reading import Reader
from atg.link.screens.roster import MAX_USERS, Roster
from atg.model import Screen
from atg.source.facts import Call, ClassLiteral, Variable
from atg.source.resources import binding_class

MAX_STEPS = 6
MAX_PLAIN_STEPS = 2  # through classes and functions that are not themselves part of the UI
MAX_CALLING_FILES = 16
MAX_VISITS = 80

# An app replaces a library's layout by giving its own the same name.
_LIBRARY_LAYOUT = re.compile(
    r"(exo|abc|design|mtrl|m3|material|mr|lb|cast|zxing|appintro|md)_|preference|select_dialog"
)
_WORD = re.compile(r"\w+")
_HOLDS = re.compile(rb"(?:va[rl] \w+ ?:|extends) \Z")
_MAKES = re.compile(rb"[ (<?,]|\.class|::")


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
        pending = [(start, 0, 0)]
        seen = {start}
        for holder, steps, plain in pending:
            for user in self._above(holder):
                if isinstance(user, Screen):
                    screens[user] = None
                elif user not in seen and steps < MAX_STEPS and len(seen) < MAX_VISITS:
                    is_plain = not (self._is_ui(user) or is_composable(user))
                    if not is_plain or plain < MAX_PLAIN_STEPS:
                        seen.add(user)
                        pending.append((user, steps + 1, plain + is_plain))
        return list(screens)

    def _is_ui(self, holder: Site) -> bool:
        return bool(holder.kind) and self._roster.stands_apart(holder)

    def _holder(self, site: Site) -> Site | Screen:
        """The class, function or constant whose users are also the users of this site."""
        if site.is_kotlin and (destination := self._destinations.holding(site)):
            return destination
        owner = site.owner
        members = (above for above in site.lineage() if above.parent and _is_named(above.parent))
        member = None if site is owner else next(members, None)
        if member is None or member.kind or owner.kind == "enum" or self._is_ui(owner):
            return owner
        is_shared = "static" in member.modifiers or owner.kind in ("file", "object")
        if is_shared or is_composable(member):
            return member
        is_utility = len(self._code.files_naming(owner.name)) > MAX_USERS
        return member if is_utility and member.name.isidentifier() else owner

    def _find_above(self, holder: Site) -> list[Site | Screen]:
        code = self._code
        if not holder.kind:
            files = {*code.files_naming(holder.name)}
            if holder.owner.parent:
                files &= {*code.files_naming(holder.owner.name)}
            if len(files) > MAX_CALLING_FILES and not is_composable(holder):
                return []
            find = code.references if isinstance(holder.node, Variable) else code.callers
            return [self._holder(site) for site in find(holder)]
        if self._roster.is_screen_like(holder):
            return list(
                filter(None, map(self._roster.of_class, (holder, *code.subclasses(holder))))
            )
        if not holder.name:
            return []
        found = [self._holder(site) for site in self._making(holder)]
        outer = holder.parent.owner if holder.parent else None
        return [*found, *([outer] if outer and outer.parent and not found else [])]

    def _making(self, cls: Site) -> Iterator[Site]:
        """The code that makes, holds, extends or inflates a class, or goes through an enum."""
        files = self._files_making(cls)
        for file in files if len(files) <= MAX_CALLING_FILES or self._is_ui(cls) else ():
            for user in self._code.classes_in(file):
                types = [getattr(field.node, "type", None) or "" for field in user.parts("fields")]
                written = (*types, *getattr(user.node, "supertypes", ()))
                is_held = any(cls.name in _WORD.findall(it) for it in written if cls.name in it)
                if is_held and user is not cls and self._code.find_class(cls.name, user) is cls:
                    yield user
            for site in self._code.sites(cls.name, [file]):
                is_making = isinstance(site.node, (Call, ClassLiteral)) or cls.kind == "enum"
                if is_making and site.owner is not cls:
                    yield site
        yield from self.naming(self._resources.containing(cls.qualified))

    def _files_making(self, cls: Site) -> list[str]:
        """Judged from bytes, to leave out the files that only call its static members."""
        sign = _is_gone_through if cls.kind == "enum" else _is_made_or_held
        return self._code.sources.showing(cls.name, sign, self._code.files_naming(cls.name))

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
                uses = self._reader.uses((top,), kind)
                if not any(use.name == name for use in uses):
                    uses = self._reader.uses(tuple(top.parts("classes")), kind)
                yield from (use.site for use in uses if use.name == name)

    def is_used(self, resource: str) -> bool:
        """Names can be put together at run time, and styles can name layouts. Both count."""
        for user in self.including([resource]):
            kind, _, name = user.partition("/")
            if kind in ("xml", "navigation") or self.files_naming(user):
                return True
            if self._code.files_naming(name) or f"@{user}" in self._styled:
                return True
            if kind == "layout" and (_LIBRARY_LAYOUT.match(name) or self._is_bound_as_other(name)):
                return True
        lookup = f'"{resource.partition("/")[0]}"'.encode()
        contents = self._code.sources.contents
        return any(lookup in contents[file] for file in self._code.files_naming("getIdentifier"))

    def _is_bound_as_other(self, layout: str) -> bool:
        """Whether code names the class that its `<data class="...">` asks for."""
        documents = self._resources.documents("layout", layout)
        names = (it.get("class") for _, root in documents for it in root.iterfind("data"))
        return any(self._code.files_naming(name.rpartition(".")[2]) for name in names if name)

    @cached_property
    def _styled(self) -> set[str]:
        styles = map(self._resources.style_items, self._resources.names("style"))
        return {value for items in styles for value in items.values()}

    def files_naming(self, resource: str) -> list[str]:
        kind, _, name = resource.partition("/")
        written = f"{kind}.{name}".encode()
        contents = self._code.sources.contents
        files = [file for file in self._code.files_naming(name) if written in contents[file]]
        return files + (self._code.files_naming(binding_class(name)) if kind == "layout" else [])


def _is_held(content: bytes, start: int) -> object:
    return _HOLDS.search(content, max(start - 80, 0), start)


def _is_made_or_held(content: bytes, start: int, end: int) -> object:
    return _MAKES.match(content, end) or _is_held(content, start)


def _is_gone_through(content: bytes, start: int, end: int) -> object:
    is_called = content.startswith(b".", end) and content[end + 1 : end + 2].islower()
    return is_called or _is_held(content, start)


def _is_named(cls: Site) -> bool:
    return bool(cls.kind and cls.name) or cls.kind in ("file", "companion")
