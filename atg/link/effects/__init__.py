"""What a body of code does: what it opens, leaves for, closes, says and calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from atg.link.code import ANYWHERE, Context, Site
from atg.link.effects import vocabulary as words
from atg.link.effects.extras import fragments_asked_for
from atg.link.effects.navigation import Navigation
from atg.link.effects.outcomes import Outcome
from atg.link.effects.signs import Signs
from atg.link.effects.trace import Found, Frame, Interest, Trace
from atg.model import Effect

if TYPE_CHECKING:
    from atg.app import App


class Effects:
    def __init__(self, app: App) -> None:
        self._app = app
        self.navigation = Navigation(app)
        signs = Signs(app.code, words.SIGNS_OF_EFFECT)
        self._everything = Interest(self.navigation.outcomes, signs, hears_observers=True)
        signs = Signs(app.code, words.SIGNS_OF_FRAGMENT)
        self._fragments = Interest(self.navigation.showing, signs, hears_observers=False)
        self._known: dict[tuple[Site, Context, Site | None], tuple[Effect, ...]] = {}

    def of(
        self, body: Site, context: Context = ANYWHERE, screen: Site | None = None
    ) -> tuple[Effect, ...]:
        """The effects of a block, lambda or method, its own before those of what it calls.

        `screen` is the class of the screen on which a shared view's code runs.
        """
        key = (body, context, screen)
        if key not in self._known:
            self._known[key] = ()  # an activity's branch may launch the activity again
            self._known[key] = tuple(self._effects(Frame(body, context), screen))
        return self._known[key]

    def _effects(self, start: Frame, shown_on: Site | None) -> Iterator[Effect]:
        nearest: dict[Outcome, Found] = {}
        attached = self.navigation.attached(start.body, start.context)
        traced = [Found(it, (start.body,), False) for it in attached] or self.trace(
            [start], shown_on
        )
        for found in sorted(traced, key=lambda it: len(it.path)):
            key = found.outcome._replace(intent=None)
            first = nearest.setdefault(key, found)
            if not found.is_conditional:
                nearest[key] = first._replace(is_conditional=False)
        for (kind, screen, detail, intent), path, is_conditional in nearest.values():
            effect = Effect(kind, path[-1].place, screen, detail, len(path) - 1, is_conditional)
            yield effect
            if screen and intent:
                fragments = fragments_asked_for(self._app, intent, screen)
                yield from (replace(effect, screen=fragment) for fragment in fragments[:1])

    def trace(self, starts: list[Frame], screen: Site | None = None) -> list[Found]:
        return Trace(self._app.code, self._everything, starts, screen).found

    def trace_fragments(self, starts: list[Frame]) -> list[Found]:
        """A far cheaper trace, which is sure to find only the fragments that are shown."""
        return Trace(self._app.code, self._fragments, starts).found
