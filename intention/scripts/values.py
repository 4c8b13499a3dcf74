"""What an expression may evaluate to, besides None, booleans and numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from atg.model import HOLE, Place
from intention.model import Expectation, Locator
from intention.scripts import ir, naming

if TYPE_CHECKING:
    from intention.scripts.entries import Entry
    from intention.scripts.run import Frame

Variables = dict[Any, object]
MAX_TEXT = 10_000
MAX_ALTERNATIVES = 8


class Text(str):
    """A string that remembers where it came from. It holds HOLE where a part is not known."""

    name: str | None = None
    place: Place | None = None
    is_secret: bool = False

    def rewritten(self, value: str) -> Text:
        result = Text(value if len(value) <= MAX_TEXT else HOLE)
        result.__dict__ = self.__dict__.copy()
        return result


class Term:
    """Something from outside the suite, known only by how it was reached: `EC.visible(x)`."""

    __match_args__ = ("path",)
    __slots__ = (
        "args", "declared", "is_secret", "is_unset", "keywords", "last", "name", "path", "receiver",
    )  # fmt: skip

    def __init__(
        self,
        path: str = "",
        args: tuple[object, ...] = (),
        keywords: dict[str, object] | None = None,
        receiver: object = None,
        name: str | None = None,
        is_secret: bool = False,
        declared: Class | None = None,
        is_unset: bool = False,
    ) -> None:
        self.path = path
        self.last = path.rpartition(".")[2]
        self.args = args
        self.keywords = keywords or {}
        self.receiver = receiver
        self.name = name
        self.is_secret = is_secret
        self.declared = declared  # the suite's class that a declaration promises
        self.is_unset = is_unset  # a variable that was declared and not assigned

    def renamed(self, name: str, is_secret: bool) -> Term:
        how = self.path, self.args, self.keywords, self.receiver
        return Term(*how, name, is_secret, self.declared, self.is_unset)


UNKNOWN = Term()


class Driver(Term):
    def __init__(self) -> None:
        super().__init__("driver")
        self.capabilities: dict[str, str] = {}


@dataclass(eq=False)
class Items:
    """A list, tuple, set or stream."""

    items: tuple[object, ...] = ()
    name: str | None = None


class Builder(Items):
    """Java's StringBuilder."""


@dataclass(eq=False)
class Table:
    """A dictionary, a data file, or an object that only holds settings."""

    entries: Variables = field(default_factory=dict)
    name: str | None = None
    is_open: bool = False  # may hold more than we know
    is_partial: bool = False  # was given entries that could not be read


class Found(Struct, eq=False):
    locator: Locator | None
    apis: tuple[str, ...] = ()
    lookup: Entry | None = None  # the step that stands if nothing is done with what was found


class Element(Found):
    any_of: Elements | None = None  # the list for each of whose members it stands in turn
    is_lazy: bool = False  # searched for again on each use, like a PageFactory field


class Elements(Found):
    picked: Locator | None = None  # the member that an enclosing condition has singled out

    def member(self, index: object = None) -> Element:
        if isinstance(index, int) and self.locator:
            return Element(replace(self.locator, index=index), self.apis, self.lookup)
        return Element(self.picked or self.locator, self.apis, self.lookup, any_of=self)


class Reading(Struct, frozen=True):
    """Something read from the running app, or a claim about it."""

    source: Found | None
    expectation: Expectation
    moment: int | None = None  # how many actions came before it; None if it is still to be read

    def expecting(self, **changes: Any) -> Reading:
        return structs.replace(self, expectation=structs.replace(self.expectation, **changes))


class Claims(Struct, frozen=True):
    readings: tuple[Reading, ...]
    needs_all: bool


@dataclass(eq=False)
class Module:
    path: Path  # a folder for a package without __init__.py
    file: str  # as it is shown
    unit: ir.Unit
    variables: Variables = field(default_factory=dict)
    wildcards: list[ir.Import] = field(default_factory=list)
    visible_classes: dict[str, Class | None] = field(default_factory=dict)  # by qualified name
    uses: set[Module | Class] | None = None  # what its initialisation touched; None before that

    def __post_init__(self) -> None:
        self.is_java = self.path.suffix == ".java"
        self.folder = self.path if self.path.is_dir() else self.path.parent
        self.is_package = self.folder is self.path or self.path.name == "__init__.py"


class Class(Struct, eq=False):
    definition: ir.ClassDef
    module: Module
    outer: Class | None = None
    variables: Variables = {}
    lineage: list[Class] = []  # itself, then its bases in the suite
    foreign_bases: set[str] = set()
    methods: dict[str, list[tuple[ir.Function, Class]]] = {}  # of all its lineage, in that order
    uses: set[Module | Class] | None = None


