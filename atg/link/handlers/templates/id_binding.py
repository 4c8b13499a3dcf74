"""A listener on a view from `findViewById`, `@BindView`, a binding class or a synthetic."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.handlers.listeners import registered
from atg.link.handlers.query import Query, Response

NAME = "id-binding"
PRIORITY = 30

_ABOUT_CHILDREN = re.compile("Item(Long)?(Click|Selected)|Navigation|Tab|Child|Group")


def find(query: Query) -> Iterator[Response]:
    is_menu_item = query.widget.key is not None
    return registered(
        query, query.views.uses, lambda name: is_menu_item or not _ABOUT_CHILDREN.search(name)
    )
