"""What a single call comes to, before it is known how control reached it."""

from __future__ import annotations

from typing import NamedTuple

from atg.link.code import Site, Value
from atg.link.screens.reading import target_of
from atg.model import EffectKind, Screen
from atg.source.facts import Assign


class Outcome(NamedTuple):
    kind: EffectKind
    screen: Screen | None = None
    detail: str | None = None
    intent: Value | None = None  # with which the screen is opened


def opening(screens: list[Screen]) -> list[Outcome]:
    return [Outcome(EffectKind.OPEN, screen) for screen in dict.fromkeys(screens)]


def verb(use: Site) -> str:
    """The name of a call, or of the property that an assignment sets."""
    return target_of(use).name


def operands(use: Site) -> list[Site]:
    """The arguments of a call, or the value that an assignment gives."""
    return use.children[1:] if isinstance(use.node, Assign) else use.args
