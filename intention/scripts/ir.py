"""The small language to which Python and Java are lowered."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct, field


class Const(Struct):
    value: object
    line: int = 0


class Name(Struct):
    name: str


class Attribute(Struct):
    target: Expr
    name: str


class Call(Struct):
    """`receiver.name(...)`. Calling the value of any other expression has the name `__call__`."""

    receiver: Expr | None
    name: str
    args: tuple[Expr, ...] = ()
    keywords: tuple[tuple[str | None, Expr], ...] = ()  # no name: a mapping to spread
    line: int = 0


class Op(Struct):
    """An operator in Python's spelling, or one of: index, slice, text, list, dict, spread,
    choose (test, then, otherwise), reference (owner, method name) and unknown."""

    operator: str
    operands: tuple[Expr, ...] = ()


class Assign(Struct):
    target: Expr
    value: Expr


class Comprehension(Struct):
    item: Expr
    target: Expr
    source: Expr
    conditions: tuple[Expr, ...]


class Parameter(Struct):
    name: str
    default: Expr | None = None
    type: str | None = None
    stars: int = 0  # 1 gathers the other arguments, 2 the other keywords


class Function(Struct, eq=False, dict=True):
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
        for found in self.decorators:
            if found.name in names:
                return found
        return None


class ClassDef(Struct, eq=False):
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


class Do(Struct):
    line: int
    value: Expr


class Log(Struct, eq=False):
    """A message. Suites log a lot, and only the calls within one can be steps."""

    line: int
    parts: tuple[Expr, ...]


class Declare(Struct):
    line: int
    name: str
    type: str | None
    value: Expr | None


class Return(Struct):
    line: int
    value: Expr


class Jump(Struct):
    line: int
    kind: str  # raise, break or continue


class Assert(Struct):
    line: int
    test: Expr


class If(Struct):
    line: int
    test: Expr
    then: Block
    otherwise: Block = ()


class ForEach(Struct):
    line: int
    target: Expr
    source: Expr
    body: Block


class While(Struct, eq=False):
    line: int
    test: Expr
    body: Block


class Try(Struct):
    line: int
    body: Block
    handlers: tuple[Block, ...]
    otherwise: Block = ()
    final: Block = ()


class With(Struct):
    line: int
    manager: Expr
    target: Expr | None
    body: Block


class Define(Struct):
    line: int
    definition: Function | ClassDef


class Import(Struct):
    line: int
    alias: str  # "*" takes every name
    module: str  # leading dots make it relative
    member: str | None = None
    source: object = None  # once it is found: the suite's module or class, or a library's value


class Global(Struct):
    line: int
    names: tuple[str, ...]


class PutOff(Struct):
    """Sets fields to what these calls make, once each field is read."""

    line: int
    calls: dict[str, Call]


Statement = (
    Do | Declare | Return | Jump | Assert | If | ForEach | While | Try | With | Define | Import
) | (Global | PutOff | Log)
Block = tuple[Statement, ...]


class Unit(Struct):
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
            return Log(line, tuple(filter(_has_call, value.args)))
    return Do(line, value)


_LOGGING = frozenset({"log", "debug", "info", "warn", "warning", "error", "print", "println"})


def _has_call(node: Expr) -> bool:
    if isinstance(node, Op):
        return any(map(_has_call, node.operands))
    return not isinstance(node, Const | Name)
