"""Loops. A body that holds steps counts once; any other is unrolled."""

from __future__ import annotations

from intention.scripts import ir, logic, operators
from intention.scripts.evaluator import branches, expressions, flow
from intention.scripts.run import Frame
from intention.scripts.values import UNKNOWN, Items

MAX_PASSES = 100


def _run_pass(frame: Frame, body: ir.Block) -> tuple[flow.Outcome, bool]:
    """The pass's outcome, and whether it may have left early."""
    outer_skips, exits = frame.skips, len(frame.exits)
    frame.skips = []
    outcome = flow.run_block(frame, body)
    skips, frame.skips = frame.skips, outer_skips
    if skips:
        frame.run.trace.doubt(skips[0])
    return outcome, bool(skips) or len(frame.exits) > exits


def _after(outcome: flow.Outcome) -> flow.Outcome:
    return outcome if outcome == "return" else None


def run_for_each(frame: Frame, loop: ir.ForEach) -> flow.Outcome:
    trace = frame.run.trace
    source = expressions.evaluate(frame, loop.source)
    parts = expressions.parts_of(frame, source)
    start = len(trace)
    for item in (operators.any_member(source),) if parts is None else parts[:MAX_PASSES]:
        middle, exits = len(trace), len(frame.exits)
        expressions.assign(frame, loop.target, item)
        outcome, may_leave = _run_pass(frame, loop.body)
        if middle > start:
            trace.fold_pass(start, middle)
            del frame.exits[exits:]
            break
        if outcome not in {None, "continue"}:
            return _after(outcome)
        if len(trace) > start and (may_leave or not trace.has_actions(start)):
            break
    return None


def run_while(frame: Frame, loop: ir.While) -> flow.Outcome:
    known, _ = branches.decide(frame, loop.test)
    if known is False:
        return None
    body = loop.body if known else (ir.If(0, ir.NOTHING_KNOWN, loop.body),)
    mark = frame.run.heap.mark()
    outcome, _ = _run_pass(frame, body)
    for variables, key, value in frame.run.heap.undo(mark).values():
        is_counter = type(value) is int and key in variables
        frame.run.heap.set(variables, key, UNKNOWN if is_counter else value)
    return _after(outcome)


def comprehension(frame: Frame, node: ir.Comprehension) -> object:
    trace = frame.run.trace
    source = expressions.evaluate(frame, node.source)
    parts = expressions.parts_of(frame, source)
    inner = Frame(frame.run, frame.module, {}, frame.owner, frame.this, frame)
    start = len(trace)
    results: list[object] = []
    for item in (operators.any_member(source),) if parts is None else parts[:MAX_PASSES]:
        expressions.assign(inner, node.target, item)
        tests = [expressions.evaluate(inner, test) for test in node.conditions]
        if all(logic.picks_member(test) or logic.truth(test) is not False for test in tests):
            results.append(expressions.evaluate(inner, node.item))
        if len(trace) > start:
            break
    if parts is None:
        return operators.list_of(results[0]) if results else UNKNOWN
    return Items(tuple(results))
