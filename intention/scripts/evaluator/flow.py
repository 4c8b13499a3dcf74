"""Running statements and function bodies."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from intention.model import Call
from intention.scripts import ir, logic, naming
from intention.scripts.evaluator import branches, calls, expressions, fields, loops, names, objects
from intention.scripts.run import MAX_WORK, Frame, OutOfWorkError
from intention.scripts.values import Class, Closure, Instance, Term, text_of
from intention.scripts.vocabulary import BLOCKS

MAX_IDLE_LOGS = 2

Outcome = str | None  # return, raise, break or continue; None if the next statement runs


def run_function(frame: Frame, body: ir.Block) -> object:
    trace, was_excused = frame.run.trace, frame.run.is_excused
    outcome = run_block(frame, body)
    exits = frame.exits
    result = frame.result if outcome == "return" else None
    if not exits:
        return result
    if frame.run.is_excused > was_excused:  # an early return passes the skip by
        frame.run.excuse(False)
    if outcome == "raise":
        # Whoever calls this relies on one of the early returns.
        last = exits[-1]
        result = last.value
        if len(exits) == 1:
            trace.doubt(last.start, last.end, by=-1)
            if not last.is_attempt and not trace.has_actions(last.start):
                trace.doubt(last.end)
                trace.check(last.guard)
                return result
    for each in reversed(exits):
        trace.doubt(each.end)
        trace.drop_repeats(each.start, each.end, None, is_fallback=each.is_attempt)
        result = logic.join(each.value, result, each.guard)
    return result


def run_block(frame: Frame, block: ir.Block) -> Outcome:
    run, module = frame.run, frame.module
    trace = run.trace
    for statement in block:
        run.work += 1
        if run.work > MAX_WORK:
            raise OutOfWorkError
        if line := statement.line:
            trace.module, trace.module_line = module, line
            if frame.is_test:
                trace.line = line
        if type(statement) is ir.Do:
            expressions.evaluate(frame, statement.value)
        elif outcome := _RUNNERS[type(statement)](frame, statement):
            return outcome
    return None


def _return(frame: Frame, statement: ir.Return) -> Outcome:
    frame.result = expressions.evaluate(frame, statement.value)
    return "return"


def _assert(frame: Frame, statement: ir.Assert) -> None:
    frame.run.trace.check(logic.claim_of(expressions.evaluate(frame, statement.test)))


def _define(frame: Frame, statement: ir.Define) -> None:
    definition = statement.definition
    value = (
        Closure(definition, frame.module, frame.owner, frame.this, frame)
        if isinstance(definition, ir.Function)
        else Class(definition, frame.module)
    )
    frame.run.heap.set(frame.variables, definition.name, value)


def _import(frame: Frame, statement: ir.Import) -> None:
    if statement.alias == "*":
        frame.module.wildcards.append(statement)
    else:
        frame.run.heap.set(frame.variables, statement.alias, statement)


def _make_global(frame: Frame, statement: ir.Global) -> None:
    frame.globals += statement.names


def _log(frame: Frame, statement: ir.Log) -> None:
    """A helper's message that has held no step so far in this test is not worked out again."""
    run = frame.run
    if run.idle_logs[statement] < MAX_IDLE_LOGS:
        start = len(run.trace)
        for part in statement.parts:
            expressions.evaluate(frame, part)
        run.idle_logs[statement] += 1 if len(run.trace) == start else -MAX_WORK


def _declare(frame: Frame, statement: ir.Declare) -> None:
    is_java, value = frame.module.is_java, None
    if statement.value is not None:
        value = expressions.evaluate(frame, statement.value)
    elif is_java and statement.type in {"boolean", "int"}:
        value = False if statement.type == "boolean" else 0
    if value is None and (is_java or statement.value is None):
        value = Term(statement.name, is_unset=True)
    if type(value) is Term:
        value = names.declared(frame, value, statement.type)
    frame.run.heap.set(frame.variables, statement.name, value)


def _run_with(frame: Frame, statement: ir.With) -> Outcome:
    run, trace = frame.run, frame.run.trace
    was_in_webview = trace.in_webview
    value = manager = expressions.evaluate(frame, statement.manager)
    if isinstance(manager, Instance) and (found := objects.methods(run, manager, "__enter__")):
        value = calls.call(run, found[0], [], {})
    if statement.target:
        expressions.assign(frame, statement.target, value)
    kind = BLOCKS.get(naming.key_of(manager.last)) if isinstance(manager, Term) else None
    outer_calls, start, is_switched = trace.calls, len(trace), trace.in_webview != was_in_webview
    if kind == "titled" and isinstance(manager, Term) and manager.args:
        trace.calls += (Call(manager.last, title=str(text_of(manager.args[0]))),)
    if kind == "may fail":
        outcome = branches.run_try(frame, ir.Try(statement.line, statement.body, ((),)))
    else:
        outcome = run_block(frame, statement.body)
    trace.calls = outer_calls
    if is_switched:  # the manager switches back on the way out
        trace.in_webview = was_in_webview
    if kind == "must fail":
        trace.expect_failure(start)
        return None
    return outcome


# The lambdas reach modules that are still being imported.
_RUNNERS: dict[type, Callable[[Frame, Any], Outcome]] = {
    ir.Return: _return,
    ir.Declare: _declare,
    ir.Log: _log,
    ir.Assert: _assert,
    ir.With: _run_with,
    ir.Define: _define,
    ir.Import: _import,
    ir.Global: _make_global,
    ir.Jump: lambda frame, statement: statement.kind,
    ir.If: lambda frame, statement: branches.run_if(frame, statement),
    ir.Try: lambda frame, statement: branches.run_try(frame, statement),
    ir.ForEach: lambda frame, statement: loops.run_for_each(frame, statement),
    ir.While: lambda frame, statement: loops.run_while(frame, statement),
    ir.PutOff: lambda frame, statement: fields.put_off(frame, statement),
}
