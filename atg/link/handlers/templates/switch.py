"""`case R.id.save:` in a listener, or the same branch of a `when`."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.handlers.branches import branch_responses
from atg.link.handlers.query import Query, Response

NAME = "switch"
PRIORITY = 10


def find(query: Query) -> Iterator[Response]:
    return branch_responses(query, is_case=True)
