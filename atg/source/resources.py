"""An app's strings, arrays, styles and ids, each read when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache

from atg.holes import contains
from atg.model import HOLE, Place
from atg.source.files import Element, line_of
from atg.source.haystack import Haystack
from atg.source.resource_files import Document, ResourceFiles
from atg.source.strings import shown
from atg.words import pascal_case

_REFERENCE = re.compile(r"@\+?\*?(?:([\w.]+):)?\+?(\w+)/([\w.]+)")
_ID_MENTION = re.compile(r"[\"'>]@\+?\*?(?:[\w.]+:)?\+?id/([\w.]+)")
_LITERAL = re.compile(r'="(?!match_parent|wrap_content|[\d.]+[ds]p")([^"@?][^"]*)')
_VALUE = re.compile(r'=\s*"([^"]*)"')
_TAGS = {"array": ("array", "string-array", "integer-array")}
_FRAMEWORK_STRINGS = {
    "ok": "OK",
    "yes": "OK",
    "no": "Cancel",
    "cancel": "Cancel",
    "copy": "Copy",
    "copyUrl": "Copy URL",
    "cut": "Cut",
    "paste": "Paste",
    "selectAll": "Select all",
    "search_go": "Search",
    "dialog_alert_title": "Attention",
    "untitled": "<Untitled>",
    "unknownName": "Unknown",
}

_Table = dict[str, list[tuple[str, Element]]]


def reference(value: str | None) -> tuple[str | None, str, str] | None:
    """The package, kind and name in "@android:id/list". The package is None for the app's own."""
    found = _REFERENCE.fullmatch(value.strip()) if value else None
    if found is None:
        return None
    return ("android" if found[1] == "android" else None), found[2], found[3]


def name_in(value: str | None) -> str | None:
    """The name in a reference such as "@layout/row"."""
    found = reference(value)
    return found[2] if found else None


def binding_class(layout: str) -> str:
    return f"{pascal_case(layout)}Binding"


