"""`android:onClick="save"`, which names a method of the activity."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.handlers.query import Query, Response
from atg.model import Event

NAME = "layout-onclick"
PRIORITY = 50


def find(query: Query) -> Iterator[Response]:
    name = query.widget.attributes.get("onClick", "")
    if query.event is not Event.TAP or not name.isidentifier():
        return
    found = query.overridden(name)
    yield from found
    for site in [] if found else query.code.sites(name):
        if site.method is site and len(site.parts("params")) == 1:
            yield Response(site)
