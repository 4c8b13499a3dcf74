"""The ways in which an app ties a widget to its code, one module each.

A module here is a template: it has a NAME, a PRIORITY (lower is tried first) and `find`. With
HEARS_ITEMS, it is also asked about the views around a button that has taken the touch.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from typing import Protocol, cast

from atg.link.handlers.query import Query, Response


class Template(Protocol):
    NAME: str
    PRIORITY: int

    def find(self, query: Query) -> Iterator[Response]:
        """The code that may respond. The caller chooses that of the right screen."""


@cache
def templates() -> list[Template]:
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    found = (cast("Template", importlib.import_module(name)) for name in names)
    return sorted(found, key=lambda template: (template.PRIORITY, template.NAME))
