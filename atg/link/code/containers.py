"""What arrays, lists, varargs and enums hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from atg.link.code import idioms
from atg.link.code.calls import is_written
from atg.link.code.sites import Context, Site, Value
from atg.source import facts
from atg.source.facts import Call, Op, Variable

if TYPE_CHECKING:
    from atg.link.code.values import Search


def picked(
    search: Search, collection: Site, index: Site | None, context: Context
) -> list[Value] | None:
    found = elements(search, collection, context)
    positions = [value.constant for value in search.each([index], context)]
    if len(positions) == 1 and isinstance(positions[0], int) and positions[0] < len(found):
        return [found[positions[0]]]
    return found or None


def elements(search: Search, collection: Site, context: Context) -> list[Value]:
    """What an array, list, vararg or enum holds, in order."""
    declared = search.code.declaration(collection)
    found = []
    for value in search.follow(collection, context):
        site = value.site
        if _lists_its_parts(site):
            parts = site.args if isinstance(site.node, Call) else site.children
            found += [v for part in parts for v in _spread(search, part, value.context)]
        elif site.name in idioms.ALL_CONSTANTS and site.receiver:
            enum = search.code.class_of(site.receiver)
            constants = (f for f in (enum.parts("fields") if enum else []) if "enum" in f.modifiers)
            found += search.each(constants, value.context)
        elif declared and "vararg" in declared.modifiers:
            found.append(value)
        if isinstance(site.node, (Call, Op)):
            found += search.each(_added(search, site), value.context)
    return found


def _spread(search: Search, part: Site, context: Context) -> list[Value]:
    found = search.follow(part, context)
    if part.parent and part.parent.name == "asList" and len(part.parent.args) == 1:
        return elements(search, part, context) or found
    return found


def _added(search: Search, made: Site) -> list[Site]:
    """What is put into a collection through the variable that first holds it."""
    holder = made.parent
    if holder and isinstance(holder.node, facts.Assign):
        holder = search.code.declaration(holder.children[0])
    elif (holder and holder.name in ("apply", "buildList")) or made.name == "buildList":
        calls = (holder if holder and holder.name == "apply" else made).walk()
        return [c.args[-1] for c in calls if c.name == "add" and c.args and not c.receiver]
    if holder is None or not isinstance(holder.node, Variable):
        return []
    added = []
    for use in search.code.references(holder):
        user = use.parent or use
        if user.receiver is use and user.name in idioms.ADDS_ELEMENT:
            added += user.args[-1:]
        elif getattr(user.node, "op", "") == "+=":
            added += user.children[1:]
        elif getattr(user.node, "op", "") == "index" and user.parent and is_written(user):
            added += user.parent.children[1:]
    return added


def _lists_its_parts(site: Site) -> bool:
    if isinstance(site.node, Op):
        return site.node.op == "array"
    return isinstance(site.node, Call) and site.name in idioms.MAKES_LIST
