"""The resource table, spelt as in source: "@string/ok", "textPassword", and values/ files."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from androguard.core import axml
from loguru import logger

from atg.apk.framework import FRAMEWORK_SYMBOLS, spelt
from atg.source.files import NOT_XML

logger.disable("androguard")

_FRAMEWORK = 0x01
_ATTRIBUTE_FORMAT, _ENUM = 0x01000000, 0x10000
_QUANTITIES = dict(enumerate(("other", "zero", "one", "two", "few", "many"), 0x01000004))
_COLLAPSED = "0_resource_name_obfuscated"


class Entry(NamedTuple):
    id: int
    kind: str
    qualifiers: str  # as in a folder's name, with the first "-"
    raw: Any


class Table:
    def __init__(self, data: bytes | None) -> None:
        self.entries: list[Entry] = []
        self.names: dict[int, tuple[str, str]] = {}
        self.has_lost_names = False
        self._symbols: dict[str, tuple[bool, dict[str, int]]] = {}
        if data is None:
            return
        parser = axml.ARSCParser(data)
        self._strings = parser.stringpool_main
        for items in parser.packages.values():
            self._read_package(items)
        for entry in self.entries:
            if entry.kind == "attr" and entry.raw.is_complex():
                items = {id: item.data for id, item in entry.raw.item.items}
                symbols = {self.names[id][1]: n for id, n in items.items() if id in self.names}
                is_enum = bool(items.get(_ATTRIBUTE_FORMAT, 0) & _ENUM)
                self._symbols[self.names[entry.id][1]] = is_enum, symbols

    def _read_package(self, items: list[Any]) -> None:
        kind = qualifiers = ""
        for item in items:
            if isinstance(item, axml.ARSCResType):
                kind, qualifiers = item.get_type(), item.config.get_qualifier()
            elif isinstance(item, axml.ARSCResTableEntry):
                name = item.parent.mKeyStrings[item.key if item.is_compact() else item.index]
                if name == _COLLAPSED:
                    name, self.has_lost_names = f"x{item.mResId:x}", True
                self.names[item.mResId] = kind, re.sub(r"[^\w.]", "_", name)
                self.entries.append(Entry(item.mResId, kind, qualifiers and f"-{qualifiers}", item))

    def in_code(self, id: int) -> str | None:
        """How Java names the resource with this id, if there is one."""
        if found := self.names.get(id):
            return f"R.{found[0]}.{found[1].replace('.', '_')}"
        found = _framework_names().get(id) if id >> 24 == _FRAMEWORK else None
        return found and f"android.R.{found[0]}.{found[1].replace('.', '_')}"

    def value(self, type: int, data: int, attribute: str = "") -> str:
        """Anything but a string."""
        if type in (axml.TYPE_REFERENCE, axml.TYPE_DYNAMIC_REFERENCE):
            return f"@{self._reference(data)}" if data else "@null"
        if type == axml.TYPE_ATTRIBUTE:
            return f"?{self._reference(data)}"
        if type in (axml.TYPE_INT_DEC, axml.TYPE_INT_HEX):
            symbols = self._symbols.get(attribute) or FRAMEWORK_SYMBOLS.get(attribute)
            if symbols and (text := spelt(data, *symbols)):
                return text
        return "@null" if type == axml.TYPE_NULL else str(axml.format_value(type, data))

    def _reference(self, id: int) -> str:
        if id >> 24 == _FRAMEWORK:
            return "android:" + "/".join(_framework_names().get(id, ("id", f"x{id:x}")))
        return "/".join(self.names.get(id, ("id", f"x{id:x}")))

    def path_of(self, entry: Entry) -> str | None:
        """The member of the APK that holds a layout, an image or the like."""
        if entry.raw.is_complex() or entry.kind == "string":
            return None
        type, data = _typed(entry.raw)
        return str(self._strings[data]) if type == axml.TYPE_STRING else None

    def value_files(self) -> dict[str, str]:
        """The XML of each configuration's values, by its qualifiers."""
        elements = defaultdict(list)
        for entry in self.entries:
            if element := "".join(self._element(entry)):
                elements[entry.qualifiers].append(element)
        return {key: f"<resources>{''.join(it)}</resources>" for key, it in elements.items()}

    def _element(self, entry: Entry) -> Iterator[str]:
        kind, raw = entry.kind, entry.raw
        name = f'name="{self.names[entry.id][1]}"'
        if kind == "id":
            yield f'<item type="id" {name}/>'
        elif kind in ("array", "plurals", "style") and raw.is_complex():
            parent = f"@{self._reference(raw.item.id_parent)}" if raw.item.id_parent else ""
            yield f'<{kind} {name} parent="{parent}">' if kind == "style" else f"<{kind} {name}>"
            yield from (self._item(kind, id, item) for id, item in raw.item.items)
            yield f"</{kind}>"
        elif kind in ("string", "color", "bool") and not raw.is_complex():
            yield f"<{kind} {name}>{self._text(*_typed(raw))}</{kind}>"
        elif kind == "layout" and not raw.is_complex() and not self.path_of(entry):
            yield f'<item type="layout" {name}>{self._text(*_typed(raw))}</item>'

    def _item(self, kind: str, id: int, item: Any) -> str:
        name = self._reference(id).replace("attr/", "") if kind == "style" else ""
        text = self._text(item.data_type, item.data, name.rpartition(":")[2])
        if kind == "plurals":
            return f'<item quantity="{_QUANTITIES.get(id, "other")}">{text}</item>'
        return f"<item name={quoteattr(name)}>{text}</item>" if name else f"<item>{text}</item>"

    def _text(self, type: int, data: int, attribute: str = "") -> str:
        if type != axml.TYPE_STRING:
            return self.value(type, data, attribute)
        return escape(as_written(self._strings[data]))


def as_written(text: str) -> str:
    """A compiled string with the escapes that make it read the same again."""
    text = re.sub(r'[\\"]|^[@?]', r"\\\g<0>", NOT_XML.sub("", text))
    text = text.replace("\n", r"\n").replace("\t", r"\t")
    return re.sub(r"^ | $|(?<= ) ", r"\\u0020", text)


def _typed(entry: Any) -> tuple[int, int]:
    if entry.is_compact():
        return entry.datatype, entry.data
    return entry.key.data_type, entry.key.data


@cache
def _framework_names() -> dict[int, tuple[str, str]]:
    public = json.loads(files("androguard.core.resources").joinpath("public.json").read_bytes())
    return {id: (kind, name) for kind, ids in public.items() for name, id in ids.items()}
