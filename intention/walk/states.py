"""Where the app may be: a back stack of activities, with what is open on each."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec import Struct

from atg.model import CONTENT, Screen, ScreenKind

_ACTIVITY = ScreenKind.ACTIVITY
DEPTH = 24  # older screens are forgotten


@dataclass(frozen=True, slots=True)
class Layer:
    screen: Screen
    is_stacked: bool = True  # Back removes it alone; a start fragment goes with its activity
    opener: int | None = field(default=None, compare=False)  # the step that brought it up


class State(Struct, frozen=True):
    layers: tuple[Layer, ...] = ()
    is_sure: bool = False  # every step since the last known screen was followed to its end
    adrift_from: Screen | None = None  # what was in front until it changed to we know not what

    @property
    def is_adrift(self) -> bool:
        return self.adrift_from is not None

    @property
    def top(self) -> Screen | None:
        return self.layers[-1].screen if self.layers else None

    @property
    def front(self) -> tuple[Layer, ...]:
        """The foreground activity and all that is on it."""
        at = len(self.layers) - 1
        while at > 0 and self.layers[at].screen.kind is not _ACTIVITY:
            at -= 1
        return self.layers[at:]

    @property
    def activity(self) -> Screen | None:
        first = self.front[0].screen if self.layers else None
        return first if first and first.kind is _ACTIVITY else None

    def opener_of(self, screen: Screen) -> int | None:
        """The step that brought up this screen or, if it came by itself, the one that holds it."""
        at = self._index(screen)
        below = self.layers[: None if at is None else at + 1]
        return next((layer.opener for layer in reversed(below) if layer.is_stacked), None)

    def holds(self, screen: Screen) -> bool:
        return self._index(screen) is not None

    def _index(self, screen: Screen) -> int | None:
        name = screen.name
        places = [at for at, layer in enumerate(self.layers) if layer.screen.name == name]
        return places[-1] if places else None

    def _with(self, layers: tuple[Layer, ...]) -> State:
        return State(layers[-DEPTH:], self.is_sure, self.adrift_from)

    def sure(self, is_sure: bool) -> State:
        return State(self.layers, is_sure, self.adrift_from)

    def adrift(self, left: Screen | None) -> State:
        return State(self.layers, False, left)

    def settled(self) -> State:
        return State(self.layers, self.is_sure)

    def without_overlays(self, *kinds: ScreenKind) -> State:
        layers = self.layers
        while (
            layers
            and layers[-1].screen.is_overlay
            and (not kinds or layers[-1].screen.kind in kinds)
        ):
            layers = layers[:-1]
        return self._with(layers)

    def opening(self, screen: Screen, opener: int | None, *, is_stacked: bool = True) -> State:
        under = self if screen.is_overlay else self.without_overlays()
        if under.top == screen:
            return under
        return under._with((*under.layers, Layer(screen, is_stacked, opener)))

    def returning_to(self, screen: Screen) -> State:
        """With a screen of the stack in front again. An activity keeps its fragments."""
        at = self._index(screen)
        if at is None:
            return self
        end = at + 1
        if screen.kind is _ACTIVITY:
            while end < len(self.layers) and self.layers[end].screen.kind in CONTENT:
                end += 1
        return self._with(self.layers[:end])

    def going_back(self) -> State:
        stacked = [at for at, layer in enumerate(self.layers) if layer.is_stacked]
        return self._with(self.layers[: stacked[-1] if stacked else 0])

    def finishing(self) -> State:
        return self._with(self.layers[: len(self.layers) - len(self.front)])
