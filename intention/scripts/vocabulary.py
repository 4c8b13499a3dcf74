"""How libraries are described. Each module of `clients` adds its words to these tables."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec import Struct

from intention.model import Action
from intention.scripts import naming
from intention.scripts.run import Run
from intention.scripts.trace import Trace
from intention.scripts.values import Driver, Found, Term, Text

DECLINED = object()  # a word's answer to a call that is not the one it describes
LIBRARY_PACKAGES: set[str] = set()  # never looked for in the project
BLOCKS: dict[str, str] = {}  # `with` blocks: titled, may fail or must fail
CONSTANTS: dict[str, str] = {}  # by class and name, such as By.ID

_DRIVER = re.compile(r"(?i)driver|^(wd|d|dr|drv|browser|session|appium|device|app)$")


class Invocation(Struct):
    """A call to something that the suite does not define."""

    run: Run
    receiver: object
    name: str
    args: list[object]
    keywords: dict[str, object]
    apply: Callable[[object, list[object], dict[str, object]], object] | None = None

    @property
    def key(self) -> str:
        return naming.key_of(self.name)

    @property
    def trace(self) -> Trace:
        return self.run.trace

    @property
    def owner(self) -> str:
        """The library class or module on which it is called; empty for a bare function."""
        return self.receiver.last if isinstance(self.receiver, Term) else ""

    @property
    def values(self) -> list[object]:
        return [*self.args, *self.keywords.values()]

    def arg(self, position: int, *names: str) -> object:
        for name in names:
            if name in self.keywords:
                return self.keywords[name]
        return self.args[position] if position < len(self.args) else None

    def call_back(self, function: object, *args: object) -> object:
        return self.apply(function, list(args), {}) if self.apply else None

    def act(self, action: Action, target: Found | None = None, content: object = None) -> None:
        self.trace.act(action, self.name, target, content)

    def as_term(self) -> Term:
        path = self.receiver.path[-200:] if isinstance(self.receiver, Term) else ""
        return Term(f"{path}.{self.name}", tuple(self.args), self.keywords, self.receiver)


Word = Callable[[Invocation], object]
GUESSES: list[Word] = []  # tried in turn on a call that no word describes; the last never declines
Receivers = type | tuple[type, ...]
_METHODS: dict[str, list[tuple[Receivers, Word]]] = {}
_PROPERTIES: dict[str, list[tuple[Receivers, Word]]] = {}


def word(names: str, on: Receivers = Term, *, is_property: bool = False) -> Callable[[Word], Word]:
    """Describe the calls of these names, in any case and with any underscores.

    `on=Driver` also takes an unknown value that is named like a driver.
    """

    def register(meaning: Word) -> Word:
        for name in names.split():
            for table in (_METHODS, _PROPERTIES) if is_property else (_METHODS,):
                table.setdefault(naming.key_of(name), []).append((on, meaning))
        return meaning

    return register


def is_driver(value: object) -> bool:
    if not isinstance(value, Term):
        return False
    return isinstance(value, Driver) or any(map(_DRIVER.search, (value.last, value.name or "")))


def constant(path: str) -> Text | None:
    value = CONSTANTS.get(".".join(path.rsplit(".", 2)[-2:]))
    return None if value is None else Text(value)


def _consult(table: dict[str, list[tuple[Receivers, Word]]], call: Invocation) -> object:
    for receivers, meaning in table.get(call.key, ()):
        fits = (
            is_driver(call.receiver)
            if receivers is Driver
            else isinstance(call.receiver, receivers)
        )
        if fits and (value := meaning(call)) is not DECLINED:
            return value
    return DECLINED


def read_property(run: Run, target: object, name: str) -> object:
    if naming.key_of(name) not in _PROPERTIES:
        return DECLINED
    return _consult(_PROPERTIES, Invocation(run, target, name, [], {}))


def invoke(call: Invocation) -> object:
    for value in (call.receiver, *call.args):
        if isinstance(value, Driver) and not call.trace.capabilities:
            call.trace.capabilities = value.capabilities
    if (value := _consult(_METHODS, call)) is not DECLINED:
        return value
    return next(value for guess in GUESSES if (value := guess(call)) is not DECLINED)


def is_word(name: str) -> bool:
    return naming.key_of(name) in _METHODS
