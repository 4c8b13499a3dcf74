"""Which code belongs to a widget. Ids are shared, so a match elsewhere proves nothing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from atg.link.code import Site
from atg.model import Role, Screen, ScreenKind, Widget
from atg.source.resources import binding_class

if TYPE_CHECKING:
    from atg.app import App

_NEAREST = 100


class Rank(NamedTuple):
    """How surely code is a widget's. The greater is the likelier."""

    is_sure: bool
    signs: int  # how many of the next two hold
    naming: int  # it names the widget's resource
    serving: int  # it serves the widget's screen
    nearness: int


class Scope:
    def __init__(self, app: App, widget: Widget, screen: Screen | None) -> None:
        self._app = app
        self._code = app.code
        self._screen = screen
        self._widget = widget
        # The resource that declares the widget, then those that include it.
        self.resources = list(dict.fromkeys(w.resource for w in widget.lineage() if w.resource))

    @cached_property
    def own_class(self) -> Site | None:
        return self._code.class_named(self._screen.name.partition("#")[0]) if self._screen else None

    @cached_property
    def classes(self) -> list[Site]:
        """The screen's own class, then the classes that inflate the widget's resource."""
        users = (site.owner for site in self.inflations(self.resources[:1]))
        found = [self.own_class, *(cls for cls in users if not self._is_foreign(cls))]
        found += self.host_classes if self._is_for_host else []
        return list(dict.fromkeys(filter(None, found)))

    @cached_property
    def host_classes(self) -> list[Site]:
        hosts = self._app.graph.hosts(self._screen) if self._screen else []
        return list(filter(None, (self._code.class_named(host.name) for host in hosts)))

    @cached_property
    def screen_files(self) -> dict[str, int]:
        """The files that serve the screen, and how closely: most for its own class."""
        if self._screen is None:
            return {}
        files = dict.fromkeys((cls.file for cls in self._app.screens.classes(self._screen)), 1)
        lineage = self._bases(self.own_class) if self.own_class else []
        files |= {
            cls.file: _NEAREST - distance for distance, cls in reversed(list(enumerate(lineage)))
        }
        if self._is_for_host:
            bases = (base for host in self.host_classes for base in self._bases(host))
            files = dict.fromkeys((base.file for base in bases), 1) | files
        if self._widget.key:
            files = dict.fromkeys((cls.file for cls in self._menu_delegates(lineage)), 1) | files
        if self._screen.place:
            files.setdefault(self._screen.place.file, 2)
        return files

    def _bases(self, cls: Site) -> list[Site]:
        """Without interfaces, which are often declared in the file of another screen."""
        return [base for base in self._code.ancestors(cls) if base.kind != "interface"]

    def _menu_delegates(self, lineage: list[Site]) -> list[Site]:
        """The classes that a screen makes, if it passes its menu's events on, as to its pages."""
        code = self._code
        calls = code.sites("onOptionsItemSelected", [cls.file for cls in lineage])
        receivers = (call.receiver for call in calls if call.receiver)
        if not any(r.name and "toggle" not in r.name.lower() for r in receivers):
            return []
        made = (code.constructed_by(site) for site in lineage[0].walk() if site.name[:1].isupper())
        return [base for cls in filter(None, made) for base in self._bases(cls)]

    @property
    def _is_for_host(self) -> bool:
        """Whether the activity may respond although the widget is a fragment's."""
        widget = self._widget
        return widget.role in (Role.UP, Role.DRAWER_BUTTON) or "onClick" in widget.attributes

    @property
    def own_files(self) -> list[str]:
        """The files that name the very resource which declares the widget."""
        return [file for file, nearness in self.resource_files.items() if nearness == _NEAREST]

    @cached_property
    def resource_files(self) -> dict[str, int]:
        """The files that name the widget's resource or one around it: most for its own."""
        files: dict[str, int] = {}
        for distance, resource in enumerate(self.resources):
            for word in _words_for(resource):
                for file in self._code.files_naming(word):
                    if self._names(file, resource):
                        files.setdefault(file, _NEAREST - distance)
        if self._widget.place and self._widget.resource is None:
            files.setdefault(self._widget.place.file, _NEAREST)
        return files

    def _names(self, file: str, resource: str) -> bool:
        kind, _, name = resource.partition("/")
        signs = (f"{kind}.{name}", binding_class(name), f"synthetic.main.{name}")
        return any(self._code.sources.holds(file, sign) for sign in signs)

    def is_screens_own(self, site: Site) -> bool:
        """Whether code is in the file of the screen's class or of a base class."""
        return self.screen_files.get(site.file, 0) > 1

    def files_naming(self, word: str) -> list[str]:
        """The files of the screen or of the widget's resources that hold a word."""
        files = self._code.files_naming(word)
        return [file for file in files if file in self.screen_files or file in self.resource_files]

    def likely_files(self, word: str) -> list[str]:
        """The files that hold a word. Of very many, only those that may concern the widget."""
        files = self._code.files_naming(word)
        return files if len(files) <= 6 or self._is_id_unique else self.files_naming(word)

    def inflations(self, resources: Iterable[str]) -> list[Site]:
        """Where code names these resources or their binding classes."""
        found = []
        for resource in resources:
            kind, _, name = resource.partition("/")
            files = [file for file in self.resource_files if self._names(file, resource)]
            found += [
                s for s in self._code.sites(name, files) if getattr(s.node, "type", "") == kind
            ]
            found += self._code.sites(binding_class(name), files) if kind == "layout" else []
        return found

    def accepts_binding(self, name: str) -> bool:
        layouts = (resource.partition("/")[2] for resource in self.resources)
        return not self.resources or name in map(binding_class, layouts)

    @cached_property
    def _declarers(self) -> Sequence[str]:
        name = self._widget.key or self._widget.id
        return self._app.project.resources.naming_id(name) if name else []

    @cached_property
    def _is_id_unique(self) -> bool:
        return len(self._declarers) == 1

    def rank(self, sites: Sequence[Site]) -> Rank | None:
        """How surely code that runs through these sites is the widget's. None if it is not."""
        serving = max(self.screen_files.get(site.file, 0) for site in sites)
        naming = max(self.resource_files.get(site.file, 0) for site in sites)
        if not serving and any(self._is_foreign(site.owner) for site in sites):
            return None
        if not naming and self._uses_rival(sites[0].file):
            return None
        nearness = max(self._nearness(site) for site in sites) if naming else 0
        is_sure = bool(serving or naming or self._is_id_unique)
        return Rank(is_sure, bool(serving) + bool(naming), naming, serving, nearness)

    def _uses_rival(self, file: str) -> bool:
        """Whether a file uses another resource that declares the same id."""
        rivals = (name for name in self._declarers if name not in self.resources)
        return bool(self.resources) and any(self._names(file, name) for name in rivals)

    def _nearness(self, site: Site) -> int:
        """How deep the innermost scope is that holds both the site and a use of the resource."""
        around = {scope for scope in site.lineage() if scope.kind or scope.method is scope}
        uses = (use for use in self._own_inflations if use.file == site.file)
        return max((len(around.intersection(use.lineage())) for use in uses), default=0)

    @cached_property
    def _own_inflations(self) -> list[Site]:
        return self.inflations(self.resources[:1])

    def _is_foreign(self, cls: Site) -> bool:
        """Whether a class is, or is inside, another screen that never shows this one."""
        if self._screen is None or cls.file in self.screen_files:
            return False
        others = (
            self._app.screens.of_class(outer)
            for outer in cls.lineage()
            if outer.name and outer.kind
        )
        other = next(filter(None, others), None)
        mine = self._app.screens.of_class(self.own_class) if self.own_class else None
        if other is None or mine is None or other.kind is ScreenKind.DIALOG:
            return False
        if other.kind is ScreenKind.ACTIVITY:
            hosting = (base for host in self.host_classes for base in self._bases(host))
            return bool(self.host_classes) and all(base.file != cls.file for base in hosting)
        return mine.kind is other.kind and not self._is_id_unique


def _words_for(resource: str) -> list[str]:
    kind, _, name = resource.partition("/")
    return [name, binding_class(name)] if kind == "layout" else [name]
