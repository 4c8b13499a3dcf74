"""Loops. A body that holds steps counts once; any other is unrolled."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from intention.scripts import ir, logic, operators
from intention.scripts.evaluator import branches, expressions, flow
from intention.scripts.run import MAX_WORK, Frame, OutOfWorkError
from intention.scripts.values import UNKNOWN, Items

MAX_PASSES = 100
MAX_IDLE_WORK = 200  # a longer pass with no step in it does more than fill a table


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
        middle, exits, work = len(trace), len(frame.exits), frame.run.work
        expressions.assign(frame, loop.target, item)
        outcome, may_leave = _run_pass(frame, loop.body)
        trace.allow_empty(source, start)
        if middle > start:
            trace.fold_pass(start, middle)
            del frame.exits[exits:]
            break
        if outcome not in {None, "continue"}:
            return _after(outcome)
        if len(trace) > start and (may_leave or not trace.has_actions(start)):
            break
        if len(trace) == start and frame.run.work - work > MAX_IDLE_WORK:
            break
    return None


def _assigned(block: ir.Block) -> Iterator[str]:
    for statement in block:
        match statement:
            case ir.Do(_, ir.Assign(ir.Name(name))):
                yield name
            case ir.If(_, _, then, otherwise):
                yield from _assigned(then + otherwise)
            case ir.Try(_, body, handlers):
                yield from _assigned(sum(handlers, body))


@lru_cache(maxsize=1024)
def _variables(loop: ir.While) -> tuple[str, ...]:
    return tuple(_assigned(loop.body))


def run_while(frame: Frame, loop: ir.While) -> flow.Outcome:
    known, claim = branches.decide(frame, loop.test)
    if known is False:
        return None
    is_entered = known or claim is None  # a deadline or a count of tries allows the first pass
    body = loop.body if is_entered else (ir.If(0, ir.NOTHING_KNOWN, loop.body),)
    for name in _variables(loop):
        if type(frame.variables.get(name)) is int:  # a counter, which differs on each pass
            frame.run.heap.set(frame.variables, name, UNKNOWN)
    outcome, _ = _run_pass(frame, body)
    return _after(outcome)


def comprehension(frame: Frame, node: ir.Comprehension) -> object:
    trace = frame.run.trace
    source = expressions.evaluate(frame, node.source)
    parts = expressions.parts_of(frame, source)
    inner = Frame(frame.run, frame.module, {}, frame.owner, frame.this, frame)
    start = len(trace)
    results: list[object] = []
    for item in (operators.any_member(source),) if parts is None else parts[:MAX_PASSES]:
        if frame.run.work > MAX_WORK:
            raise OutOfWorkError
        frame.run.work += 1
        expressions.assign(inner, node.target, item)
        tests = [expressions.evaluate(inner, test) for test in node.conditions]
        if all(logic.picks_member(test) or logic.truth(test) is not False for test in tests):
            results.append(expressions.evaluate(inner, node.item))
        if len(trace) > start:
            break
    if parts is None:
        return operators.list_of(results[0]) if results else UNKNOWN
    return Items(tuple(results))
