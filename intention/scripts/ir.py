"""The small language to which Python and Java are lowered."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(slots=True)
class Const:
    value: object
    line: int = 0


@dataclass(slots=True)
class Name:
    name: str


@dataclass(slots=True)
class Attribute:
    target: Expr
    name: str


@dataclass(slots=True)
class Call:
    """`receiver.name(...)`. Calling the value of any other expression has the name `__call__`."""

    receiver: Expr | None
    name: str
    args: tuple[Expr, ...] = ()
    keywords: tuple[tuple[str | None, Expr], ...] = ()  # no name: a mapping to spread
    line: int = 0


@dataclass(slots=True)
class Op:
    """An operator in Python's spelling, or one of: index, slice, text, list, dict, spread,
    choose (test, then, otherwise), reference (owner, method name) and unknown."""

    operator: str
    operands: tuple[Expr, ...] = ()


@dataclass(slots=True)
class Assign:
    target: Expr
    value: Expr


@dataclass(slots=True)
class Comprehension:
    item: Expr
    target: Expr
    source: Expr
    conditions: tuple[Expr, ...]


@dataclass(slots=True)
class Parameter:
    name: str
    default: Expr | None = None
    type: str | None = None
    stars: int = 0  # 1 gathers the other arguments, 2 the other keywords


@dataclass(eq=False)
class Function:
    name: str  # empty for a lambda
    parameters: tuple[Parameter, ...]
    lower_body: Callable[[], Block]
    decorators: tuple[Call, ...] = ()
    line: int = 0
    first_line: int = 0
    returns: str | None = None
    is_public: bool = True

    @cached_property
    def body(self) -> Block:
        return self.lower_body()

    def decorator(self, *names: str) -> Call | None:
        return next((found for found in self.decorators if found.name in names), None)


@dataclass(eq=False)
class ClassDef:
    name: str
    bases: tuple[Expr, ...]
    decorators: tuple[Call, ...] = ()
    methods: dict[str, list[Function]] = field(default_factory=dict)
    classes: dict[str, ClassDef] = field(default_factory=dict)
    static_body: list[Statement] = field(default_factory=list)
    instance_body: list[Statement] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)  # in the order of a generated constructor
    is_abstract: bool = False


Expr = Const | Name | Attribute | Call | Op | Assign | Comprehension | Function
NOTHING_KNOWN = Op("unknown")
CONSTRUCTOR = "__init__"


@dataclass(slots=True)
class Do:
    line: int
    value: Expr


@dataclass(slots=True)
class Declare:
    line: int
    name: str
    type: str | None
    value: Expr | None


@dataclass(slots=True)
class Return:
    line: int
    value: Expr


@dataclass(slots=True)
class Jump:
    line: int
    kind: str  # raise, break or continue


@dataclass(slots=True)
class Assert:
    line: int
    test: Expr


@dataclass(slots=True)
class If:
    line: int
    test: Expr
    then: Block
    otherwise: Block = ()


@dataclass(slots=True)
class ForEach:
    line: int
    target: Expr
    source: Expr
    body: Block


@dataclass(slots=True)
class While:
    line: int
    test: Expr
    body: Block


@dataclass(slots=True)
class Try:
    line: int
    body: Block
    handlers: tuple[Block, ...]
    otherwise: Block = ()
    final: Block = ()


@dataclass(slots=True)
class With:
    line: int
    manager: Expr
    target: Expr | None
    body: Block


@dataclass(slots=True)
class Define:
    line: int
    definition: Function | ClassDef


@dataclass(slots=True)
class Import:
    line: int
    alias: str  # "*" takes every name
    module: str  # leading dots make it relative
    member: str | None = None


@dataclass(slots=True)
class Global:
    line: int
    names: tuple[str, ...]


Statement = (
    Do | Declare | Return | Jump | Assert | If | ForEach | While | Try | With | Define | Import
) | Global
Block = tuple[Statement, ...]


@dataclass(slots=True)
class Unit:
    """One source file."""

    body: Block
    package: str = ""


def effect(line: int, value: Expr) -> Statement:
    """An expression as a statement. Failing the test ends it, as raising does."""
    if isinstance(value, Call):
        owner = value.receiver.name if isinstance(value.receiver, Name | Attribute) else ""
        if value.name == "fail" or (value.name == "exit" and owner in {"", "sys", "System"}):
            return Jump(line, "raise")
        if value.name in _LOGGING and value.args:
            # Suites log a lot, and only the calls within a message can be steps.
            return Do(line, Op("unknown", tuple(filter(_has_call, value.args))))
    return Do(line, value)


_LOGGING = frozenset({"log", "debug", "info", "warn", "warning", "error", "print", "println"})


def _has_call(node: Expr) -> bool:
    if isinstance(node, Op):
        return any(map(_has_call, node.operands))
    return not isinstance(node, Const | Name)
