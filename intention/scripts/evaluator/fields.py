"""Fields that are made on first use. Of a page's hundreds of elements, a test needs a few."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from intention.scripts import ir
from intention.scripts.evaluator import expressions
from intention.scripts.run import Frame
from intention.scripts.values import UNKNOWN, Deferred, Instance

MAX_EAGER_STATEMENTS = 12


def are_many(initialisers: Sequence[ir.Statement]) -> bool:
    return len(initialisers) > MAX_EAGER_STATEMENTS


def defer(frame: Frame, statement: ir.Statement) -> bool:
    """Put off a statement that only makes an object for a field, and say whether it is one."""
    this = frame.this
    if not isinstance(this, Instance):
        return False
    match statement:
        case ir.Do(_, ir.Assign(ir.Attribute(ir.Name("self" | "this"), name), ir.Call() as call)):
            pass
        case ir.Declare(_, name, _, ir.Call() as call) if frame.variables is this.variables:
            pass
        case _:
            return False
    is_creation = call.name in {"__call__", "annotated_field"} or call.name[0].isupper()
    if not is_creation or "driver" in name.lower() or call.name == "Remote":
        return False
    frame.run.heap.set(this.variables, name, Deferred(partial(_make, frame, call)))
    return True


def _make(frame: Frame, call: ir.Call) -> object:
    run = frame.run
    injected = dict(run.injected)
    with run.aside(frame.module, run.touched):
        run.injected = injected
        return expressions.evaluate(frame, call)
    return UNKNOWN  # it took too much work
