"""What a body of code does: what it opens, leaves for, closes, says and calls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from atg.link.code import ANYWHERE, Context, Site
from atg.link.effects.navigation import Navigation
from atg.link.effects.outcomes import Outcome
from atg.link.effects.trace import Found, Frame, Trace
from atg.model import Effect

if TYPE_CHECKING:
    from atg.app import App


class Effects:
    def __init__(self, app: App) -> None:
        self._code = app.code
        self.navigation = Navigation(app)
        self._known: dict[tuple[Site, Context], tuple[Effect, ...]] = {}

    def of(self, body: Site, context: Context = ANYWHERE) -> tuple[Effect, ...]:
        """The effects of a block, lambda or method, its own before those of what it calls."""
        if (body, context) not in self._known:
            nearest: dict[Outcome, Found] = {}
            for found in sorted(self.trace([Frame(body, context)]), key=lambda it: len(it.path)):
                first = nearest.setdefault(found.outcome, found)
                if not found.is_conditional:
                    nearest[found.outcome] = first._replace(is_conditional=False)
            self._known[body, context] = tuple(map(_effect, nearest.values()))
        return self._known[body, context]

    def trace(self, starts: list[Frame]) -> list[Found]:
        return Trace(self._code, self.navigation, starts).found


def _effect(found: Found) -> Effect:
    kind, screen, detail = found.outcome
    depth = len(found.path) - 1
    return Effect(kind, found.path[-1].place, screen, detail, depth, found.is_conditional)
