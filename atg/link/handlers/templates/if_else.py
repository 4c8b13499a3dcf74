"""`if (item.getItemId() == R.id.save)` or `if (view == saveButton)` in a listener."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.handlers.branches import branch_responses
from atg.link.handlers.query import Query, Response

NAME = "if-else"
PRIORITY = 20


def find(query: Query) -> Iterator[Response]:
    return branch_responses(query, is_case=False)
