"""Functions as lines of Java."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count, pairwise

from atg.apk.code.names import Names, identifier
from atg.apk.code.structure import is_silent, joins_of
from atg.apk.code.values import (
    CAUGHT,
    Array,
    Block,
    Body,
    Function,
    Members,
    Parameter,
    Part,
    Test,
    This,
    Value,
    separated,
)

STEP = "  "
MAX_INDENT = 60 * len(STEP)  # deeper branches follow their test in place of nesting in it

_Joins = dict[Block, list[Block]]


class Printer:
    def __init__(self, names: Names, this: This) -> None:
        self._names = names
        self._this = this
        self._numbers = count(1)

    def function(self, function: Function, indent: str) -> str:
        params = ", ".join(map(self._declared, function.params))
        if function.head is None:
            head = f"({params}) ->"
        else:
            head = indent + function.head + (f"{params})" if function.head.endswith("(") else "")
        if function.body is None:
            return f"{head};"
        lines = self._body(function.body, indent + STEP)
        # Java wants a constructor's call of another first, where compilers put more before it.
        lines.sort(key=lambda line: not line.lstrip().startswith(("super(", "this(")))
        return "\n".join([f"{head} {{", *lines, f"{indent}}}"])

    def text(self, parts: Iterable[Part], indent: str) -> str:
        """An operand gets parentheses unless it is the whole of an argument or statement."""
        written, before = [], ""
        for part, after in pairwise([*parts, ""]):
            if isinstance(part, str):
                before = part
            elif isinstance(part, Value):
                is_whole = (not before or before.endswith(_OPENERS)) and after in _CLOSERS
                before = self._value(part, indent, is_whole)
            elif isinstance(part, Function):
                before = self.function(part, indent)
            elif isinstance(part, Members):
                before = self._members(part, indent)
            written.append(before)
        return "".join(written)

    def _value(self, value: Value, indent: str, is_whole: bool) -> str:
        if value.name:
            return value.name
        if isinstance(value, This):
            is_outer = value.label and value.type != self._this.type
            return f"{value.label}.this" if is_outer else "this"
        if value.block and not value.is_inlined:
            return self._name(value)
        text = self._expression(value, indent) or self._name(value)
        return f"({text})" if value.is_compound and not is_whole else text

    def _expression(self, value: Value, indent: str) -> str:
        if isinstance(value, Array):
            elements = self.text(separated(value.elements), indent)
            return f"new {self._names.type(value.type)} {{{elements}}}"
        return self.text(value.parts, indent)

    def _name(self, value: Value) -> str:
        """After its type, since the names of locals are seldom kept."""
        if value.name is None and isinstance(value, Parameter) and value.type == "I":
            value.name = f"int_{next(self._numbers)}_index"  # as in most listeners
        elif value.name is None:
            type = self._names.own(value.type).rstrip("[]")
            value.name = identifier(f"{type[0].lower()}{type[1:]}_{next(self._numbers)}")
        return value.name

    def _declared(self, value: Value) -> str:
        return f"{self._names.type(value.type)} {self._name(value)}"

    def _members(self, members: Members, indent: str) -> str:
        outer, self._this = self._this, members.this
        lines = [indent + STEP + field for field in members.fields]
        lines += [self.function(function, indent + STEP) for function in members.functions]
        self._this = outer
        return "\n".join([" {", *lines, f"{indent}}}"])

    def _body(self, body: Body, indent: str) -> list[str]:
        lines = [f"{indent}{self._declared(merge)};" for merge in body.merges]
        lines += self._region(body.blocks[0], joins_of(body), indent, is_last=True)
        return lines

    def _region(self, start: Block, joins: _Joins, indent: str, is_last: bool) -> list[str]:
        """A block and all that only it leads to. `is_last`: nothing of the method follows."""
        lines: list[str] = []
        pending = [start]
        while pending:
            block = pending.pop()
            lines += self._statements(block, indent)
            pending += reversed(joins.get(block, ()))
            ends = is_last and not pending
            if block.ending:
                lines.append(f"{indent}{self.text(block.ending, indent)};")
            elif block.ending is not None and not ends:
                lines.append(f"{indent}return;")
            elif block.test and block.repeated is not None and len(indent) < MAX_INDENT:
                lines += self._while(block, block.test, block.repeated, joins, indent)
                after = block.successors[1 - block.repeated]
                pending += [after] if len(after.predecessors) == 1 else []
            elif block.test and len(indent) < MAX_INDENT:
                lines += self._if(block, block.test, joins, indent, ends)
            elif block.subject and len(indent) < MAX_INDENT:
                lines += self._switch(block, block.subject, joins, indent, ends)
            elif block.is_try and len(indent) < MAX_INDENT:
                lines += self._try(block, joins, indent, ends)
            else:
                pending += (it for it in reversed(block.successors) if len(it.predecessors) == 1)
        return lines

    def _statements(self, block: Block, indent: str) -> Iterator[str]:
        for value in block.statements:
            if value.is_inlined:
                continue
            if value.parts and isinstance(spliced := value.parts[0], Body):
                yield from self._body(spliced, indent)
            elif value.is_call and not value.uses:
                yield f"{indent}{self._expression(value, indent)};"
            else:
                yield f"{indent}{self._declared(value)} = {self._expression(value, indent)};"

    def _branch(self, block: Block, joins: _Joins, indent: str, is_last: bool) -> list[str]:
        is_own = len(block.predecessors) == 1
        return self._region(block, joins, indent + STEP, is_last) if is_own else []

    def _if(self, block: Block, test: Test, joins: _Joins, indent: str, is_last: bool) -> list[str]:
        first, second = block.successors
        if _is_idle(first) or (test.denies and not _is_idle(second)):
            test, first, second = test.negated(), second, first
        lines = [f"{indent}if ({self.text(test.holds, indent)}) {{"]
        lines += self._branch(first, joins, indent, is_last)
        if otherwise := self._branch(second, joins, indent, is_last):
            lines += [f"{indent}}} else {{", *otherwise]
        return [*lines, f"{indent}}}"]

    def _while(self, block: Block, test: Test, side: int, joins: _Joins, indent: str) -> list[str]:
        head = f"{indent}while ({self.text(test.fails if side else test.holds, indent)}) {{"
        body = self._branch(block.successors[side], joins, indent, is_last=False)
        return [head, *body, f"{indent}}}"]

    def _try(self, block: Block, joins: _Joins, indent: str, is_last: bool) -> list[str]:
        body, *handlers = block.successors
        lines = [f"{indent}try {{", *self._branch(body, joins, indent, is_last)]
        for handler in handlers:
            lines.append(f"{indent}}} catch (Exception {CAUGHT}) {{")
            lines += self._branch(handler, joins, indent, is_last)
        return [*lines, f"{indent}}}"]

    def _switch(
        self, block: Block, subject: Value, joins: _Joins, indent: str, is_last: bool
    ) -> list[str]:
        lines = [f"{indent}switch ({self.text([subject], indent)}) {{"]
        inner = indent + STEP
        for labels, successor in zip(block.labels, block.successors, strict=True):
            heads = [f"{inner}case {self.text([label], inner)}:" for label in labels]
            lines += heads or [f"{inner}default:"]
            lines += [*self._branch(successor, joins, inner, is_last), f"{inner}{STEP}break;"]
        return [*lines, f"{indent}}}"]


_OPENERS = ("(", ", ", " = ", "return ", "throw ")
_CLOSERS = ("", ")", ", ")


def _is_idle(block: Block) -> bool:
    return len(block.predecessors) > 1 or (is_silent(block) and block.ending == [])
