"""What registers hold, and the blocks of statements that make it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from atg.apk.code.dex import FieldRef

OBJECT = "Ljava/lang/Object;"
STRING = "Ljava/lang/String;"
CAUGHT = "exception"
MAX_NESTING = 40  # a deeper expression is cut by a local


class Value:
    """An expression. One with no block, such as a constant, is written wherever it is used.

    Any other is written in place if it is used once in its own block, and is otherwise a local.
    """

    __slots__ = ("block", "depth", "is_call", "is_compound", "name", "parts", "type", "uses")

    def __init__(self, parts: Iterable[Part] = (), type: str = OBJECT) -> None:
        self.parts = list(parts)
        self.type = type
        self.block: Block | None = None
        self.name: str | None = None
        self.uses = 0
        self.depth = 0
        self.is_call = False  # may stand as a statement
        self.is_compound = False  # needs parentheses inside another

    @property
    def is_inlined(self) -> bool:
        return self.uses == 1


class Number(Value):
    """Bytecode has the same 0 for a number, `false` and `null`: only its use tells."""

    __slots__ = ("number",)

    def __init__(self, number: int, text: str) -> None:
        super().__init__([text], "I")
        self.number = number

    def as_type(self, type: str) -> Value:
        if type == "Z":
            return Value(["true" if self.number else "false"], type)
        return NULL if type[0] in "L[" and not self.number else self


class This(Value):
    __slots__ = ("base_args", "captured", "label")

    def __init__(self, type: str, label: str | None) -> None:
        super().__init__((), type)
        self.label = label  # None for an anonymous class
        self.captured: dict[str, Value] = {}  # the fields that only carry a value into it
        self.base_args: list[Value] = []


class Merge(Value):
    """A register that has a different value on each way into a block: a local, if it is used."""

    __slots__ = ("body", "sources")

    def __init__(self, body: Body, type: str) -> None:
        super().__init__((), type)
        self.body = body
        self.sources: list[tuple[Block, Value]] = []


class Parameter(Value):
    __slots__ = ("constants",)

    def __init__(self, type: str, constants: dict[int, str]) -> None:
        super().__init__((), type)
        self.constants = constants  # the names of the numbers that it may be


class EnumCase(Value):
    """The table that a compiler makes for a switch on an enum, or with a subject, its entry."""

    __slots__ = ("constants", "subject")

    def __init__(self, constants: dict[int, str], subject: Value | None = None) -> None:
        super().__init__([subject, ".ordinal()"] if subject else ["null"], "I")
        self.constants = constants
        self.subject = subject


class Store(Value):
    """An assignment to a field."""

    __slots__ = ("field", "value")

    def __init__(self, target: list[Part], field: FieldRef, value: Value) -> None:
        super().__init__([*target, " = ", value], "V")
        self.is_call = True
        self.field = field
        self.value = value


class Array(Value):
    __slots__ = ("elements",)

    def __init__(self, type: str) -> None:
        super().__init__((), type)
        self.elements: list[Value] = []


class Derived(Value):
    """A step in a compiler's idiom, which later steps replace with what the source said."""

    __slots__ = ("idiom", "operands")

    def __init__(self, idiom: str, operands: list[Value], type: str = OBJECT) -> None:
        super().__init__(["null"], type)
        self.idiom = idiom
        self.operands = operands


NULL = Value(["null"])
SPLICED = Value(["null"])  # the result of a method whose statements took the place of its call


@dataclass(eq=False, slots=True)
class Test:
    """A condition, written both ways."""

    holds: list[Part]
    fails: list[Part]
    denies: bool = False  # that two things are equal, which reads better the other way round
    affirms: bool = False

    def negated(self) -> Test:
        return Test(self.fails, self.holds, self.affirms, self.denies)


@dataclass(eq=False, slots=True)
class Block:
    """After its statements comes a test, a switch on a subject, an ending, or its successor."""

    statements: list[Value] = field(default_factory=list)
    successors: list[Block] = field(default_factory=list)  # for a test: if it holds, and if not
    predecessors: list[Block] = field(default_factory=list)
    test: Test | None = None
    subject: Value | None = None
    labels: list[list[Value]] = field(default_factory=list)  # of each successor; none: default
    ending: list[Part] | None = None
    repeated: int | None = None  # for a loop's test, which successor is the loop's body
    is_try: bool = False  # its successors are the body and each `catch`

    def add(self, value: Value) -> Value:
        """Compute a value here."""
        value.block = self
        self.use(value.parts)
        value.depth = 1 + max((p.depth for p in value.parts if isinstance(p, Value)), default=0)
        if value.depth > MAX_NESTING:
            value.depth, value.uses = 0, 2
        self.statements.append(value)
        return value

    def state(self, *parts: Part) -> None:
        self.add(Value(parts, "V")).is_call = True

    def use(self, parts: Iterable[Part]) -> None:
        pending = [(self, part) for part in parts if isinstance(part, Value)]
        while pending:
            block, value = pending.pop()
            if isinstance(value, Merge) and not value.uses:
                value.body.merges.append(value)
                pending += _assignments(value, value.sources)
            value.uses += 1 if value.block is block else 2

    def bring(self, merge: Merge, value: Value) -> None:
        """Give a merge its value for the way through this block."""
        merge.sources.append((self, value))
        if merge.uses:
            self.use(source for _, source in _assignments(merge, [(self, value)]))


def _assignments(merge: Merge, sources: list[tuple[Block, Value]]) -> Iterator[tuple[Block, Value]]:
    for block, value in sources:
        if value is not merge:
            assignment = Value([merge, " = ", typed(value, merge.type)], "V")
            assignment.is_call = True
            block.statements.append(assignment)
            yield block, value


@dataclass(eq=False, slots=True)
class Body:
    blocks: list[Block] = field(default_factory=list)  # each after those that lead to it
    merges: list[Merge] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Function:
    """A method, or with no head a lambda."""

    head: str | None
    params: list[Value]
    body: Body | None


@dataclass(eq=False, slots=True)
class Members:
    """The body of an anonymous class."""

    this: This
    fields: list[str]
    functions: list[Function]


Part: TypeAlias = str | Value | Body | Function | Members


def typed(value: Value, type: str) -> Value:
    if isinstance(value, Merge) and not value.uses and value.type in ("I", OBJECT):
        value.type = type
    return value.as_type(type) if isinstance(value, Number) else value


def separated(values: Iterable[Value], separator: str = ", ") -> list[Part]:
    parts: list[Part] = []
    for value in values:
        parts += (separator, value)
    return parts[1:]


def compound(parts: Iterable[Part], type: str) -> Value:
    value = Value(parts, type)
    value.is_compound = True
    return value
