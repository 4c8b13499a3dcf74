"""Running a method's instructions on expressions in place of data."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from atg.apk.code import branches, invocations
from atg.apk.code.bytecode import Code, Instruction
from atg.apk.code.constants import named_argument
from atg.apk.code.dex import FieldRef, Method
from atg.apk.code.names import identifier, quoted
from atg.apk.code.values import (
    CAUGHT,
    NULL,
    OBJECT,
    SPLICED,
    STRING,
    Array,
    Block,
    Derived,
    Merge,
    Number,
    Part,
    Store,
    This,
    Value,
    compound,
    typed,
)

if TYPE_CHECKING:
    from atg.apk.code.closures import Lifter


class Machine:
    """One method's registers, and the block that its statements go to."""

    def __init__(
        self, lifter: Lifter, method: Method, code: Code, args: Sequence[Value], block: Block
    ) -> None:
        self.lifter = lifter
        self.names = lifter.names
        self.method = method
        self.dex = method.dex
        self.block = block
        self.result = NULL
        self.registers: dict[int, Value] = {}
        types = [OBJECT] * (len(args) - len(method.ref.params)) + list(method.ref.params)
        register = code.first_parameter
        for value, type in zip(args, types, strict=True):
            self.registers[register] = value
            register += 2 if type in "JD" else 1

    def __getitem__(self, register: int) -> Value:
        return self.registers.get(register, NULL)

    def run(self, instructions: Sequence[Instruction]) -> None:
        for instruction in instructions:
            if step := _STEPS.get(instruction[0]):
                step(self, *instruction[1:])

    def end(self, instruction: Instruction) -> None:
        """Close the block with a `return` or `throw`."""
        kind, *registers = instruction
        value = typed(self[registers[0]], self.method.ref.returns) if registers else SPLICED
        self.block.ending = [] if value is SPLICED else [f"{kind} ", value]
        self.block.use(self.block.ending)

    def number(self, number: int) -> Number:
        return Number(number, self.names.number(number))

    def derive(self, value: Value, source: Value) -> Value:
        """A field or cast of something that is simple to repeat is as simple itself."""
        value.depth = source.depth + 1
        if source.block or isinstance(source, Merge) or value.depth > 4:
            return self.block.add(value)
        return value

    def on_move(self, target: int, source: int) -> None:
        self.registers[target] = self[source]

    def on_result(self, target: int) -> None:
        self.registers[target] = self.result

    def on_caught(self, target: int) -> None:
        self.registers[target] = Value([CAUGHT], "Ljava/lang/Exception;")

    def on_number(self, target: int, number: int) -> None:
        self.registers[target] = self.number(number)

    def on_string(self, target: int, index: int) -> None:
        self.registers[target] = Value([quoted(self.dex.string(index))], STRING)

    def on_class(self, target: int, index: int) -> None:
        text = f"{self.lifter.mention(self.dex.type(index))}.class"
        self.registers[target] = Value([text], "Ljava/lang/Class;")

    def on_cast(self, register: int, index: int) -> None:
        value, type = self[register], self.dex.type(index)
        is_upwards = isinstance(value, This | Array | Number) or type == "Ljava/lang/CharSequence;"
        if value.type != type and not is_upwards and value.parts[:1] != ["new "]:
            cast = compound([f"({self.names.type(type)}) ", value], type)
            self.registers[register] = self.derive(cast, value)

    def on_is(self, target: int, source: int, index: int) -> None:
        tested = self.names.type(self.dex.type(index))
        self._compute(target, compound([self[source], f" instanceof {tested}"], "Z"))

    def on_length(self, target: int, array: int) -> None:
        self._compute(target, Value([self[array], ".length"], "I"))

    def on_negate(self, target: int, source: int) -> None:
        self._compute(target, compound(["-", self[source]], self[source].type))

    def on_binary(self, target: int, left: int, right: int, operator: str) -> None:
        self._operate(target, self[left], operator, self[right])

    def on_literal(self, target: int, left: int, number: int, operator: str) -> None:
        if operator == "^" and number == 1 and self[left].type == "Z":
            self._compute(target, compound(["!", self[left]], "Z"))
        else:
            self._operate(target, self[left], operator, self.number(number))

    def _operate(self, target: int, left: Value, operator: str, right: Value) -> None:
        self._compute(target, compound([left, f" {operator} ", right], left.type))

    def _compute(self, target: int, value: Value) -> None:
        self.registers[target] = self.block.add(value)

    def on_new(self, target: int, index: int) -> None:
        """Its constructor's call makes it a statement."""
        type = self.dex.type(index)
        is_text = type in invocations.STRING_BUILDERS
        self.registers[target] = Derived("text", [], type) if is_text else Value(["null"], type)

    def on_array(self, target: int, _size: int, index: int) -> None:
        self.registers[target] = self._array(self.dex.type(index), [])

    def on_filled(self, index: int, registers: Sequence[int]) -> None:
        self.result = self._array(self.dex.type(index), [self[it] for it in registers])

    def on_fill(self, register: int, numbers: list[int]) -> None:
        if isinstance(array := self[register], Array):
            array.elements += map(self.number, numbers)

    def _array(self, type: str, elements: list[Value]) -> Value:
        array = Array(type)
        array.elements += elements
        self.block.use(elements)
        return self.block.add(array)

    def on_element(self, target: int, array: int, index: int) -> None:
        table, position = self[array], self[index]
        if case := branches.enum_case(table, position):
            self.registers[target] = case
        else:
            type = table.type[1:] if table.type[0] == "[" else OBJECT
            self._compute(target, Value([table, "[", position, "]"], type))

    def on_set_element(self, source: int, register: int, index: int) -> None:
        array, position = self[register], self[index]
        value = typed(self[source], array.type[1:] if array.type[0] == "[" else "I")
        is_next = isinstance(position, Number) and isinstance(array, Array) and not array.uses
        if is_next and isinstance(array, Array) and value is not array:
            array.elements.append(value)
            self.block.use([value])
            self._move_to_end(array)
        else:
            self.block.state(array, "[", position, "] = ", value)

    def _move_to_end(self, array: Array) -> None:
        """An initialiser comes after the statements that make its elements."""
        if array.block:
            array.block.statements.remove(array)
        self.block.add(array)

    def on_field(self, target: int, register: int, index: int) -> None:
        holder, field = self[register], self.dex.field(index)
        self.registers[target] = self.lifter.captured(holder, field) or self.derive(
            Value([holder, f".{identifier(field.name)}"], field.type), holder
        )

    def on_set_field(self, source: int, register: int, index: int) -> None:
        holder, field = self[register], self.dex.field(index)
        value = typed(self[source], field.type)
        if not self.lifter.captures(holder, field, value):
            self.block.add(Store([holder, f".{identifier(field.name)}"], field, value))

    def on_static(self, target: int, index: int) -> None:
        field = self.dex.field(index)
        self.registers[target] = (
            self._resource_in(field)
            or branches.enum_table(self, field)
            or self.lifter.shared_instance(field, self.block)
            or Value(self._static(field), field.type)
        )

    def _resource_in(self, field: FieldRef) -> Value | None:
        """A library module's ids are not inlined, and its R class may have been renamed."""
        number = self.lifter.program.numbers(field.owner).get(field) if field.type == "I" else None
        found = self.number(number) if number else None
        return found if found and found.parts != [str(number)] else None

    def on_set_static(self, source: int, index: int) -> None:
        field = self.dex.field(index)
        value = typed(self[source], field.type)
        if not self.lifter.initialises(field, value):
            self.block.add(Store(self._static(field), field, value))

    def _static(self, field: FieldRef) -> list[Part]:
        holder = field.owner[:-1].rpartition("/")[2]
        if holder.startswith("R$"):
            package = "android." if field.owner.startswith("Landroid/R$") else ""
            return [f"{package}R.{holder[2:]}.{field.name}"]
        owner = self.lifter.mention(field.owner)
        is_implied = field.name == "Companion" and field.owner not in self.lifter.own
        return [owner if is_implied else f"{owner}.{identifier(field.name)}"]

    def on_invoke(self, index: int, registers: Sequence[int], how: str) -> None:
        ref = self.dex.method(index)
        args = [] if how == "static" else [typed(self[registers[0]], ref.owner)]
        position = len(args)
        for type in ref.params:
            args.append(named_argument(ref, typed(self[registers[position]], type)))
            position += 2 if type in "JD" else 1
        self.result = invocations.invoke(self, ref, args, how)


_STEPS: dict[str, Callable[..., None]] = {
    name.removeprefix("on_"): step for name, step in vars(Machine).items() if name.startswith("on_")
}
