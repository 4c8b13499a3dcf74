"""The values that library calls and string operations give."""

from __future__ import annotations

import re
from itertools import islice, product
from typing import TYPE_CHECKING

from atg.link.code import idioms
from atg.link.code.containers import picked
from atg.link.code.scopes import results
from atg.link.code.sites import Context, Site, Value
from atg.model import HOLE
from atg.source import facts
from atg.source.facts import Lambda

if TYPE_CHECKING:
    from atg.link.code.values import Search

MAX_STRINGS = 16

_PLACEHOLDER = re.compile(r"%(?:\d+\$)?[-#+ 0,(]*\d*(?:\.\d+)?[a-zA-Z]")


def library_call(search: Search, call: Site, context: Context) -> list[Value] | None:
    name, receiver, first = call.name, call.receiver, call.arg(0, "id")
    last = call.arg(-1)
    if name in idioms.GIVES_LAMBDA_RESULT and last and isinstance(last.node, Lambda):
        return search.each(results(last), context)
    if name in idioms.GIVES_FIRST_ARGUMENT and first:
        found = search.follow(first, context)
        # A bundle's or a setting's getString takes a key, which is not its value.
        is_lookup = name.startswith("get") and not any(isinstance(v.node, facts.Res) for v in found)
        return None if is_lookup else found
    if name == "format":
        patterns = search.each([receiver, *call.args[:2]], context)
        pattern = next(
            (value for value in patterns if value.text or isinstance(value.node, facts.Res)),
            None,
        )
        if pattern and pattern.text:
            return [Value(call, context, _PLACEHOLDER.sub(HOLE, pattern.text))]
        return [pattern] if pattern else None
    if name in idioms.GIVES_ELEMENT and receiver:
        return picked(search, receiver, first if name.startswith("get") else None, context)
    if name in ("getName", "getSimpleName", "getCanonicalName"):
        return class_name(search, call, context)
    if receiver and not _is_class_name(receiver) and search.code.gives_receiver(call):
        return search.follow(receiver, context)
    return None


def joined(search: Search, site: Site, parts: list[Site], context: Context) -> list[Value] | None:
    options = [
        list(dict.fromkeys(v.constant for v in search.follow(p, context))) or [None] for p in parts
    ]
    is_string = getattr(site.node, "op", "") == "template" or any(
        isinstance(text, str) for texts in options for text in texts
    )
    if not is_string:
        return None
    texts = [[HOLE if text is None else str(text) for text in found] for found in options]
    joined = list(islice(product(*texts), MAX_STRINGS + 1))
    if len(joined) > MAX_STRINGS:
        joined = [tuple(found[0] if len(found) == 1 else HOLE for found in texts)]
    return [Value(site, context, re.sub(HOLE + "+", HOLE, "".join(j))) for j in joined]


def class_name(search: Search, site: Site, context: Context) -> list[Value] | None:
    """`Note::class.java.name` and the like."""
    receiver = site.receiver
    if not receiver or not isinstance(receiver.node, facts.ClassLiteral):
        return None
    name = search.code.qualify(receiver.node.type, site)
    return [Value(site, context, name.rpartition(".")[2] if "imple" in site.name else name)]


def _is_class_name(site: Site) -> bool:
    return bool(facts.dotted(site.node)) and site.name[:1].isupper() and not site.name.isupper()
