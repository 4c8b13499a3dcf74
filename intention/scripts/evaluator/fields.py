"""Fields that are made on first use. Of a page's hundreds of elements, a test needs a few."""

from __future__ import annotations

from functools import lru_cache, partial
from itertools import groupby

from intention.scripts import ir
from intention.scripts.evaluator import expressions
from intention.scripts.run import Frame
from intention.scripts.values import UNKNOWN, Deferred, Instance

MAX_EAGER_STATEMENTS = 12


@lru_cache(maxsize=1024)
def initialisers(owner: ir.Function | ir.ClassDef) -> ir.Block:
    """A constructor's body or a class's fields. Of many, those that make objects are put off."""
    is_class = isinstance(owner, ir.ClassDef)
    block = tuple(owner.instance_body) if isinstance(owner, ir.ClassDef) else owner.body
    if len(block) <= MAX_EAGER_STATEMENTS:
        return block
    planned: list[ir.Statement] = []
    pairs = ((statement, _creation(statement, is_class)) for statement in block)
    for is_put_off, group in groupby(pairs, key=lambda pair: pair[1] is not None):
        if is_put_off:
            planned.append(ir.PutOff(0, dict(made for _, made in group if made)))
        else:
            planned += (statement for statement, _ in group)
    return tuple(planned)


def _creation(statement: ir.Statement, is_class: bool) -> tuple[str, ir.Call] | None:
    """The field and the call, if a statement only makes an object for a field."""
    match statement:
        case ir.Do(_, ir.Assign(ir.Attribute(ir.Name("self" | "this"), name), ir.Call() as call)):
            pass
        case ir.Declare(_, name, _, ir.Call() as call) if is_class:
            pass
        case _:
            return None
    is_creation = call.name in {"__call__", "annotated_field"} or call.name[0].isupper()
    is_driver = "driver" in name.lower() or call.name == "Remote"
    return (name, call) if is_creation and not is_driver else None


def put_off(frame: Frame, statement: ir.PutOff) -> None:
    # The object is still being made, so no other branch or test can see these writes.
    if isinstance(frame.this, Instance):
        deferred = Deferred(partial(_make, frame, statement.calls))
        frame.this.variables.update(dict.fromkeys(statement.calls, deferred))


def _make(frame: Frame, calls: dict[str, ir.Call], name: str) -> object:
    run = frame.run
    injected = dict(run.injected)
    with run.aside(frame.module, run.touched):
        run.injected = injected
        return expressions.evaluate(frame, calls[name]) if name in calls else UNKNOWN
    return UNKNOWN  # it took too much work
