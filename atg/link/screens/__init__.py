"""Which screens an app has, and what each one shows. Everything is worked out on demand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING

from atg.errors import contained
from atg.link.code import ANYWHERE, Code, Context, Site, Value
from atg.link.screens.destinations import Destinations
from atg.link.screens.dialogs import Dialogs
from atg.link.screens.draft import Draft, container
from atg.link.screens.furnishing import Furnisher
from atg.link.screens.menus import Host
from atg.link.screens.overlays import Overlays
from atg.link.screens.pages import Pages
from atg.link.screens.reading import Reader, known
from atg.link.screens.roster import Roster
from atg.link.screens.search import Search, has_id, has_text
from atg.link.screens.titles import Titles, shown_in
from atg.link.screens.users import Users
from atg.link.screens.window import assemble
from atg.model import Screen, ScreenKind, Widget

if TYPE_CHECKING:
    from atg.source.project import Project

__all__ = ["Screens"]


class Screens:
    def __init__(self, project: Project, code: Code) -> None:
        self._project = project
        self._code = code
        reader = Reader(project, code)
        self._roster = roster = Roster(reader)
        self._overlays = overlays = Overlays(reader, roster)
        self._destinations = Destinations(reader)
        self._furnisher = Furnisher(reader, roster, overlays)
        self._dialogs = Dialogs(reader, roster, overlays, self._furnisher)
        self._pages = Pages(reader, roster, self._furnisher, self._dialogs)
        self._users = Users(reader, roster, self._destinations)
        self._search = Search(reader, self._users, overlays)
        self._titles = Titles(reader, roster)
        self._drafts: dict[Screen, Draft] = {}
        self._owners: dict[Screen, Screen] = {}
        self._opens: dict[Widget, Screen] = {}
        self._listeners: dict[Widget, Value] = {}
        self._originals: dict[Widget, tuple[Screen, Widget]] = {}
        self._window = cache(self._assemble)
        self._having = cache(self._find_having)
        self._inflated = cache(self._inflate)
        self.named = cache(self._named)
        self.title = cache(self._title)

    def launchers(self) -> list[Screen]:
        return self._launchers

    @cached_property
    def _launchers(self) -> list[Screen]:
        return [self._roster.activity(entry.name) for entry in self._project.manifest.launchers]

    def _named(self, name: str) -> Screen | None:
        """The activity with this full or short name. An alias is its target."""
        manifest = self._project.manifest
        name = name.rpartition("/")[2].replace("$", ".")
        ending = "." + name.lstrip(".")
        declared = (it for it in (*manifest.activities, *manifest.aliases) if it.endswith(ending))
        activity = manifest.activity(name) or manifest.activity(min(declared, key=len, default=""))
        return self._roster.activity(activity.name) if activity else None

    def all(self) -> list[Screen]:
        """Every screen. This reads most of the app."""
        tops = (
            self._code.top(file)
            for file in self._project.code_files
            if self._overlays.may_be_in(file)
        )
        makers = self._overlays.makers(tuple(tops))
        built = [screen for maker in makers for screen in self._overlays.screens(maker)]
        screens = [*self._roster.all(), *self._destinations.all(), *built]
        return sorted(
            {draft.screen for screen in screens for draft in self._draft(screen).family()}
        )

    def of_class(self, cls: Site | str) -> Screen | None:
        """The activity, fragment or dialog that a class is."""
        if isinstance(cls, Site):
            return self._roster.of_class(cls)
        if activity := self._project.manifest.activity(cls.replace("$", ".")):
            return self._roster.activity(activity.name)
        found = self._code.class_named(cls)
        return self._roster.of_class(found) if found else None

    def stands_apart(self, cls: Site) -> bool:
        """Whether a class is a screen, a view or an adapter, or a base class of those."""
        return self._roster.stands_apart(cls)

    def of_site(self, call: Site, context: Context = ANYWHERE) -> Screen | None:
        """The dialog or popup that a call builds, or the Compose destination that it declares."""
        return self._overlays.screen(call, context) or self._destinations.declared_by(call)

    def origin(self, screen: Screen) -> Value | None:
        """The call that builds a dialog or popup, or the block of a Compose destination."""
        return self._overlays.origins.get(screen) or self._destinations.origins.get(screen)

    def around(self, site: Site) -> list[Screen]:
        """The activities, fragments, dialog classes and destinations that this code serves."""
        return self._users.around(site)

    def classes(self, screen: Screen) -> list[Site]:
        """Its own class, base classes, helpers, adapters and custom views."""
        return self._draft(self.owner(screen)).classes

    def owner(self, screen: Screen) -> Screen:
        """The screen of which this is one of the `popups`, or else the screen itself."""
        return self._owners.get(screen, screen)

    def listener(self, widget: Widget) -> Value | None:
        """The listener that a dialog's button or a Compose widget is made with."""
        return self._listeners.get(widget)

    def tree(self, screen: Screen) -> Widget:
        return self._draft(screen).tree

    def popups(self, screen: Screen) -> list[Screen]:
        """Its menus and drawers, and the dialogs that need no code of their own to open."""
        draft = self._draft(screen)
        return [it.screen for it in draft.family()][1:] if draft.popups else []

    def popup_of(self, widget: Widget) -> Screen | None:
        """What the framework opens when this widget is tapped."""
        return self._opens.get(widget)

    def menu_of(self, screen: Screen, kind: str) -> Screen | None:
        """Its "context" menu or its "actions" mode."""
        name = f"{screen.name}#{Host(kind)}"
        return next((popup for popup in self.popups(screen) if popup.name == name), None)

    def is_open(self, screen: Screen) -> bool:
        """Whether it may show widgets that its tree lacks, other than those of its fragments."""
        return any(
            widget.is_open and "adapter" not in widget.attributes and not _holds_fragment(widget)
            for widget in self.tree(screen).walk()
        )

    def is_used(self, resource: str) -> bool:
        """Whether anything may load a resource such as "layout/row"."""
        return self._users.is_used(resource)

    def _title(self, screen: Screen) -> str | None:
        def from_tree() -> Iterator[str | None]:
            yield self._draft(screen).title
            yield from shown_in(self.tree(screen))

        is_page = screen.kind in (ScreenKind.ACTIVITY, ScreenKind.FRAGMENT)
        cls = self._code.class_named(screen.name) if is_page else None
        declared = self._titles.declared(screen, cls) if is_page else ()
        return next((text for text in chain(declared, from_tree()) if text and known([text])), None)

    def window(self, activity: Screen, fragments: Sequence[Screen] = ()) -> Widget:
        """A copy of the activity's tree with those fragments in it. See `original`."""
        return self._window(activity, tuple(fragments))

    def original(self, widget: Widget) -> tuple[Screen, Widget]:
        """The screen and the widget of which a window's widget is the copy."""
        return self._originals[widget]

    def _assemble(self, activity: Screen, fragments: tuple[Screen, ...]) -> Widget:
        trees = []
        for screen in (activity, *fragments):
            originals: dict[Widget, Widget] = {}
            trees.append((screen, self.tree(screen).copy(originals)))
            self._originals |= {copy: (screen, own) for copy, own in originals.items()}
        return assemble(trees[0][1], trees[1:])

    def having(self, id: str | None = None, text: str | None = None) -> list[Screen]:
        """The screens whose tree has this id or tag, or a label that holds this text."""
        return self._having(id, text)

    def _find_having(self, id: str | None, text: str | None) -> list[Screen]:
        candidates = self._search.by_id(id) if id else self._search.by_text(text or "")
        drafts = (draft for screen in candidates for draft in self._draft(screen).family())
        return sorted({d.screen for d in drafts if any(_fits(w, id, text) for w in d.tree.walk())})

    def unplaced(self, id: str | None = None, text: str | None = None) -> list[Widget]:
        """The declarations in resources, whether or not a screen is known to use them."""
        resources = self._project.resources
        declaring = resources.naming_id(id) if id else resources.showing_text(text or "")
        found = {
            widget.place: widget
            for resource in declaring
            for widget in self._inflated(resource)
            if widget.resource == resource and _fits(widget, id, text)
        }
        return list(found.values())

    def _inflate(self, resource: str) -> list[Widget]:
        return self._furnisher.views.widgets_in(resource)

    def _draft(self, screen: Screen) -> Draft:
        if screen not in self._drafts:
            for draft in self._built_or_unread(screen).family():
                self._drafts[draft.screen] = draft
                self._owners[draft.screen] = screen
                self._opens |= dict.fromkeys(draft.openers, draft.screen)
                self._listeners |= draft.listeners
        return self._drafts[screen]

    def _built_or_unread(self, screen: Screen) -> Draft:
        """After a fault of ours the screen may show anything, which keeps the rules quiet."""
        with contained(self._project.problems.append, screen.file, f"{screen.name} is not read"):
            return self._build(screen)
        return Draft(screen, replace(container(), is_open=True))

    def _build(self, screen: Screen) -> Draft:
        if origin := self._overlays.origins.get(screen):
            return self._dialogs.built(screen, origin)
        if origin := self._destinations.origins.get(screen):
            draft = Draft(screen, container())
            self._furnisher.composer.fill(draft, draft.tree, origin.site, origin.context)
            return draft
        return self._pages.build(screen, self._code.class_named(screen.name))


def _fits(widget: Widget, id: str | None, text: str | None) -> bool:
    return (not id or has_id(widget, id)) and (not text or has_text(widget, text))


def _holds_fragment(widget: Widget) -> bool:
    return (widget.declared or "").endswith(("fragment", "FragmentContainerView"))
