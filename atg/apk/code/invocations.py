"""Calls, with the idioms of compilers turned back into what the source said."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from atg.apk.code.dex import MethodRef
from atg.apk.code.values import (
    NULL,
    OBJECT,
    STRING,
    Array,
    Derived,
    Part,
    This,
    Value,
    compound,
    separated,
)

if TYPE_CHECKING:
    from atg.apk.code.machine import Machine

STRING_BUILDERS = ("Ljava/lang/StringBuilder;", "Ljava/lang/StringBuffer;")
MAX_PIECES = 60  # of one string

_VIEW = "Landroid/view/View;"
_INTRINSICS = "Lkotlin/jvm/internal/Intrinsics;"
_BOXES = re.compile(r"Ljava/lang/(?:Integer|Long|Boolean|Float|Double|Number|Character);")
_DEFAULT_MARKER = "Lkotlin/jvm/internal/DefaultConstructorMarker;"


def invoke(machine: Machine, ref: MethodRef, args: list[Value], how: str) -> Value:
    """The result. `args` starts with the receiver, unless the method is static."""
    if plain := _without_idiom(machine, ref, args):
        return plain
    if ref.name == "<init>":
        _construct(machine, ref, args[0], args[1:])
        return NULL
    if inlined := machine.lifter.forwarded(ref, args, machine.block):
        return inlined
    name = machine.names.method(ref)
    if (ref.params, ref.returns) == (("I",), _VIEW) and machine.lifter.program.finds_view(ref):
        name = "findViewById"
    if ref.name.endswith("$default"):  # Kotlin's stand-in, which also takes a mask and a marker
        args = args[:-2]
        how = "virtual" if ref.params[:1] == (ref.owner,) else how
    receiver: list[Part]
    if how == "static":
        is_own = ref.owner == machine.lifter.this.type
        receiver = [] if is_own else [machine.lifter.mention(ref.owner), "."]
    elif how == "super":
        receiver, args = ["super."], args[1:]
    else:
        receiver = [] if machine.lifter.is_implied(args[0], name) else [args[0], "."]
        args = args[1:]
    written = separated(_spread(machine, ref, args))
    return _call(machine, [*receiver, f"{name}(", *written, ")"], ref.returns)


def _call(machine: Machine, parts: list[Part], type: str) -> Value:
    call = machine.block.add(Value(parts, type))
    call.is_call = True
    return call


def _without_idiom(machine: Machine, ref: MethodRef, args: list[Value]) -> Value | None:
    name, first = ref.name, args[0] if args else NULL
    if isinstance(first, Derived) and first.idiom == "text" and ref.owner in STRING_BUILDERS:
        return _concatenated(machine, ref, first, args[1:])
    if ref.owner == _INTRINSICS:
        if name == "areEqual":
            return _call(machine, [first, ".equals(", args[1], ")"], "Z")
        return _joined(machine, args) if name == "stringPlus" else NULL
    if name == "requireNonNull" or ref.owner == "Lkotlin/ResultKt;":
        return first
    if (name == "valueOf" or name.endswith("Value")) and _BOXES.fullmatch(ref.owner):
        return None if STRING in ref.params else first
    if name == "iterator" and len(args) == 1:
        return Derived("iterator", args)
    if isinstance(first, Derived) and first.idiom == "iterator" and name in ("next", "hasNext"):
        call = ".get(index)" if name == "next" else ".hasNext()"
        return machine.block.add(Value([first.operands[0], call], ref.returns))
    if name == "ordinal" and len(args) == 1 and ref.returns == "I":
        return _ordinal(machine, first)
    return None


def _ordinal(machine: Machine, subject: Value) -> Value:
    """A switch on an enum starts with this call, and needs the subject itself as a local."""
    value = Derived("ordinal", [subject], "I")
    value.parts = [subject, ".ordinal()"]
    machine.block.use([subject, subject])
    return value


def _concatenated(machine: Machine, ref: MethodRef, text: Derived, args: list[Value]) -> Value:
    if ref.name == "toString":
        return _joined(machine, text.operands[:MAX_PIECES])
    is_capacity = ref.name == "<init>" and ref.params == ("I",)
    if ref.name in ("<init>", "append") and not is_capacity:
        text.operands += args[:1]
    return text if ref.returns == ref.owner else NULL


def _joined(machine: Machine, pieces: list[Value]) -> Value:
    if not any(piece.type == STRING for piece in pieces[:2]):
        pieces = [Value(['""'], STRING), *pieces]
    return machine.block.add(compound(separated(pieces, " + "), STRING))


def _construct(machine: Machine, ref: MethodRef, made: Value, args: list[Value]) -> None:
    lifter = machine.lifter
    if isinstance(made, This):
        args = lifter.chained(ref, made, args, machine.block)
        if made.label is not None and (args or ref.owner == made.type):
            name = "this" if ref.owner == made.type else "super"
            machine.block.state(f"{name}(", *separated(args), ")")
        return
    if made.block or made.parts != ["null"] or made is NULL:
        return
    if ref.params[-1:] == (_DEFAULT_MARKER,):
        args = args[: -2 if ref.params[-2:-1] == ("I",) else -1]
    made.parts = lifter.closure(ref, args) or [
        "new ",
        f"{lifter.mention(ref.owner)}(",
        *separated(lifter.as_written(ref, args)),
        ")",
    ]
    made.is_call = made.parts[0] == "new "
    machine.block.add(made)


def _spread(machine: Machine, ref: MethodRef, args: list[Value]) -> list[Value]:
    """The arguments, with a library's varargs taken out of their array."""
    last = args[-1] if args else NULL
    if not isinstance(last, Array) or ref.params[-1] != f"[{OBJECT}" or last.uses:
        return args
    if last.block is not machine.block or ref.owner in machine.lifter.own:
        return args
    last.uses = 1  # as if inlined; its elements are then counted again by the call
    for element in last.elements:
        element.uses -= element.block is machine.block
    return [*args[:-1], *last.elements]
