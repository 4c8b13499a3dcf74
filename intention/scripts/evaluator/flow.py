"""Running statements and function bodies."""

from __future__ import annotations

from intention.model import Call
from intention.scripts import ir, logic, naming
from intention.scripts.evaluator import branches, calls, expressions, fields, loops, names, objects
from intention.scripts.run import MAX_WORK, Frame
from intention.scripts.values import Class, Closure, Instance, Term, text_of
from intention.scripts.vocabulary import BLOCKS

MAX_IDLE_LOGS = 2

Outcome = str | None  # return, raise, break or continue; None if the next statement runs


def run_function(frame: Frame, body: ir.Block) -> object:
    trace = frame.run.trace
    outcome = run_block(frame, body)
    exits = frame.exits
    result = frame.result if outcome == "return" else None
    if outcome == "raise" and exits:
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
    trace = frame.run.trace
    for statement in block:
        if statement.line:
            trace.module, trace.module_line = frame.module, statement.line
            if frame.is_test:
                trace.line = statement.line
        if outcome := _run(frame, statement):
            return outcome
    return None


def _run(frame: Frame, statement: ir.Statement) -> Outcome:
    run = frame.run
    match statement:
        case ir.Do():
            expressions.evaluate(frame, statement.value)
        case ir.Return():
            frame.result = expressions.evaluate(frame, statement.value)
            return "return"
        case ir.Declare():
            _declare(frame, statement)
        case ir.If():
            return branches.run_if(frame, statement)
        case ir.Log():
            _log(frame, statement)
        case ir.PutOff():
            fields.put_off(frame, statement)
        case ir.Assert():
            run.trace.check(logic.claim_of(expressions.evaluate(frame, statement.test)))
        case ir.Try():
            return branches.run_try(frame, statement)
        case ir.ForEach():
            return loops.run_for_each(frame, statement)
        case ir.While():
            return loops.run_while(frame, statement)
        case ir.With():
            return _run_with(frame, statement)
        case ir.Jump():
            return statement.kind
        case ir.Define(_, ir.ClassDef() as definition):
            run.heap.set(frame.variables, definition.name, Class(definition, frame.module))
        case ir.Define(_, ir.Function() as function):
            closure = Closure(function, frame.module, frame.owner, frame.this, frame)
            run.heap.set(frame.variables, function.name, closure)
        case ir.Import(alias="*"):
            frame.module.wildcards.append(statement)
        case ir.Import():
            run.heap.set(frame.variables, statement.alias, statement)
        case ir.Global():
            frame.globals += statement.names
    return None


def _log(frame: Frame, statement: ir.Log) -> None:
    """A helper's message that has held no step so far in this test is not worked out again."""
    run = frame.run
    if run.idle_logs[statement] < MAX_IDLE_LOGS:
        start = len(run.trace)
        for part in statement.parts:
            expressions.evaluate(frame, part)
        run.idle_logs[statement] += 1 if len(run.trace) == start else -MAX_WORK


def _declare(frame: Frame, statement: ir.Declare) -> None:
    value: object = Term(statement.name, is_unset=True)
    if statement.value:
        value = expressions.evaluate(frame, statement.value)
    elif frame.module.is_java and statement.type in {"boolean", "int"}:
        value = False if statement.type == "boolean" else 0
    if value is None and frame.module.is_java:
        value = Term(statement.name, is_unset=True)
    frame.run.heap.set(
        frame.variables, statement.name, names.declared(frame, value, statement.type)
    )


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
