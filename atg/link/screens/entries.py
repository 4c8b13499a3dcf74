"""The fixed choices that code lists: rows, tabs and menu items."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec import Struct

from atg.inflate import MenuItem
from atg.link.code import Context, Site, Value
from atg.link.code.nearby import NearbySearch
from atg.link.screens.reading import Reader, known
from atg.model import HOLE
from atg.source.facts import Call, Case, If, Lambda, Literal, Loop, Res, Variable

MAX_ENTRIES = 120


class Entry(Struct):
    site: Site
    texts: list[str] = []
    key: str | None = None  # its id, or the constant that stands for it
    icon: str | None = None
    position: int | None = None
    opens: str | None = None  # an activity
    folders: list[str] = []  # the entries under which alone it is listed

    def as_item(self, call: Site) -> MenuItem:
        title, *others = self.texts or [HOLE]
        item = MenuItem(title, self.key, icon=self.icon, other_labels=tuple(others))
        item.place, item.attributes = call.place, {"call": call.name}
        return item


def listed(reader: Reader, collection: Site, context: Context) -> list[Entry]:
    """The elements of an array, list or enum. None of them has a position after an unknown one."""
    for value in NearbySearch(reader.code).follow(collection, context):
        if isinstance(value.node, Res) and value.node.type == "array":
            return _array_entries(reader, value)
    return numbered(reader, NearbySearch(reader.code).elements(collection, context))


def _array_entries(reader: Reader, array: Value) -> list[Entry]:
    return [Entry(array.site, [text], position=at) for at, text in enumerate(reader.shown(array))]


def numbered(reader: Reader, values: Iterable[Value]) -> list[Entry]:
    entries: list[Entry] = []
    position: int | None = -1
    for value in list(values)[:MAX_ENTRIES]:
        entry = _entry(reader, value)
        if not entry.texts or value.site.within(Loop):
            position = None
        elif position is not None and not (entries and _are_rivals(entries[-1].site, entry.site)):
            position += 1
        entry.position = position
        entries.append(entry)
    return entries


def _entry(reader: Reader, value: Value) -> Entry:
    site = value.site
    entry = Entry(site, known(reader.shown(value)), _constant_of(site), reader.icon(site))
    if isinstance(site.node, Call):
        given = [arg for arg in site.args if not isinstance(arg.node, Lambda)]
        worded = [arg for arg in given if has_words(arg)]
        worded.sort(key=lambda arg: isinstance(arg.node, Literal))  # a literal may be a mere tag
        entry.texts = known(
            text for arg in worded for text in reader.near_texts(arg, value.context)
        )
        ids = (arg.name for arg in given if isinstance(arg.node, Res) and arg.node.type == "id")
        entry.key = next(ids, entry.key)
    if site.parent and "enum" in site.parent.modifiers:
        entry.texts = known([*_given_later(reader, site.parent), *entry.texts])
    if not entry.texts and entry.key and entry.key.isupper():
        entry.texts = [HOLE]
    return entry


def _given_later(reader: Reader, constant: Site) -> Iterator[str]:
    """Texts that an enum gives a constant once it has a context to read resources with."""
    for use in reader.sites((constant.cls,), [constant.name]):
        call = use.parent
        if call and call.receiver is use and call.name.startswith("set"):
            yield from (text for arg in call.args[:1] for text in reader.texts(arg))


def has_words(expression: Site) -> bool:
    """Whether a text is written right here, so that following the expression is worth its cost."""
    return any(
        node.type in ("string", "plurals", "array")
        if isinstance(node, Res)
        else isinstance(node, Literal) and isinstance(node.value, str) and bool(node.value)
        for node in expression.node.walk()
    )


def _are_rivals(first: Site, second: Site) -> bool:
    """Whether they lie in different branches of one conditional."""
    above = set(first.lineage())
    shared = next((site for site in second.lineage() if site in above), None)
    return shared is not None and isinstance(shared.node, If)


def varying(reader: Reader, text: Site | None, others: Iterable[Site | None]) -> list[Entry]:
    """One entry for each enum constant, branch or caller that a call is made for.

    `others` are the expressions that give the same thing's id and icon.
    """
    entries: dict[object, Entry] = {}
    for origin, value in _origins(reader, text):
        key = origin if isinstance(origin, str) else None
        entry = entries.setdefault(origin, Entry(value.site, key=key))
        if isinstance(value.node, Res) and value.node.type == "array":
            return _array_entries(reader, value)
        entry.texts += known(reader.shown(value))
    found = [entry for entry in entries.values() if entry.texts] or [*entries.values()][:1]
    for origin, value in (pair for other in others for pair in _origins(reader, other)):
        own = entries.get(origin) or (found[0] if len(found) == 1 else None)
        if own and isinstance(value.node, Res) and value.node.type == "id":
            own.key = value.site.name
        elif own and not own.icon:
            own.icon = reader.icon(value.site)
    for position, entry in enumerate(found):
        entry.position = position
    return found[:MAX_ENTRIES]


def _origins(reader: Reader, site: Site | None) -> Iterator[tuple[object, Value]]:
    """Each value, with what sets it apart. Mere alternatives for one thing share None."""
    shared = set(site.lineage()) if site else set()
    for value in reader.code.values(site):
        own = [above for above in value.site.lineage() if above not in shared]
        holder = next(filter(_sets_apart, own), None)
        if holder is None and site and site.method is site:
            holder = value.site
        constant = _constant_of(value.site) if holder else None
        yield constant or holder or value.context.via[-1:] or None, value


def _sets_apart(site: Site) -> bool:
    parent = site.parent
    if parent is None:
        return False
    is_element = getattr(parent.node, "op", "") == "array" or parent.name.endswith("Of")
    return is_element or isinstance(site.node, Case) or bool(getattr(site.node, "constructs", None))


def _constant_of(site: Site) -> str | None:
    """The enum constant that a value is written in, or the label of its branch."""
    holder = site.within(Variable, Case)
    if holder is None:
        return None
    if isinstance(holder.node, Case):
        return next((label.name for label in holder.parts("labels")), None) or None
    return holder.name if "enum" in holder.modifiers else None
