"""How one screen leads to another, whether by the app's code or by the framework."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache

from msgspec import Struct

from atg.app import App
from atg.link.transitions.causes import Causes, causes_of
from atg.link.transitions.imitations import imitations
from atg.model import Screen, ScreenKind, Transition, Widget

MOST_SEARCHED = 30  # screens whose ways in are read for one question


class Way(Struct, frozen=True):
    source: Screen
    target: Screen
    transition: Transition | None = None  # None where the framework opens a popup
    opener: Widget | None = None  # what is tapped for such a popup

    @property
    def is_automatic(self) -> bool:
        return self.transition is not None and self.transition.is_automatic

    @property
    def is_long_press(self) -> bool:
        return self.target.name.endswith(("#context", "#actions"))


class Ways:
    def __init__(
        self, app: App, more: Sequence[Transition] = (), most_searched: int = MOST_SEARCHED
    ) -> None:
        """`more` are launches that the source does not state."""
        self._app = app
        self._more = more
        self._most_searched = most_searched
        self.into = cache(self._into)
        self.causes = cache(self._causes)
        self.imitations = cache(self._imitations)

    def _into(self, screen: Screen) -> list[Way]:
        screens = self._app.screens
        found = [
            Way(holder, screen, opener=widget)
            for holder in self._family(screens.owner(screen))
            if holder != screen
            for widget in screens.tree(holder).walk()
            if screens.popup_of(widget) == screen
        ]
        found += [Way(it.source, screen, it) for it in self._app.graph.into(screen)]
        found += [Way(it.source, screen, it) for it in self._more if it.target == screen]
        pressed = Way(screens.owner(screen), screen)
        return found or ([pressed] if pressed.is_long_press else [])

    def _family(self, screen: Screen) -> list[Screen]:
        return [screen, *self._app.screens.popups(screen)]

    def trigger(self, way: Way) -> Widget | None:
        return self._app.graph.trigger(way.transition) if way.transition else way.opener

    def _causes(self, way: Way) -> Causes | None:
        return self._app.graph.causes(way.transition) if way.transition else None

    def _imitations(self, way: Way) -> list[Causes | None]:
        """What each call that takes the way without a gesture waits for."""
        calls = imitations(self._app, way.source, way.target, self.trigger(way))
        return [causes_of(self._app.code, call) for call in calls]

    def is_manual(self, way: Way) -> bool:
        """Whether a test takes it by a gesture. Dearer than `is_automatic`, and more exact."""
        causes = self.causes(way) if way.is_automatic else None
        return not way.is_automatic or bool(causes and causes.listeners)

    def route(
        self,
        starts: Collection[Screen],
        goals: Collection[Screen],
        is_allowed: Callable[[Way], bool] = lambda _: True,
    ) -> list[Way] | None:
        """The shortest chain of allowed ways from one of the starts to one of the goals."""
        onward: dict[Screen, list[Way]] = {goal: [] for goal in goals}
        pending = list(onward)
        for searched, screen in enumerate(pending):
            if screen in starts:
                return onward[screen]
            for way in self.into(screen) if searched < self._most_searched else ():
                if way.source not in onward and is_allowed(way):
                    onward[way.source] = [way, *onward[screen]]
                    pending.append(way.source)
        return None

    def with_menus(self, way: Way, showing: Collection[Screen]) -> Iterator[Way]:
        """A way, after those that open the menu or drawer in which its trigger is."""
        trigger, screens = self.trigger(way), self._app.screens
        holders = [
            screen
            for screen in (self._family(way.source) if trigger and way.transition else ())
            if any(_is_same(it, trigger) for it in screens.tree(screen).walk())
        ]
        if holders and holders[0].kind in (ScreenKind.MENU, ScreenKind.DRAWER):
            yield from self.route({way.source, *showing}, holders[:1]) or ()
        yield way


def _is_same(widget: Widget, trigger: Widget | None) -> bool:
    is_shown = all(it.attributes.get("visibility") != "gone" for it in widget.lineage())
    return trigger is not None and widget.place == trigger.place and is_shown
