"""Following a value only as far as a constant is likely to lie.

Most texts and list items are the user's data. Tracing those would read half of the app.
"""

from __future__ import annotations

from atg.link.code import idioms
from atg.link.code.calls import Calls, is_parameter, is_written
from atg.link.code.sites import ANYWHERE, Context, Site, Value
from atg.link.code.values import Search
from atg.source.facts import Call, Member, Name, This

MAX_STEPS = 400
MAX_CALLS = 3

_FIXED = {"private", "final", "val", "const", "enum"}
_PASSES_ON = idioms.GIVES_FIRST_ARGUMENT | idioms.GIVES_RECEIVER | idioms.GIVES_ELEMENT | {"format"}


class NearbySearch(Search):
    def __init__(self, code: Calls, start: Context = ANYWHERE) -> None:
        super().__init__(code)
        self._most_calls = len(start.calls) + MAX_CALLS

    def follow(self, site: Site, context: Context) -> list[Value]:
        is_far = self.steps > MAX_STEPS or len(context.calls) > self._most_calls
        if is_far or _is_of_an_object(site) or _is_given_from_afar(site, context):
            return [Value(site, context)]
        field = self.code.declaration(site) if isinstance(site.node, (Name, Member)) else site
        if field and field.is_field and not _FIXED & {*field.modifiers}:
            return self._set_at_home(field, site, context)
        return super().follow(site, context)

    def _set_at_home(self, field: Site, use: Site, context: Context) -> list[Value]:
        """What a field is set to in its own file, which saves a search of the app."""
        key = (field, context.calls)
        if key in self.open:
            return []
        named = filter(is_written, self.code.sites(field.name, [field.file]))
        writes = (site.parent for site in named if self.code.declaration(site) is field)
        given = [field.part("value"), *(write.children[1] for write in writes if write)]
        self.open.add(key)
        found = self.each(given, context)
        self.open.remove(key)
        return found or [Value(use, context)]


def _is_of_an_object(site: Site) -> bool:
    receiver = site.receiver if isinstance(site.node, (Call, Member)) else None
    if receiver is None or isinstance(receiver.node, This) or site.name in _PASSES_ON:
        return False
    return isinstance(receiver.node, Call) or not receiver.name[:1].isupper()


def _is_given_from_afar(site: Site, context: Context) -> bool:
    method = site.parent if is_parameter(site) else None
    if method is None or method.method is not method or "private" in method.modifiers:
        return False
    return all(call.name not in (method.name, method.cls.name) for call in context.calls)
