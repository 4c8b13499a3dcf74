"""Where in the app a locator may point."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from msgspec import Struct, structs

from atg import catalog, holes
from atg.app import App
from atg.model import HOLE, Screen, Widget
from intention.locators import InvalidLocator, Match, Matcher, clues
from intention.model import Locator

TRANSLATIONS = 4
PART = 5  # a shorter text, such as a name, lies inside some language's word by chance


class Found(Struct, frozen=True):
    screen: Screen | None
    match: Match

    @property
    def widget(self) -> Widget:
        return self.match.widget


class Finder:
    """Matches locators against the app's screens, each pair once."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._matcher = cache(lambda tree: Matcher(tree, app.project.application_ids))
        self.translations = cache(self._translations)
        self._found: defaultdict[Locator, dict[str, list[Found]]] = defaultdict(dict)
        self.in_window = cache(self._in_window)
        self.holders = cache(self._holders)
        self.unplaced = cache(self._unplaced)

    def _translations(self, locator: Locator) -> list[Locator]:
        """The locator in the default locale, if it asks for the app's words in another."""
        resources = self._app.project.resources
        for text in asked_texts(locator)[:1]:
            is_default = resources.strings_containing(text) or resources.showing_text(text)
            if not is_default and not catalog.widget_for(None, text, text):
                is_whole = text in clues(locator).whole or (len(text) < PART and text.isascii())
                defaults = resources.translations_of(text, is_whole)[:TRANSLATIONS]
                return [_reworded(locator, text, default) for default in defaults] or [locator]
        return [locator]

    def _matches(self, locator: Locator, tree: Widget) -> list[Match]:
        try:
            return self._matcher(tree).match(locator)
        except InvalidLocator as fault:
            return self._matches(fault.mended, tree) if fault.mended else []

    def on(self, locator: Locator, screen: Screen) -> list[Found]:
        return self.on_each(locator, [screen])[0]

    def on_each(self, locator: Locator, screens: Collection[Screen]) -> list[list[Found]]:
        known = self._found[locator]
        for screen in screens:
            if screen.name not in known:
                matches = self._matches(locator, self._app.screens.tree(screen))
                known[screen.name] = [Found(screen, it) for it in matches]
        return [known[screen.name] for screen in screens]

    def _in_window(
        self, locator: Locator, activity: Screen, fragments: Sequence[Screen]
    ) -> list[Found]:
        """Matches of a path that names no id or text, and so depends on the whole window."""
        screens = self._app.screens
        placed = []
        for it in self._matches(locator, screens.window(activity, fragments)):
            screen, widget = screens.original(it.widget)
            placed.append(Found(screen, structs.replace(it, widget=widget)))
        return placed

    def _holders(self, locator: Locator) -> list[Screen]:
        """Every screen that declares what the locator names."""
        having = self._app.screens.having
        by_id = [screen for name in asked_ids(locator)[:1] for screen in having(id=name)]
        by_text = [screen for text in asked_texts(locator)[:1] for screen in having(text=text)]
        return [screen for screen in by_id if screen in by_text] or by_id or by_text

    def _unplaced(self, locator: Locator) -> Found | None:
        """A declaration on no known screen, or else a widget of the framework or a library."""
        name, text = next(iter(clues(locator).ids), None), next(iter(asked_texts(locator)), None)
        stock = catalog.widget_for(id=name) if name else catalog.widget_for(None, text, text)
        declared: list[Widget] = []
        if name and not name.startswith("android:"):
            declared = self._app.screens.unplaced(id=name.rpartition("/")[2])
        elif text:
            declared = self._app.screens.unplaced(text=text)
            declared = [it for it in declared if text.casefold() in _labels(it)]
        labelled = [it for it in declared if text and is_labelled(it, text)]
        if len(labelled or declared) == 1 or (declared and stock is None):
            return Found(None, Match((labelled or declared)[0]))
        return Found(None, Match(stock)) if stock else None


def _reworded(locator: Locator, old: str, new: str) -> Locator:
    text = locator.text and locator.text.replace(old, new)
    return replace(locator, selector=locator.selector.replace(old, new), text=text)


def _labels(widget: Widget) -> list[str]:
    labels = (widget.text, widget.description, widget.hint, *widget.other_labels)
    return [label.casefold() for label in labels if label]


def is_labelled(widget: Widget, text: str) -> bool:
    """Whether a text is the app's own for this widget or one inside it."""
    labels = (label for inner in widget.walk() for label in _labels(inner))
    return any(holes.contains(label, text.casefold()) for label in labels)


@lru_cache(maxsize=4096)
def asked_ids(locator: Locator) -> tuple[str, ...]:
    return tuple(name.rpartition("/")[2] for name in clues(locator).ids if HOLE not in name)


@lru_cache(maxsize=4096)
def asked_texts(locator: Locator) -> tuple[str, ...]:
    asked = clues(locator)
    texts = (locator.text, *asked.texts, *asked.descriptions)
    return tuple(text for text in texts if text and text.replace(HOLE, "").strip())
