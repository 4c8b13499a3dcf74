"""Methods as bodies, with lambdas and anonymous classes put back where the source had them."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import contextmanager

from atg.apk.code.bytecode import Code, read_code
from atg.apk.code.constants import names_for_parameter
from atg.apk.code.dex import Class, FieldRef, Flag, Method, MethodRef
from atg.apk.code.flow import Flow
from atg.apk.code.machine import Machine
from atg.apk.code.names import Names, identifier, modifiers
from atg.apk.code.program import Program
from atg.apk.code.values import (
    NULL,
    SPLICED,
    Block,
    Body,
    Function,
    Members,
    Parameter,
    Part,
    This,
    Value,
    separated,
    typed,
)

MAX_DEPTH = 24  # of lambdas in lambdas, the compiler's own steps included
MAX_METHODS = 3000  # that go into the text of one method


class Lifter:
    """For one named class."""

    def __init__(self, program: Program, names: Names, cls: Class, own: Container[str]) -> None:
        self.program = program
        self.names = names
        self.own = own
        self.this = This(cls.type, names.own(cls.type))
        self.mentioned: dict[str, None] = {}  # the classes that its code makes or calls
        self.constants: dict[str, Value] = {}  # of an enum, as their constructions
        self._cls = cls
        self._open: list[MethodRef] = []
        self._anonymous: list[Class] = []
        self._given: list[Value] = []  # to the anonymous class whose constructor is being read
        self._lifted = 0

    def function(self, method: Method, this: This | None = None) -> Function:
        ref = method.ref
        params: list[Value] = [Parameter(type, names_for_parameter(ref)) for type in ref.params]
        receiver = [] if method.flags & Flag.STATIC else [this or self.this]
        self._lifted *= bool(self._open)
        body = self._body(method, [*receiver, *params])
        if ref.name == "<clinit>":
            return Function("static", [], body)
        if ref.name == "<init>":
            head = f"{modifiers(method.flags)}{self.this.label}("
            return Function(head, self.as_written(ref, params), body)
        marks = "@Override " * self.program.overrides(method) + self.names.marks(method.annotations)
        head = f"{modifiers(method.flags)}{self.names.type(ref.returns)} {self.names.method(ref)}("
        return Function(marks + head, params, body)

    def written_methods(self, cls: Class) -> list[Method]:
        methods = [m for m in cls.methods.values() if not self.program.is_forwarder(m.ref)]
        plain = {m.ref.name for m in methods if not m.flags & Flag.BRIDGE}
        return [
            method
            for method in sorted(methods, key=lambda method: method.line)
            if not (method.flags & Flag.BRIDGE and method.ref.name in plain)
            and not method.ref.name.endswith("$default")
            and not (cls.flags & Flag.ENUM and method.ref.name in ("values", "valueOf", "$values"))
        ]

    def _body(self, method: Method, args: list[Value]) -> Body | None:
        if not self._may_enter(method):
            return None
        with self._entered(method) as code:
            return Flow(Machine(self, method, code, args, Block()), code).body()

    def _may_enter(self, method: Method) -> bool:
        is_within_limits = len(self._open) < MAX_DEPTH and self._lifted < MAX_METHODS
        return bool(method.code_offset) and is_within_limits and method.ref not in self._open

    @contextmanager
    def _entered(self, method: Method) -> Iterator[Code]:
        self._lifted += 1
        self._open.append(method.ref)
        try:
            yield read_code(method)
        finally:
            self._open.pop()

    def mention(self, type: str) -> str:
        self.mentioned[type] = None
        return self.names.type(type)

    def as_written(self, constructor: MethodRef, args: list[Value]) -> list[Value]:
        """Without the name and number that the compiler gives to an enum's constructors."""
        is_enum = self._cls.flags & Flag.ENUM and constructor.owner in (
            self._cls.type,
            self._cls.base,
        )
        return args[2:] if is_enum else args

    def is_implied(self, receiver: Value, name: str) -> bool:
        """Whether a call of this name would reach the receiver without naming it."""
        if not isinstance(receiver, This):
            return False
        between = [cls for cls in self._anonymous if cls.type != receiver.type]
        return not any(self.names.method(ref) == name for cls in between for ref in cls.methods)

    def forwarded(self, ref: MethodRef, args: list[Value], block: Block) -> Value | None:
        """Does the work of a method that the compiler made in place of its call."""
        method = self.program.method(ref) if self.program.is_forwarder(ref) else None
        return self._inline(method, args, block) if method else None

    def _inline(self, method: Method, args: list[Value], block: Block) -> Value | None:
        if not self._may_enter(method):
            return None
        with self._entered(method) as code:
            instructions = code.runs[0].instructions
            kind, *result = instructions[-1]
            if kind != "return":
                block.state(Flow(Machine(self, method, code, args, Block()), code).body())
                return SPLICED
            machine = Machine(self, method, code, args, block)
            machine.run(instructions)
            return typed(machine[result[0]], method.ref.returns) if result else NULL

    def chained(self, ref: MethodRef, this: This, args: list[Value], block: Block) -> list[Value]:
        """The arguments that one constructor passes to another."""
        if this.label is None and ref.owner == this.type and (method := self.program.method(ref)):
            self._inline(method, [this, *args], block)
        elif this.label is None:
            this.base_args = self.as_written(ref, args)
        return self.as_written(ref, args)

    def captures(self, holder: Value, field: FieldRef, value: Value) -> bool:
        """Whether this assignment only carries a value of the enclosing code into a class."""
        is_given = self._open[-1].name == "<init>" and ("$" in field.name or value in self._given)
        if is_given and isinstance(holder, This) and holder.label is None:
            holder.captured[field.name] = value
            return True
        return field.name.startswith("this$")

    def captured(self, holder: Value, field: FieldRef) -> Value | None:
        if isinstance(holder, This) and field.name in holder.captured:
            return holder.captured[field.name]
        if field.name.startswith("this$"):
            return This(field.type, self.names.own(field.type))
        return None

    def initialises(self, field: FieldRef, value: Value) -> bool:
        """Whether this assignment makes one of the enum's constants, or the list of them."""
        if not self._cls.flags & Flag.ENUM or field.owner != self._cls.type:
            return False
        if field.type == field.owner and value.parts[:1] == ["new "] and value.block:
            self.constants[field.name] = Value(["(", *value.parts[2:]])
            value.block.statements.remove(value)
            value.block, value.parts = None, [identifier(field.name)]
            return True
        return field.name in ("$VALUES", "$ENTRIES")

    def shared_instance(self, field: FieldRef, block: Block) -> Value | None:
        """A lambda that captures nothing is made once and kept in a field."""
        if field.type != field.owner or not self.program.anonymous(field.owner):
            return None
        parts = self.closure(MethodRef(field.owner, "<init>", (), "V"), [])
        return block.add(Value(parts, field.type)) if parts else None

    def closure(self, constructor: MethodRef, args: list[Value]) -> list[Part] | None:
        """The lambda or anonymous class that a constructor makes, if it makes one."""
        cls = self.program.anonymous(constructor.owner)
        if cls is None or cls in self._anonymous:
            return None
        this = This(cls.type, None)
        method = cls.methods.get(constructor)
        outer, self._given = self._given, args
        start = self._body(method, [this, *args]) if method else None
        self._given = outer
        methods = [m for m in self.written_methods(cls) if not m.ref.name.startswith("<")]
        self._anonymous.append(cls)
        try:
            if only := _lambda_method(cls, methods):
                function = self.function(only, this)
                return [Function(None, function.params, function.body or Body([Block()]))]
            functions = [self.function(method, this) for method in methods]
        finally:
            self._anonymous.pop()
        if start and any(block.statements for block in start.blocks):
            functions.insert(0, Function("", [], start))
        fields = [
            f"{self.names.type(field.ref.type)} {identifier(field.ref.name)};"
            for field in cls.fields
            if field.ref.name not in this.captured and "$" not in field.ref.name
        ]
        made = f"{self.mention(self.program.face_of(cls))}("
        return ["new ", made, *separated(this.base_args), ")", Members(this, fields, functions)]


def _lambda_method(cls: Class, methods: list[Method]) -> Method | None:
    if cls.base.startswith("Lkotlin/"):
        by_name = {method.ref.name: method for method in methods}
        return by_name.get("invokeSuspend") or by_name.get("invoke")
    own = [method for method in methods if not method.flags & Flag.STATIC]
    is_desugared = cls.flags & Flag.SYNTHETIC or "Lambda" in cls.type
    return own[0] if is_desugared and len(own) == 1 else None
