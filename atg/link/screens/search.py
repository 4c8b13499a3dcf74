"""Which screens may show an id or a text, judged without building any tree."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from atg.catalog import ids_of, template
from atg.holes import contains, could_equal, is_blank
from atg.link.code import ANYWHERE, Site, Value
from atg.link.screens.draft import labels_of
from atg.link.screens.overlays import Overlays
from atg.link.screens.reading import Reader
from atg.link.screens.users import Users
from atg.model import Screen, Widget
from atg.source.facts import Call, Literal

MAX_SITES = 80

_BUTTON_SETTERS = ("setButton", "setPositiveButton", "setNegativeButton", "positiveText")
TAG_START = re.compile(rb'"(\w+)(?:\$|"\s*\+)')


def has_id(widget: Widget, name: str) -> bool:
    return any(could_equal(own, name) and not is_blank(own) for own in ids_of(widget))


def has_text(widget: Widget, text: str) -> bool:
    return any(contains(own.casefold(), text.casefold()) for own in labels_of(widget))


class Search:
    def __init__(self, reader: Reader, users: Users, overlays: Overlays) -> None:
        self._code = reader.code
        self._resources = reader.resources
        self._users = users
        self._overlays = overlays

    def by_id(self, name: str) -> list[Screen]:
        declaring = self._resources.naming_id(name)
        sites = list(self._users.naming(declaring))
        if not declaring:
            sites += [*self._code.resource_uses("id", name), *self._tags(name)]
        if not declaring and _is_part(name, "alert_dialog", "material_dialog"):
            sites += self._code.calls(*_BUTTON_SETTERS)
        if not declaring and _is_part(name, "bottom_item", "drawer_row"):
            sites += self._users.naming(self._resources.containing("NavigationView"))
            sites += self._code.subclasses("BottomNavigationView")
        return self._screens(sites)

    def _tags(self, name: str) -> Iterator[Site]:
        files = self._code.files_naming("testTag")
        named = self._code.sites(name) if files else []
        if literals := [it for it in named if (Value(it).text or "").rpartition(":id/")[2] == name]:
            yield from literals
            return
        starts: dict[str, list[str]] = {}
        for file in files:
            written = TAG_START.findall(self._code.sources.contents[file])
            for start in dict.fromkeys(map(bytes.decode, written)):
                if name.startswith(start):
                    starts.setdefault(start, []).append(file)
        for start, holding in starts.items():
            # Where the rest of the tag is one of the app's texts, that tells the screens apart.
            text = name.removeprefix(start).replace("_", " ")
            strings = [key for key in self._resources.holding(text) if self._is_exactly(key, text)]
            uses = [site for key in strings for site in self._code.resource_uses(*key)]
            yield from uses or self._code.sites(start, holding)

    def by_text(self, text: str) -> list[Screen]:
        """Where some resource has this very text, longer ones that hold it are left out."""
        holders = self._resources.holding(text)
        exact = [key for key in holders if self._is_exactly(key, text)]
        declaring = [r for key in exact for r in self._resources.mentioning(*key)]
        for written in (text, f"@android:string/{text.lower()}"):
            declaring += self._resources.with_value(written)
        sites = list(self._users.naming(declaring if exact else self._resources.showing_text(text)))
        for kind, name in (exact or holders)[:MAX_SITES]:
            sites += self._code.resource_uses(kind, name)
        quoted = f'"{text}'.encode(errors="replace")
        contents = self._code.sources.contents
        files = [file for file in self._code.files_naming(text) if quoted in contents[file]]
        sites += [site for site in self._code.sites(text, files) if isinstance(site.node, Literal)]
        return self._screens(sites)

    def _is_exactly(self, resource: tuple[str, str], text: str) -> bool:
        kind, name = resource
        read = {"array": self._resources.array, "plurals": self._resources.plural}
        return text.casefold() in map(
            str.casefold, read.get(kind, self._resources.string_variants)(name)
        )

    def _screens(self, sites: Iterable[Site]) -> list[Screen]:
        found: list[Screen] = []
        for site in list(dict.fromkeys(sites))[:MAX_SITES]:
            found += self._overlays_at(site)
            found += self._users.around(site)
        return list(dict.fromkeys(found))

    def _overlays_at(self, site: Site) -> Iterator[Screen]:
        """Those built beside a site, or by a helper that it is passed to."""
        overlays = self._overlays
        makers = overlays.near(site)
        if not makers and "Dialog" in site.owner.name:
            makers = overlays.makers((site.owner,))
        for maker in makers:
            yield from overlays.screens(maker)
        for call in (above for above in site.lineage() if isinstance(above.node, Call)):
            if call.name in ("getString", "getText", "inflate"):
                continue
            if cls := self._code.constructed_by(call):
                yield from (s for m in overlays.makers((cls,)) for s in overlays.screens(m))
                yield from self._users.around(cls) if "Dialog" in cls.name else ()
            for maker in overlays.makers(tuple(self._code.targets(call))):
                yield from filter(None, [overlays.screen(maker, ANYWHERE.enter(call))])


def _is_part(name: str, *templates: str) -> bool:
    widgets = (widget for tree in map(template, templates) for widget in tree.walk())
    return any(name in ids_of(widget) for widget in widgets if not widget.children)
