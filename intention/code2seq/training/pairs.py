"""Handlers paired with their widgets' labels, by the few idioms that one file shows.

The product's own search finds more, but must link a whole app to do so.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node as Syntax

from atg.source.files import attributes_of
from atg.source.resources import Resources, name_in
from atg.source.syntax import named

from ..source import CASES, CONDITIONALS, LISTENERS, Source, descend

_CALLS = ("method_invocation", "call_expression")
_ID = re.compile(rb"R\.id\.(\w+)")
_STRING = re.compile(rb"R\.string\.(\w+)")
_BINDING = re.compile(rb"\b(\w+)(?:: \w+)? = [^;\n]*R\.id\.(\w+)")
_LISTENING = re.compile(rb"\b(\w+)[)?!\s]*\.(setOnClickListener)\b")
# Calls that take both a label and a listener.
_LABELLING = re.compile(rb"set(?:Positive|Negative|Neutral)Button\(|onClick = \{")

Pair = tuple[Syntax, str | None]


class Labels:
    """The labels in an app's layouts and menus, by id and by `onClick` method."""

    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._found: dict[str, set[str]] = {}
        for kind in ("layout", "menu"):
            for name in resources.names(kind):
                for _, root in resources.documents(kind, name)[:1]:
                    for element in root.iter():
                        self._note(attributes_of(element))

    def pairs(self, source: Source) -> Iterator[tuple[Syntax, str]]:
        named_in_xml = ((node, self._of(f"{name}()")) for name, node in source.methods.items())
        found = (*named_in_xml, *self._branches(source), *self._listeners(source))
        return ((unit, label) for unit, label in (*found, *self._buttons(source)) if label)

    def _note(self, attributes: dict[str, str]) -> None:
        written = [attributes.get(name) for name in ("title", "text", "contentDescription")]
        method = attributes.get("onClick")
        for name in filter(None, (name_in(attributes.get("id")), method and f"{method}()")):
            self._found.setdefault(_key(name), set()).update(islice(filter(None, written), 1))

    def _of(self, name: str) -> str | None:
        """None where widgets of that name differ in their labels."""
        labels = self._found.get(_key(name), set())
        return self._resources.text(min(labels)) if len(labels) == 1 else None

    def _branches(self, source: Source) -> Iterator[Pair]:
        for found in _ID.finditer(source.content):
            unit = _around(source, found.span(1), (*CASES, *CONDITIONALS, *_CALLS))
            if unit and unit.type not in _CALLS and found.end() <= named(unit)[0].end_byte:
                yield unit, self._of(found[1].decode())

    def _listeners(self, source: Source) -> Iterator[Pair]:
        if b"setOnClickListener" not in source.content:
            return
        ids: dict[bytes, bytes] = dict(_BINDING.findall(source.content))
        for found in _LISTENING.finditer(source.content):
            call = _around(source, found.span(2), _CALLS)
            if call and (listener := _listener_in(call, found.end())):
                yield listener, self._of((ids.get(found[1]) or found[1]).decode())

    def _buttons(self, source: Source) -> Iterator[Pair]:
        for found in _LABELLING.finditer(source.content):
            call = _around(source, found.span(), _CALLS)
            if call and call.parent and named(call.parent)[-1].type == "annotated_lambda":
                call = call.parent
            if call and (listener := _listener_in(call, found.start())):
                strings = _STRING.finditer(source.content, found.start(), call.end_byte)
                outside = (it for it in strings if it.start() not in range(*listener.byte_range))
                for string in islice(outside, 1):
                    yield listener, self._resources.string(string[1].decode())


def _key(name: str) -> str:
    """The same for an id and for its field in a view binding."""
    return name.replace("_", "").lower()


def _around(source: Source, span: tuple[int, int], kinds: tuple[str, ...]) -> Syntax | None:
    node = source.root.descendant_for_byte_range(*span)
    while node and node.type not in kinds:
        node = node.parent
    return node


def _listener_in(call: Syntax, start: int) -> Syntax | None:
    nodes = descend(call, LISTENERS)
    return next((it for it in nodes if it.type in LISTENERS and it.start_byte >= start), None)
