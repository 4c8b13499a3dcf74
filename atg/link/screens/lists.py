"""The rows that adapters put into lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from atg.inflate.views import hidden
from atg.link.code import ANYWHERE, Context, Site, Value
from atg.link.code.nearby import NearbySearch
from atg.link.screens.draft import label, with_role
from atg.link.screens.entries import Entry, has_words, listed, numbered
from atg.link.screens.labels import SHOWS_DATA
from atg.link.screens.reading import Reader, Scope, Use, argument_of, names, setter_name
from atg.link.screens.roster import Roster
from atg.model import HOLE, NESTED_IN, Role, Widget
from atg.source.facts import Call, Lambda, Literal, Res, This

ADAPTER_SETTERS = names("setAdapter setListAdapter swapAdapter")
_MAIN = re.compile(r"(?i)title|name|label|first|text1")
_ROW_MAKERS = names("onCreateViewHolder getView newView getGroupView getChildView instantiateItem")
_FACTORY = re.compile(r"^(create|new|make|build|inflate|from$)|^get\w*(View|Holder)$")
_MAX_FACTORIES = 3
_FILLS = names("addAll submitList setItems setData setList updateItems updateData")


class Adapter(NamedTuple):
    cls: Site | None  # None for a library's
    made: Value | None = None  # its construction


class Lists:
    def __init__(self, reader: Reader, roster: Roster) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self._made = cache(self._find_made)

    def adapters(self, given: Site | None, context: Context, depth: int = 0) -> list[Adapter]:
        found = []
        for value in self._code.values(given, context):
            site = value.site
            if site.name in ("ConcatAdapter", "MergeAdapter") and depth < 2:
                found += [a for arg in site.args for a in self.adapters(arg, context, depth + 1)]
            elif site.name.startswith("withLoadState") and depth < 2:
                found += self.adapters(site.receiver, context, depth + 1)
            elif isinstance(site.node, Call):
                cls = site.part("body") or self._code.class_of(site)
                found += [Adapter(cls, value)] if cls or site.args else []
        if not found and given and (cls := self._code.class_of(given)):
            found.append(Adapter(cls))
        return [it for it in found if not (it.cls and self._roster.is_screen_like(it.cls))]

    def scope(self, adapter: Adapter) -> Scope:
        """The adapter's classes, and those of its view holders."""
        if adapter.cls is None:
            return ()
        roster = self._roster
        is_nested = adapter.cls.parent and adapter.cls.parent.parent
        others = [*(() if is_nested else roster.helpers(adapter.cls)), *self._made(adapter.cls)]
        holders = (cls for cls in others if roster.lists_rows(cls))
        found = [base for cls in (adapter.cls, *holders) for base in roster.lineage(cls)]
        return tuple(cls for cls in dict.fromkeys(found) if cls.parent not in found)

    def row_views(self, adapter: Adapter) -> list[Site]:
        """The app's view classes that the adapter makes rows of."""
        made = self._made(adapter.cls) if adapter.cls else []
        return [cls for cls in made if self._roster.is_view(cls)]

    def _find_made(self, adapter: Site) -> list[Site]:
        """The classes constructed to make a row, by the adapter or by a factory that it calls."""
        code = self._code
        pending = [(m, 0) for name in _ROW_MAKERS for m in code.methods(adapter, name)[:1]]
        found = []
        for function, depth in pending:
            for call in (site for site in function.walk() if isinstance(site.node, Call)):
                if cls := code.constructed_by(call):
                    found.append(cls)
                elif depth < _MAX_FACTORIES and _FACTORY.search(call.name):
                    callees = code.callees(call, adapter)
                    given = code.class_of(call)
                    found += [given] if given and "abstract" not in given.modifiers else []
                    parts = (m.cls if m.cls.kind == "enum" else m for m in callees)
                    pending += [(part, depth + 1) for part in dict.fromkeys(parts)]
        return list(dict.fromkeys(found))

    def row_layouts(self, adapter: Adapter, scope: Scope, is_dropdown: bool) -> list[Use]:
        found = []
        if made := adapter.made:
            if is_dropdown and not self._reader.sites(scope, ["getDropDownView"]):
                uses = self._code.calls_on(made)
                given = (use.arg(0) for use in uses if use.name == "setDropDownViewResource")
                if own := [use for arg in given for use in self._reader.named(arg, "layout")]:
                    return own
            plain_args = (arg for arg in made.site.args if not isinstance(arg.node, (Lambda, This)))
            numbers = (arg for arg in plain_args if self._code.type_of(arg) in ("int", "Int"))
            found += [u for arg in numbers for u in self._reader.named(arg, "layout", made.context)]
        return found + self._reader.uses(scope, "layout")

    def entries(self, adapter: Adapter, scope: Scope) -> list[Entry]:
        """The adapter's items, where the code spells them out."""
        return next((it for it in self._sources(adapter, scope) if any(e.texts for e in it)), [])

    def _sources(self, adapter: Adapter, scope: Scope) -> Iterator[list[Entry]]:
        reader = self._reader
        if (made := adapter.made) and "Cursor" not in made.site.name:
            is_mapped = made.site.name.startswith("Simple")  # its arrays name columns, not rows
            for arg in made.site.args[: 2 if is_mapped else None]:
                if self._may_list(arg):
                    yield listed(reader, arg, made.context)
            uses = self._code.calls_on(made)
            given = (argument_of(use) for use in uses if setter_name(use) in _FILLS)
            yield from (listed(reader, arg, made.context) for arg in given if arg)
            added = (use.arg(-1) for use in uses if use.name in ("add", "addItem"))
            yield numbered(reader, NearbySearch(self._code).each(added, ANYWHERE))
        for use in reader.uses(scope, "array"):
            yield [*listed(reader, use.site, ANYWHERE), Entry(use.site)]
        values = (field.part("value") for cls in scope for field in cls.parts("fields"))
        for array in (value for value in values if value and has_words(value)):
            yield listed(reader, array, ANYWHERE)
        if made and reader.calls((made.site.owner,), ["queryIntentActivities"]):
            yield list(self._queried_activities(made.site.owner))

    def _queried_activities(self, cls: Site) -> Iterator[Entry]:
        """A browser of the app's own activities shows their labels, split into folders at "/"."""
        reader = self._reader
        for call in reader.calls((cls,), ["addCategory"]):
            found: dict[str, Entry] = {}
            above: dict[str, list[str]] = {}
            wanted = {
                *reader.texts(call.arg(0)),
                *(f"android.intent.category.{a.name.removeprefix('CATEGORY_')}" for a in call.args),
            }
            for activity in reader.project.manifest.activities.values():
                if any(wanted & {*it.categories} for it in activity.filters):
                    *folders, leaf = (reader.resources.text(activity.label) or HOLE).split("/")
                    found |= {name: Entry(call, [name]) for name in folders}
                    found.setdefault(leaf, Entry(call, [leaf], opens=activity.name))
                    for folder, name in pairwise(["", *folders, leaf]):
                        above.setdefault(name, []).append(folder)
            for name, entry in found.items():
                entry.folders = [] if "" in above[name] else list(dict.fromkeys(above[name]))
                yield entry

    def _may_list(self, arg: Site) -> bool:
        if isinstance(arg.node, Res):
            return arg.node.type == "array"
        if isinstance(arg.node, (Lambda, This, Literal)) or arg.part("body"):
            return False
        written = self._code.type_of(arg) or "List"
        return any(sign in written for sign in ("List", "Array", "[", "Collection", "String"))


def fixed_rows(row: Widget, entries: list[Entry]) -> Iterator[Widget]:
    """A copy of the row for each entry. The row itself stays if there may be other entries."""
    for entry in entries:
        if entry.texts:
            yield filled(row.copy(), entry)
    if not entries or any(entry.position is None for entry in entries):
        yield row


def filled(row: Widget, entry: Entry) -> Widget:
    row.repeats = False
    texts = [widget for widget in row.walk() if HOLE in (widget.text, *widget.other_labels)]
    texts.sort(
        key=lambda widget: (SHOWS_DATA not in widget.attributes, not _MAIN.search(widget.id or ""))
    )
    main = texts[0] if texts else row
    main.text, main.other_labels = entry.texts[0], ()
    label(main, "text", entry.texts[1:])
    for widget in row.walk():
        widget.position, widget.key = entry.position, widget.key or entry.key
        if entry.opens:
            widget.attributes["targetClass"] = entry.opens
        if entry.folders:
            widget.attributes[NESTED_IN] = "\n".join(entry.folders)
        if widget.description == HOLE:
            widget.description = entry.texts[-1]
    for image in with_role(row, Role.IMAGE)[:1]:
        image.icon = entry.icon or image.icon
    return row if entry.position is not None else hidden(row)
