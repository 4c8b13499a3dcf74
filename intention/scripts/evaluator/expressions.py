"""The value of an expression."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from atg.model import Place
from intention.scripts import ir, logic, operators
from intention.scripts.evaluator import branches, calls, loops, names, objects
from intention.scripts.run import MISSING, Frame
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Closure,
    Deferred,
    Instance,
    Items,
    Reading,
    Reference,
    Table,
    Term,
    Text,
    concatenate,
    contents,
    named,
    text_of,
)


def evaluate(frame: Frame, node: ir.Expr) -> object:
    return _EVALUATORS[type(node)](frame, node)


def _name(frame: Frame, node: ir.Name) -> object:
    name = node.name
    value = frame.variables.get(name, MISSING)
    if type(value) in _INDIRECT:
        value = names.look_up(frame, name)
    return value if type(value) is Instance else named(value, name)


def _constant(frame: Frame, node: ir.Const) -> object:
    if type(node.value) is str:  # the first time only
        node.value = text = Text(node.value)
        text.place = Place(frame.module.file, node.line) if node.line else None
    return node.value


def _selection(frame: Frame, node: ir.Attribute) -> object:
    target, name = _EVALUATORS[type(node.target)](frame, node.target), node.name
    if not frame.module.is_java:
        if name[0] == "_" and name[:2] == "__" and frame.owner and name in frame.owner.variables:
            return named(frame.owner.variables[name], name)  # private, so no subclass hides it
    elif (
        type(target) is Term and name[0].isupper() and not target.declared and target.path.islower()
    ):
        qualified = f"{target.path}.{name}"
        found = names.java_class(frame.run, frame.module, qualified)
        return found or named(names.foreign(qualified), name)
    return named(objects.attribute(frame.run, target, name), name)


def _assignment(frame: Frame, node: ir.Assign) -> object:
    value = _EVALUATORS[type(node.value)](frame, node.value)
    assign(frame, node.target, value)
    return value


def arguments(frame: Frame, node: ir.Call) -> tuple[list[object], dict[str, object]]:
    args = _spread(frame, node.args)
    keywords: dict[str, object] = {}
    for name, expression in node.keywords:
        value = evaluate(frame, expression)
        if name:
            keywords[name] = value
        elif isinstance(value, Table):
            keywords.update((str(key), each) for key, each in value.entries.items())
    return args, keywords


def first_argument(frame: Frame, node: ir.Call) -> object:
    """The main argument of a decorator or annotation."""
    given = [*node.args, *(v for k, v in node.keywords if k in {"value", "name", "title"})]
    return evaluate(frame, given[0]) if given else None


def keyword(frame: Frame, node: ir.Call | None, name: str) -> object:
    given = dict(node.keywords).get(name) if node else None
    return evaluate(frame, given) if given else None


def _spread(frame: Frame, nodes: tuple[ir.Expr, ...]) -> list[object]:
    values: list[object] = []
    frame.run.work += len(nodes) + 1
    for node in nodes:
        if type(node) is ir.Op and node.operator == "spread":
            value = evaluate(frame, node.operands[0])
            parts = parts_of(frame, value)
            values += [value] if parts is None else parts
        else:
            values.append(_EVALUATORS[type(node)](frame, node))
    return values


def parts_of(frame: Frame, value: object) -> tuple[object, ...] | None:
    """What iterating over the value gives, if that is known."""
    match value:
        case Items():
            return contents(value)
        case Table(entries) if entries or not value.is_open:
            return tuple(entries)
        case Instance(kind, variables) if "NamedTuple" in kind.foreign_bases:
            parts = (objects.attribute(frame.run, value, f) for f in kind.definition.fields)
            return contents(Items(tuple(parts), value.name))
        case Instance(_, variables) if "_value_" in variables:
            return parts_of(frame, variables["_value_"])
        case Class():
            return tuple(objects.members(frame.run, value))
    return None


def _call(frame: Frame, node: ir.Call) -> object:
    run, owner = frame.run, node.receiver
    receiver = None if owner is None else _EVALUATORS[type(owner)](frame, owner)
    args, keywords = arguments(frame, node) if node.keywords else (_spread(frame, node.args), {})
    run.trace.module, run.trace.module_line = frame.module, node.line
    if owner is None:
        return calls.call_by_name(frame, node.name, args, keywords)
    if receiver is None and isinstance(owner, (ir.Name, ir.Attribute)):
        receiver = Term(owner.name)  # set by code that we did not see
    return calls.invoke(run, receiver, node.name, args, keywords)


def _operation(frame: Frame, node: ir.Op) -> object:
    operator = node.operator
    if operator in {"and", "or"}:
        return _connective(frame, node)
    if operator == "choose":
        return branches.choose(frame, *node.operands)
    values = _spread(frame, node.operands)
    match operator:
        case "list":
            return Items(tuple(values))
        case "text":
            return concatenate([_printed(frame, value) for value in values])
        case "+":
            values = [_printed(frame, value) for value in values]
        case "dict":
            return operators.table_of(values)
        case "reference":
            return Reference(values[0], str(values[1]))
        case "index" if len(values) == 2 and isinstance(values[0], (Instance, Class)):
            return _item(frame, values[0], values[1])
    return operators.operate(operator, values)


def _item(frame: Frame, target: Instance | Class, key: object) -> object:
    if isinstance(target, Class):
        return objects.attribute(frame.run, target, text_of(key))
    if (parts := parts_of(frame, target)) is not None:
        return operators.index(Items(parts), key)
    return calls.invoke(frame.run, target, "__getitem__", [key], {})


def _printed(frame: Frame, value: object) -> object:
    if type(value) is Instance:
        for name in ("toString", "__str__"):
            if found := objects.methods(frame.run, value, name):
                return calls.call(frame.run, found[0], [], {})
    return value


def _connective(frame: Frame, node: ir.Op) -> object:
    needs_all = node.operator == "and"
    trace = frame.run.trace
    frame.run.work += len(node.operands)
    undecided: list[object] = []
    value: object = needs_all
    for operand in node.operands:
        start = len(trace)
        value = evaluate(frame, operand)
        if undecided and not needs_all:
            trace.doubt(start)
        known = logic.truth(value)
        if known is None or (needs_all and logic.claim_of(value)):
            undecided.append(value)
        elif known is not needs_all:
            break
    if not undecided or (value is (not needs_all)):
        return value
    if not needs_all and not isinstance(undecided[0], Reading):  # a value with a default
        return logic.join(undecided[0], value)
    return logic.combine(undecided, needs_all=needs_all) or UNKNOWN


def assign(frame: Frame, target: ir.Expr, value: object) -> None:
    run = frame.run
    if type(target) is ir.Attribute:
        return objects.set_attribute(run, evaluate(frame, target.target), target.name, value)
    if type(target) is ir.Name:
        return _assign_name(frame, target.name, value)
    match target:
        case ir.Op("index", (owner, key)):
            table = evaluate(frame, owner)
            if isinstance(table, Table):
                run.heap.set(table.entries, evaluate(frame, key), value)
        case ir.Op("list", targets):
            parts = parts_of(frame, value) or ()
            for position, each in enumerate(targets):
                is_known = position < len(parts)
                assign(
                    frame, each, parts[position] if is_known else operators.index(value, position)
                )
    return None


def _assign_name(frame: Frame, name: str, value: object) -> None:
    holder = names.holder_of(frame, name) if frame.module.is_java else None
    if name in frame.globals:
        holder = frame.module.variables
    holder = frame.variables if holder is None else holder
    if type(value) is Term and type(old := holder.get(name)) is Term and old.declared:
        value = Term(value.path, declared=old.declared)
    frame.run.heap.set(holder, name, value)


_INDIRECT = frozenset({type(MISSING), Deferred, ir.Import})
# Hot paths index this themselves, which saves a call for each node.
_EVALUATORS: dict[type, Callable[[Frame, Any], object]] = {
    ir.Name: _name,
    ir.Call: _call,
    ir.Const: _constant,
    ir.Attribute: _selection,
    ir.Op: _operation,
    ir.Assign: _assignment,
    ir.Comprehension: lambda frame, node: loops.comprehension(frame, node),
    ir.Function: lambda frame, node: Closure(node, frame.module, frame.owner, frame.this, frame),
}
