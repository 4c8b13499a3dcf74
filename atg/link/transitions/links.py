"""A transition, with the evidence from which its trigger and its way back are worked out."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from atg.link.code import Site
from atg.model import Transition, Widget


class Opening(NamedTuple):
    """Code that opens a screen."""

    path: tuple[Site, ...]  # from the call that settles the target to the call that opens it
    family: Site | None = None  # the subclass for which a base class's code has this target
    made: Site | None = None  # the intent


class Link(NamedTuple):
    transition: Transition
    path: tuple[Site, ...] = ()  # the calls from the source's own code onwards
    made: Site | None = None
    is_trigger: Callable[[Widget], bool] | None = None  # where a resource declares the widget
    start: Site | None = None  # the site in `path` that settles the target
