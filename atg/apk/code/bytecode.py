"""A method's instructions, reduced to a few kinds and cut into basic blocks."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from atg.apk.code.dex import Cursor, Dex, Method

# A kind, then its operands. Where the instruction writes a register, that is the first.
Instruction: TypeAlias = tuple[Any, ...]
_Reader: TypeAlias = Callable[[Sequence[int], int], tuple[Any, ...]]

WRITING = frozenset(
    {"move", "result", "number", "string", "class", "is", "length", "new", "array", "element"}
    | {"field", "static", "binary", "literal", "negate", "caught"}
)
_ENDING = frozenset({"return", "throw", "goto", "if", "switch"})
_ARITHMETIC = ("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")


class Run(NamedTuple):
    """A basic block. Of its successors, the one that follows without a jump is first."""

    instructions: list[Instruction]
    successors: list[int]  # addresses


class Code(NamedTuple):
    first_parameter: int  # its register
    runs: dict[int, Run]  # by address; each comes after all that lead to it, except round a loop


def _signed(number: int, bits: int) -> int:
    return number - (1 << bits) if number >> (bits - 1) else number


def _int(units: Sequence[int], at: int) -> int:
    return _signed(units[at] | units[at + 1] << 16, 32)


def _listed(units: Sequence[int], at: int) -> tuple[int, list[int]]:
    packed, head = units[at + 2], units[at]
    registers = [packed & 15, packed >> 4 & 15, packed >> 8 & 15, packed >> 12, head >> 8 & 15]
    return units[at + 1], registers[: head >> 12]


def _switch(units: Sequence[int], at: int) -> tuple[int, list[tuple[int, int]]]:
    table = at + _int(units, at + 1)
    size, is_packed = units[table + 1], units[table] == 0x100
    start = table + 4 if is_packed else table + 2 + 2 * size
    targets = [at + _int(units, start + 2 * i) for i in range(size)]
    sparse = (_int(units, table + 2 + 2 * i) for i in range(size))
    keys = count(_int(units, table + 2)) if is_packed and size else sparse
    return units[at] >> 8, list(zip(keys, targets, strict=False))


def _filling(units: Sequence[int], at: int) -> tuple[int, list[int]]:
    """Only an array of ints can hold resource ids."""
    table = at + _int(units, at + 1)
    size = _int(units, table + 2) if units[table + 1] == 4 else 0
    return units[at] >> 8, [_int(units, table + 4 + 2 * i) for i in range(size)]


# The formats of the Dalvik specification. The first digit is the length in units of 16 bits.
_FORMATS: dict[str, _Reader] = {
    "10x": lambda u, i: (),
    "12x": lambda u, i: (u[i] >> 8 & 15, u[i] >> 12),
    "12x twice": lambda u, i: (u[i] >> 8 & 15, u[i] >> 8 & 15, u[i] >> 12),
    "11n": lambda u, i: (u[i] >> 8 & 15, _signed(u[i] >> 12, 4)),
    "11x": lambda u, i: (u[i] >> 8,),
    "10t": lambda u, i: (i + _signed(u[i] >> 8, 8),),
    "20t": lambda u, i: (i + _signed(u[i + 1], 16),),
    "30t": lambda u, i: (i + _int(u, i + 1),),
    "21c": lambda u, i: (u[i] >> 8, u[i + 1]),
    "21s": lambda u, i: (u[i] >> 8, _signed(u[i + 1], 16)),
    "21h": lambda u, i: (u[i] >> 8, _signed(u[i + 1], 16) << 16),
    "21t": lambda u, i: (u[i] >> 8, None, i + _signed(u[i + 1], 16)),
    "22t": lambda u, i: (u[i] >> 8 & 15, u[i] >> 12, i + _signed(u[i + 1], 16)),
    "23x": lambda u, i: (u[i] >> 8, u[i + 1] & 255, u[i + 1] >> 8),
    "22b": lambda u, i: (u[i] >> 8, u[i + 1] & 255, _signed(u[i + 1] >> 8, 8)),
    "22s": lambda u, i: (u[i] >> 8 & 15, u[i] >> 12, _signed(u[i + 1], 16)),
    "22c": lambda u, i: (u[i] >> 8 & 15, u[i] >> 12, u[i + 1]),
    "32x": lambda u, i: (u[i + 1], u[i + 2]),
    "31i": lambda u, i: (u[i] >> 8, _int(u, i + 1)),
    "31t switch": _switch,
    "31t array": _filling,
    "35c": _listed,
    "3rc": lambda u, i: (u[i + 1], range(u[i + 2], u[i + 2] + (u[i] >> 8))),
    "45cc": lambda u, i: (),
    "51l": lambda u, i: (u[i] >> 8, _int(u, i + 3) << 32 | u[i + 2] << 16 | u[i + 1]),
}

_COMPARISONS = ("==", "!=", "<", ">=", ">", "<=")
_BINARY = (*_ARITHMETIC, *_ARITHMETIC, *_ARITHMETIC[:5], *_ARITHMETIC[:5])
_INVOCATIONS = ("virtual", "super", "direct", "static", "virtual")

# Every opcode in order: its kind, its format, and any last operand that the opcode implies.
_ROWS: list[tuple[str, ...]] = [
    ("skip", "10x"),
    *[("move", "12x"), ("move", "21c"), ("move", "32x")] * 3,
    *[("result", "11x")] * 3,
    ("caught", "11x"),
    ("return", "10x"),
    *[("return", "11x")] * 3,
    *[("number", it) for it in ("11n", "21s", "31i", "21h", "21s", "31i", "51l", "21h")],
    *[("string", "21c"), ("string", "31i"), ("class", "21c"), ("skip", "11x"), ("skip", "11x")],
    *[("cast", "21c"), ("is", "22c"), ("length", "12x"), ("new", "21c"), ("array", "22c")],
    *[("filled", "35c"), ("filled", "3rc"), ("fill", "31t array"), ("throw", "11x")],
    *[("goto", "10t"), ("goto", "20t"), ("goto", "30t"), *[("switch", "31t switch")] * 2],
    *[("binary", "23x", "-")] * 5,
    *[("if", format, operator) for format in ("22t", "21t") for operator in _COMPARISONS],
    *[("skip", "10x")] * 6,
    *[("element", "23x")] * 7,
    *[("set_element", "23x")] * 7,
    *[("field", "22c")] * 7,
    *[("set_field", "22c")] * 7,
    *[("static", "21c")] * 7,
    *[("set_static", "21c")] * 7,
    *[("invoke", "35c", how) for how in _INVOCATIONS],
    ("skip", "10x"),
    *[("invoke", "3rc", how) for how in _INVOCATIONS],
    *[("skip", "10x")] * 2,
    *[("negate", "12x")] * 6,
    *[("move", "12x")] * 15,
    *[("binary", format, operator) for format in ("23x", "12x twice") for operator in _BINARY],
    *[("literal", "22s", operator) for operator in _ARITHMETIC[:8]],
    *[("literal", "22b", operator) for operator in _ARITHMETIC],
    *[("skip", "10x")] * 23,
    *[("skip", format) for format in ("45cc", "45cc", "35c", "3rc", "21c", "21c")],
]
_OPCODES = [(kind, int(format[0]), _FORMATS[format], rest) for kind, format, *rest in _ROWS]


def read_code(method: Method) -> Code:
    """A `try` becomes a run of its own, which leads to its body and then to each `catch`."""
    data, offset = method.dex.data, method.code_offset
    registers, inputs, tries, size = struct.unpack_from("<HH2xH4xI", data, offset)
    instructions = _decode(struct.unpack_from(f"<{size}H", data, offset + 16))
    catches = _catches(method.dex, offset + 16 + 2 * (size + size % 2), tries) if tries else {}
    starts = {target for it in instructions.values() for target in _targets(it)}
    runs = _runs(instructions, starts.union(catches, *catches.values()))
    for start, handlers in catches.items():
        runs[~start], runs[start] = runs[start], Run([("try",)], [~start, *handlers])
    return Code(registers - inputs, _in_order(runs))


def _catches(dex: Dex, table: int, count: int) -> dict[int, list[int]]:
    """By the start of the first range that each guards. `finally` only repeats other code."""
    found: dict[int, list[int]] = {}
    seen = set()
    for start, _, offset in struct.iter_unpack("<IHH", dex.data[table : table + 8 * count]):
        cursor = Cursor(dex, table + 8 * count + offset)
        size = cursor.number()  # signed, and in one byte for any code that a person wrote
        for _ in range(abs(_signed(size & 0x7F, 7))):
            _type, address = cursor.number(), cursor.number()
            if address not in seen:
                seen.add(address)
                found.setdefault(start, []).append(address)
    return found


def _runs(instructions: dict[int, Instruction], starts: set[int]) -> dict[int, Run]:
    runs: dict[int, Run] = {}
    run: Run | None = None
    is_ended = True
    for address, instruction in instructions.items():
        if run is None or is_ended or address in starts:
            if run and run.instructions[-1][0] not in ("return", "throw", "goto"):
                run.successors.insert(0, address)
            run = runs[address] = Run([], [])
        run.instructions.append(instruction)
        if is_ended := instruction[0] in _ENDING:
            run.successors.extend(_targets(instruction))
    return runs


def _decode(units: Sequence[int]) -> dict[int, Instruction]:
    found: dict[int, Instruction] = {}
    at = 0
    while at < len(units):
        if units[at] in (0x100, 0x200, 0x300):
            at += _table_length(units, at)
            continue
        kind, length, read, rest = _OPCODES[units[at] & 255]
        found[at] = (kind, *read(units, at), *rest)
        at += length
    return found


def _table_length(units: Sequence[int], at: int) -> int:
    size = units[at + 1]
    if units[at] == 0x300:
        return 4 + (size * abs(_int(units, at + 2)) + 1) // 2
    return 4 + 2 * size if units[at] == 0x100 else 2 + 4 * size


def _targets(instruction: Instruction) -> Sequence[int]:
    kind = instruction[0]
    if kind == "switch":
        return [target for _, target in instruction[2]]
    return (instruction[1],) if kind == "goto" else (instruction[3],) if kind == "if" else ()


def _in_order(runs: dict[int, Run]) -> dict[int, Run]:
    """Reverse postorder, from the entry."""
    seen, finished = {0}, []
    path = [(0, reversed(runs[0].successors))]
    while path:
        address, rest = path[-1]
        following = next((it for it in rest if it not in seen), None)
        if following is None:
            finished.append(address)
            path.pop()
        else:
            seen.add(following)
            path.append((following, reversed(runs[following].successors)))
    return {address: runs[address] for address in reversed(finished)}
