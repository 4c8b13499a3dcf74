"""Conditions and switches."""

from __future__ import annotations

from typing import TYPE_CHECKING

from atg.apk.code.bytecode import Instruction, read_code
from atg.apk.code.dex import FieldRef, MethodRef
from atg.apk.code.names import identifier
from atg.apk.code.values import NULL, Derived, EnumCase, Number, Parameter, Part, Test, Value, typed

if TYPE_CHECKING:
    from atg.apk.code.machine import Machine

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def branch(machine: Machine, instruction: Instruction, successors: list[int]) -> list[int]:
    """Close the block with its test or switch, and give the addresses that may follow."""
    subject = machine[instruction[1]]
    if instruction[0] == "switch":
        return _switch(machine, subject, dict(instruction[2]), successors[0])
    _, _, register, _, operator = instruction
    other = machine.number(0) if register is None else machine[register]
    if isinstance(subject, Number) and not isinstance(other, Number) and operator in ("==", "!="):
        subject, other = other, subject
    if successors[0] == successors[1]:
        return successors[:1]
    if isinstance(subject, Number) and isinstance(other, Number) and operator in ("==", "!="):
        return [successors[(subject.number == other.number) == (operator == "==")]]
    machine.block.test = test = _test(subject, _OPPOSITES[operator], other)
    machine.block.use(test.holds)
    return successors


def _test(left: Value, operator: str, right: Value) -> Test:
    is_equality = operator in ("==", "!=")
    if left.type == "Z" and is_equality and isinstance(right, Number):
        is_comparison = any(part in (".equals(", "equals(") for part in left.parts)
        test = Test([left], ["!", left], affirms=is_comparison)
        return test if (operator == "==") == bool(right.number) else test.negated()
    if isinstance(right, Number) and is_equality:
        left, right = _compared(left), _label(left, right)
    right = typed(right, left.type)
    holds: list[Part] = [left, f" {operator} ", right]
    fails: list[Part] = [left, f" {_OPPOSITES[operator]} ", right]
    compared = operator if right is not NULL else None
    return Test(holds, fails, denies=compared == "!=", affirms=compared == "==")


def _switch(machine: Machine, subject: Value, cases: dict[int, int], default: int) -> list[int]:
    if isinstance(subject, Number):  # how R8 tells apart the lambdas that it put in one class
        return [cases.get(subject.number, default)]
    labels: dict[int, list[Value]] = {}
    for key, target in sorted(cases.items(), key=lambda case: case[1]):
        if target != default:
            labels.setdefault(target, []).append(_label(subject, machine.number(key)))
    block = machine.block
    block.subject = _compared(subject)
    block.use([block.subject])
    block.labels = [*labels.values(), []]
    return [*labels, default]


def _compared(subject: Value) -> Value:
    return (subject.subject if isinstance(subject, EnumCase) else None) or subject


def _label(subject: Value, key: Number) -> Value:
    name = subject.constants.get(key.number) if isinstance(subject, EnumCase | Parameter) else None
    return Value([name]) if name else key


def enum_table(machine: Machine, field: FieldRef) -> Value | None:
    """The table in this field, if javac or kotlinc made it for a switch."""
    if not field.name.startswith(("$SwitchMap$", "$EnumSwitchMapping$")):
        return None
    return EnumCase(_constants(machine, field))


def enum_case(table: Value, position: Value) -> Value | None:
    if isinstance(table, EnumCase) and isinstance(position, Derived) and position.operands:
        return EnumCase(table.constants, position.operands[0])
    return None


def _constants(machine: Machine, table: FieldRef) -> dict[int, str]:
    """Reads `table[Colour.RED.ordinal()] = 1` and so on, from the initialiser of its class."""
    method = machine.lifter.program.method(MethodRef(table.owner, "<clinit>", (), "V"))
    if method is None:
        return {}
    held: dict[int, object] = {}
    stores: list[tuple[object, object, FieldRef]] = []
    arrays: list[object] = [table]
    constant = table
    for run in read_code(method).runs.values():
        for kind, *operands in run.instructions:
            if kind in ("number", "array"):
                held[operands[0]] = operands[1] if kind == "number" else object()
            elif kind == "static":
                held[operands[0]] = field = method.dex.field(operands[1])
                constant = field if field.type == field.owner else constant
            elif kind == "set_static" and method.dex.field(operands[1]) == table:
                arrays.append(held.get(operands[0]))
            elif kind == "set_element":
                stores.append((held.get(operands[1]), held.get(operands[0]), constant))
    return {
        number: f"{machine.names.type(it.owner)}.{identifier(it.name)}"
        for array, number, it in stores
        if array in arrays and isinstance(number, int)
    }
