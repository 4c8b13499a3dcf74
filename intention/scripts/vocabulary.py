"""How libraries are described. Each module of `clients` adds its words to these tables."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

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
    key: str  # the name in one spelling
    args: list[object]
    keywords: dict[str, object]
    apply: Callable[[Run, object, list[object], dict[str, object]], object] | None = None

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
        return self.apply(self.run, function, list(args), {}) if self.apply else None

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
    return type(value) is Driver or _is_named_driver(value.last, value.name)


@lru_cache(maxsize=8192)
def _is_named_driver(last: str, name: str | None) -> bool:
    return any(map(_DRIVER.search, (last, name or "")))


@lru_cache(maxsize=8192)
def constant(path: str) -> Text | None:
    value = CONSTANTS.get(".".join(path.rsplit(".", 2)[-2:]))
    return None if value is None else Text(value)


def _consult(meanings: list[tuple[Receivers, Word]], call: Invocation) -> object:
    receiver = call.receiver
    for receivers, meaning in meanings:
        fits = is_driver(receiver) if receivers is Driver else isinstance(receiver, receivers)
        if fits and (value := meaning(call)) is not DECLINED:
            return value
    return DECLINED


def read_property(run: Run, target: object, name: str) -> object:
    key = naming.key_of(name)
    if key not in _PROPERTIES:
        return DECLINED
    return _consult(_PROPERTIES[key], Invocation(run, target, name, key, [], {}))


def invoke(call: Invocation) -> object:
    trace = call.run.trace
    if not trace.capabilities:
        for value in (call.receiver, *call.args):
            if type(value) is Driver and not trace.capabilities:
                trace.capabilities = value.capabilities
    value = _consult(_METHODS[call.key], call) if call.key in _METHODS else DECLINED
    for guess in GUESSES:
        if value is not DECLINED:
            break
        value = guess(call)
    return value


def is_word(name: str) -> bool:
    return naming.key_of(name) in _METHODS