class Instance(Struct, eq=False):
    kind: Class
    variables: Variables = {}
    name: str | None = None


class Closure(Struct, eq=False):
    function: ir.Function
    module: Module
    owner: Class | None = None
    this: object = None
    enclosing: Frame | None = None


class Reference(Struct, frozen=True):
    """A method that is named but not yet called, with any arguments given in advance."""

    receiver: object
    name: str
    args: tuple[object, ...] = ()


class Deferred(Struct, eq=False):
    """Fields of one object, each of which is worked out when it is first read."""

    compute: Callable[[str], object]
    computed: dict[str, object] = {}

    def value(self, name: str) -> object:
        if name not in self.computed:
            self.computed[name] = UNKNOWN  # in case it needs itself
            self.computed[name] = self.compute(name)
        return self.computed[name]


class Native(Struct, frozen=True):
    """A function that a test framework hands to the suite."""

    function: Callable[[list[object]], object]


class Super(Struct, frozen=True):
    this: object
    after: Class


_NAMEABLE = frozenset({Term, Text, int, Locator, Element, Elements, Items, Builder, Table})


def text_of(value: object) -> Text:
    """The value as it would be printed."""
    if type(value) is Text:
        return value
    if isinstance(value, (str, int, float)):
        return Text(value)
    result = Text(HOLE)
    if isinstance(value, Term):
        result.name, result.is_secret = value.name, value.is_secret
    elif type(value) is Instance and "_name_" in value.variables:
        return text_of(value.variables.get("_value_", value.variables["_name_"]))
    return result


def known_text(value: object) -> str | None:
    return value if isinstance(value, str) and HOLE not in value else None


def concatenate(parts: Iterable[object]) -> Text:
    texts = [text for part in parts if (text := text_of(part))]
    if len(texts) == 1:
        return texts[0]
    whole = "".join(texts).replace(HOLE * 2, HOLE)
    result = Text(whole if len(whole) <= MAX_TEXT else HOLE)
    for text in reversed(texts):
        if text.is_secret:
            result.is_secret = True
        if text.place and text[-1] not in "/:":
            result.place = text.place
    return result


def named(value: object, name: str) -> object:
    """The value as read through a name. The first name that says something stays with it."""
    if type(value) not in _NAMEABLE or (is_secret := naming.SECRECY[name]) is None:
        return value
    if type(value) is Term:
        if value.name is None or is_secret > value.is_secret:
            return value.renamed(value.name or name, is_secret or value.is_secret)
    elif type(value) is Text:
        if value.name is None or is_secret > value.is_secret:
            value = value.rewritten(value)
            value.name, value.is_secret = value.name or name, is_secret or value.is_secret
    elif type(value) is int:
        return named(Text(value), name) if is_secret and value > 99 else value
    elif isinstance(value, Found):
        if value.locator and value.locator.name is None:
            value.locator = _named_locator(value.locator, name)
    elif isinstance(value, Locator):
        return value if value.name is not None else _named_locator(value, name)
    elif isinstance(value, (Items, Table)) and value.name is None:
        value.name = name
    return value


def _named_locator(old: Locator, name: str) -> Locator:
    found_by = old.by, old.selector, old.within, old.index, old.text
    return Locator(*found_by, name, old.place, old.may_miss, old.others)


def either(first: Locator, *others: Locator) -> Locator:
    """The first, knowing of those that may serve in its place."""
    known = dict.fromkeys((*first.others, *(it for one in others for it in (one, *one.others))))
    plain = (replace(it, others=()) for it in known if it != first)
    return replace(first, others=tuple(plain)[:MAX_ALTERNATIVES])


def contents(value: Items) -> tuple[object, ...]:
    """The items. A (strategy, selector) pair hands its name to the selector."""
    if value.name and len(value.items) == 2 and _is_strategy(value.items[0]):
        return value.items[0], named(value.items[1], value.name)
    return value.items


def _is_strategy(value: object) -> bool:
    return isinstance(value, str) and value.lower().startswith(
        ("id", "xpath", "accessibility", "class", "-android", "name", "css")
    )


def entry(table: Table, key: object, default: object = None) -> object:
    """What the table holds for a key. An unknown key picks the Android entry, if there is one."""
    if isinstance(key, Instance) and key not in table.entries:
        key = text_of(key)
    if key in table.entries:
        return named(table.entries[key], key) if isinstance(key, str) else table.entries[key]
    if isinstance(key, Term) or (isinstance(key, str) and HOLE in key):
        sides = (v for k, v in table.entries.items() if naming.means_android(text_of(k)))
        return next(sides, UNKNOWN)
    if table.is_open and isinstance(key, str):
        spellings = (v for k, v in table.entries.items() if str(k).lower() == key.lower())
        return named(next(spellings, UNKNOWN if default is None else default), key)
    return default