class Resources:
    """Texts are in English where the app has it, and hold HOLE for each placeholder."""

    def __init__(self, source: ResourceFiles, generated: Mapping[str, str]) -> None:
        self._source = source
        self._generated = generated  # strings that the build adds
        self._tables: dict[str, _Table] = {}
        self._mentions: dict[str, list[str]] = {}
        self._translations = cache(lambda text: dict(self._translated(text)))
        self._strings = cache(lambda name: tuple(dict.fromkeys(self._string_variants(name, ()))))
        self._searched = cache(_texts_in)
        self._worded = cache(self._find_worded)
        self._containing = cache(self._find_containing)
        self._holding = cache(self._find_holding)
        self._style_items = cache(self._find_style_items)

    def documents(self, kind: str, name: str) -> list[Document]:
        """The XML of a layout, menu or the like in each configuration; a phone's is first."""
        found = self._source.documents(kind, name)
        if found or kind != "layout":
            return found
        aliases = (name_in(element.text) for _, element in self._table(kind).get(name, []))
        return [
            document for alias in aliases for document in self._source.documents(kind, alias or "")
        ]

    def files(self, kind: str, name: str) -> list[str]:
        return self._source.files(kind).get(name, [])

    def names(self, kind: str) -> list[str]:
        if kind == "id":
            return sorted(self._ids)
        if kind in ("string", "plurals", "array", "style"):
            return sorted(self._table(kind))
        return sorted(self._source.files(kind))

    def has(self, kind: str, name: str) -> bool:
        return name in self._source.files(kind) or name in self._table(kind)

    def place_of(self, kind: str, name: str) -> Place | None:
        """Where a string, array, plural or id of values/ is declared."""
        declarations = self._table(kind).get(name, [])
        return next((Place(file, line_of(element)) for file, element in declarations), None)

    def string(self, name: str) -> str | None:
        return next(iter(self.string_variants(name)), None)

    def string_variants(self, name: str) -> tuple[str, ...]:
        """Its text in each flavour and configuration."""
        return self._strings(name)

    def array(self, name: str) -> tuple[str, ...]:
        return self._items("array", name)

    def plural(self, name: str) -> tuple[str, ...]:
        """Its forms, in the order written."""
        return self._items("plurals", name)

    def text(self, value: str | None) -> str | None:
        """What an attribute shows: a literal, a string's text, or HOLE for anything else."""
        return next(self._texts(value, ()), None)

    def style_items(self, style: str | None) -> dict[str, str]:
        """The items of "@style/Name" and of its parents, by bare attribute name."""
        return dict(self._style_items(style))

    def _find_style_items(self, style: str | None) -> dict[str, str]:
        items: dict[str, str] = {}
        for _, element in self._style_lineage(style):
            for item in [] if element is None else element.iterfind("item"):
                items.setdefault(item.get("name", "").rpartition(":")[2], (item.text or "").strip())
        return items

    def has_action_bar(self, theme: str | None) -> bool:
        items = self.style_items(theme)
        if items.get("windowActionBar") == "false" or items.get("windowNoTitle") == "true":
            return False
        names = " ".join(name for name, element in self._style_lineage(theme) if element is None)
        return not re.search("NoActionBar|NoTitleBar|Dialog|Translucent|NoDisplay", names)

    def declares_id(self, name: str) -> bool:
        return name in self._ids

    def naming_id(self, name: str) -> list[str]:
        """The layouts, menus and graphs ("layout/main") that mention this id."""
        return self.mentioning("id", name)

    def mentioning(self, kind: str, name: str) -> list[str]:
        """The layouts, menus, preference files and graphs that refer to this resource."""
        if not self._mentions:
            for resource, source in self._sources.items():
                for key in {f"{found[1]}/{found[2]}" for found in _REFERENCE.findall(source)}:
                    self._mentions.setdefault(key, []).append(resource)
        return self._mentions.get(f"{kind}/{name}", [])

    def containing(self, word: str) -> list[str]:
        """The layouts, menus, preference files and graphs whose XML has this word in it."""
        return list(self._containing(word))

    def _find_containing(self, word: str) -> list[str]:
        return [resource for resource, source in self._sources.items() if word in source]

    def with_value(self, value: str) -> list[str]:
        """Those in which an attribute has exactly this value."""
        return list(self._values.get(value, ()))

    def showing_text(self, text: str) -> list[str]:
        """Those that may show this text or a longer one, in any case."""
        found = {r for kind, name in self.holding(text) for r in self.mentioning(kind, name)}
        word = max(re.split(rf"[{HOLE}&<>'\"\n]", text.casefold()), key=len)
        return [r for r, source in self._folded_sources.items() if r in found or word in source]

    def holding(self, text: str) -> list[tuple[str, str]]:
        """The kind and name of each string, plural and array that holds this text, in any case."""
        return list(self._holding(text.casefold()))

    def _find_holding(self, wanted: str) -> list[tuple[str, str]]:
        texts = self._folded_texts
        likely = {*self._searched_texts.holding(max(wanted.split(HOLE), key=len))}
        likely.update(
            number for number, part in self._templates if part in wanted or HOLE in wanted
        )
        fitting = (texts[number] for number in sorted(likely))
        return list(dict.fromkeys(key for key, own in fitting if contains(own, wanted)))

    def strings_containing(self, text: str) -> list[str]:
        return [name for kind, name in self.holding(text) if kind == "string"]

    def translations_of(self, text: str, is_whole: bool = False) -> list[str]:
        """Our texts for what some locale writes as this text, or failing that as a longer one."""
        found = self._translations(text)
        whole = [ours for ours, theirs in found.items() if theirs.casefold() == text.casefold()]
        filled = (ours for ours, theirs in found.items() if HOLE in theirs + text)
        return whole or list(filled if is_whole else found)

    def _translated(self, text: str) -> Iterator[tuple[str, str]]:
        # Punctuation may be escaped in the file, and a number may be a placeholder.
        phrase = max(re.split(r"[^\w ]|\d", text), key=len).strip()
        wanted = text.casefold()
        best: dict[str, str] = {}
        for theirs, element in self._worded(phrase) if phrase else ():
            if contains(theirs.casefold(), wanted) and (ours := self._counterpart(element)):
                best[ours] = min(best.get(ours, theirs), theirs, key=len)
        yield from best.items()

    def _find_worded(self, phrase: str) -> list[tuple[str, Element]]:
        """The texts of any locale that hold it. "Folder 1" and "Folder 2" ask for the same."""
        searched = (self._searched(root) for _, root in self._source.translations(phrase))
        holding = (it for texts in searched for it in texts.holding(phrase.casefold()))
        return [(shown(_written(element)), element) for element in holding]

    def _counterpart(self, translated: Element) -> str | None:
        parent = translated.getparent()
        if parent is None or parent.tag == "resources":
            return self.string(translated.get("name", ""))
        items = self._items(
            "plurals" if parent.tag == "plurals" else "array", parent.get("name", "")
        )
        return items[min(parent.index(translated), len(items) - 1)] if items else None

    @cached_property
    def _sources(self) -> Mapping[str, str]:
        return self._source.sources()

    @cached_property
    def _values(self) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for resource, source in self._sources.items():
            for value in set(_VALUE.findall(source)):
                holders.setdefault(value, []).append(resource)
        return holders

    @cached_property
    def _folded_sources(self) -> dict[str, str]:
        """Only attribute values that are literals, so that "text" does not find every layout."""
        return {r: "\n".join(_literals(xml)).casefold() for r, xml in self._sources.items()}

    @cached_property
    def _folded_texts(self) -> list[tuple[tuple[str, str], str]]:
        readers = {"string": self.string_variants, "plurals": self.plural, "array": self.array}
        return [
            ((kind, name), text.casefold())
            for kind, read in readers.items()
            for name in [*self._table(kind), *(self._generated if kind == "string" else ())]
            for text in read(name)
        ]

    @cached_property
    def _searched_texts(self) -> Haystack[int]:
        return Haystack(dict(enumerate(text for _, text in self._folded_texts)))

    @cached_property
    def _templates(self) -> list[tuple[int, str]]:
        """The texts with holes, each by its longest known part."""
        texts = enumerate(text for _, text in self._folded_texts)
        return [(number, max(text.split(HOLE), key=len)) for number, text in texts if HOLE in text]

    @cached_property
    def _ids(self) -> set[str]:
        mentions = (found for xml in self._sources.values() for found in _ID_MENTION.finditer(xml))
        return {found[1] for found in mentions if "android:" not in found[0]} | set(
            self._table("id")
        )

    def _table(self, kind: str) -> _Table:
        if kind not in self._tables:
            table = self._tables[kind] = {}
            for file, root in self._source.values(kind.encode()):
                for element in root.iterchildren("item", *_TAGS.get(kind, (kind,))):
                    if element.tag != "item" or element.get("type") == kind:
                        table.setdefault(element.get("name", ""), []).append((file, element))
        return self._tables[kind]

    def _string_variants(self, name: str, above: tuple[str, ...]) -> Iterator[str]:
        if name not in above:
            for _, element in self._table("string").get(name, []):
                yield from self._texts(_written(element), (*above, name))
            if name in self._generated:
                yield self._generated[name]

    def _texts(self, value: str | None, above: tuple[str, ...]) -> Iterator[str]:
        if value is None or value.strip() == "@null":
            return
        if not value.lstrip().startswith(("@", "?")) or len(value.strip()) == 1:
            yield shown(value)
        elif (found := reference(value)) is None or found[1] != "string":
            yield HOLE
        elif found[0] == "android":
            yield _FRAMEWORK_STRINGS.get(found[2], HOLE)
        else:
            yield next(self._string_variants(found[2], above), HOLE)

    def _items(self, kind: str, name: str) -> tuple[str, ...]:
        declared = self._table(kind).get(name)
        items: Iterable[Element] = declared[0][1].iterfind("item") if declared else ()
        return tuple(self.text(_written(item)) or "" for item in items)

    def _style_lineage(self, style: str | None) -> Iterator[tuple[str, Element | None]]:
        """The style and its parents. The last has no element if a library defines it."""
        seen = set()
        name = (style or "").rpartition("/")[2]
        while name and name not in seen:
            seen.add(name)
            declared = self._table("style").get(name)
            yield name, declared[0][1] if declared else None
            parent = declared[0][1].get("parent", name.rpartition(".")[0]) if declared else ""
            name = re.split("[/:]", parent)[-1]


def _texts_in(root: Element) -> Haystack[Element]:
    return Haystack({it: _written(it).casefold() for it in root.iter("string", "item")})


def _literals(xml: str) -> Iterator[str]:
    for found in _LITERAL.finditer(xml):
        if _is_for_label(xml[max(found.start() - 40, 0) : found.start()].rpartition(":")[2]):
            yield found[1]


@lru_cache(maxsize=1024)
def _is_for_label(attribute: str) -> bool:
    return bool(re.search(r"(?i)(text|title|label|hint|summary|description)\w*\Z", attribute))


def _written(element: Element) -> str:
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""
