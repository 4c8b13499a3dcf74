"""Conditions and exceptions whose outcome only the running app decides."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse

from msgspec import Struct

from intention.scripts import ir, logic, naming
from intention.scripts.evaluator import expressions, flow
from intention.scripts.run import MISSING, Change, Exit, Frame
from intention.scripts.trace import Trace
from intention.scripts.values import Element, Reading

_STRAIGHT = (ir.Do, ir.Log, ir.Declare, ir.Assert)


class _Path(Struct):
    """One way through a fork. Its steps are in the trace, and its writes are taken back."""

    start: int
    end: int
    outcome: str | None
    result: object
    writes: dict[tuple[int, object], Change]


def _explore(frame: Frame, block: ir.Block) -> _Path:
    heap, trace = frame.run.heap, frame.run.trace
    mark, start, line = heap.mark(), len(trace.entries), trace.line
    outcome = flow.run_block(frame, block)
    trace.line = line
    return _Path(start, len(trace.entries), outcome, frame.result, heap.withdraw(mark))


def _take(frame: Frame, path: _Path) -> flow.Outcome:
    for variables, key, value in path.writes.values():
        frame.run.heap.set(variables, key, value)
    frame.result = path.result
    return path.outcome


def _discard(trace: Trace, path: _Path) -> None:
    """Steps on the way to a failure only gather evidence of it."""
    for entry in trace.entries[path.start : path.end]:
        entry.is_dropped = True


def decide(frame: Frame, test: ir.Expr) -> tuple[bool | None, logic.Claim | None]:
    """Whether the condition holds, and if that is not known, what it claims."""
    trace = frame.run.trace
    start = len(trace.entries)
    value = expressions.evaluate(frame, test)
    if type(value) is bool:
        return value, None
    known = logic.truth(value)
    claim = logic.claim_of(value)
    if isinstance(claim, Reading) and claim.expectation.subject == "shown" and claim.source:
        lookup = claim.source.lookup
        if known is None and lookup and lookup in trace.entries[:start]:
            lookup.doubts += 1
    if known is None:
        trace.doubt_lookups(start)
    return known, claim


@contextmanager
def _singled_out(member: Element | None) -> Iterator[None]:
    """Make `list.get(i)` mean the member that the condition has just tested."""
    members = member.any_of if member else None
    if member and members:
        members.picked = member.locator
    try:
        yield
    finally:
        if members:
            members.picked = None


def run_if(frame: Frame, statement: ir.If) -> flow.Outcome:
    run, trace = frame.run, frame.run.trace
    sessions, was_excused = trace.sessions, run.is_excused
    outcome = _fork(frame, statement)
    # Any other condition, such as a variable that opts in, lets the test run somewhere.
    if run.is_excused > was_excused and trace.sessions == sessions:
        run.excuse(naming.is_about_platform(ascii(statement.test)))
    if trace.sessions > sessions and not statement.otherwise and _asks_if_unset(statement.test):
        trace.is_lazy = True
    return outcome


def _asks_if_unset(test: ir.Expr) -> bool:
    match test:
        case ir.Op("==", (_, ir.Const(value=None)) | (ir.Const(value=None), _)):
            return True
        case ir.Op("not", (ir.Name() | ir.Attribute(),)):
            return True
        case ir.Op("or", operands):
            return any(map(_asks_if_unset, operands))
    return False


def _fork(frame: Frame, statement: ir.If) -> flow.Outcome:
    trace = frame.run.trace
    known, guard = decide(frame, statement.test)
    if known is not None:
        return flow.run_block(frame, statement.then if known else statement.otherwise)
    moment = trace.moment
    member = logic.picks_member(guard)
    with _singled_out(member):
        then = _explore(frame, statement.then)
    otherwise = _explore(frame, statement.otherwise)
    if (then.outcome == "raise") == (otherwise.outcome == "raise"):
        outcome = _merge(frame, then, otherwise, guard, is_attempt=False)
        if member:  # the condition says which member, not whether
            trace.doubt(then.start, then.end, by=-1)
        return outcome
    # Failing on one side is an assertion of the other.
    failing, passing = (then, otherwise) if then.outcome == "raise" else (otherwise, then)
    _discard(trace, failing)
    if guard and not trace.has_actions(passing.start, passing.end):
        trace.moment = moment
        trace.check(guard if passing is then else logic.opposite(guard))
    return _take(frame, passing)


def choose(frame: Frame, *operands: ir.Expr) -> object:
    test, then, otherwise = operands
    outer_result = frame.result
    run_if(frame, ir.If(0, test, (ir.Return(0, then),), (ir.Return(0, otherwise),)))
    value, frame.result = frame.result, outer_result
    return value


def run_try(frame: Frame, statement: ir.Try) -> flow.Outcome:
    if statement.handlers:
        outcome = _attempt(frame, statement)
    else:
        outcome = flow.run_block(frame, statement.body)
    result = frame.result
    if final := flow.run_block(frame, statement.final):
        return final
    frame.result = result
    return outcome


def _attempt(frame: Frame, statement: ir.Try) -> flow.Outcome:
    trace = frame.run.trace
    first_exit = len(frame.exits)
    body = _explore(frame, statement.body + statement.otherwise)
    if body.start == body.end:  # with no step in it, the body is taken to work
        return _take(frame, body)
    recovery = None
    is_in_retry = body.outcome in {"return", "break"}
    for handler in filterfalse(_only_fails, statement.handlers):
        is_last_resort = is_in_retry and _gives_up(handler)
        if is_last_resort and not _may_leave(handler):
            continue
        path = _explore(frame, handler)
        if path.outcome == "raise" or (is_last_resort and path.outcome in {None, "continue"}):
            _discard(trace, path)
        else:
            recovery = path
            break
    if recovery is None:
        return _take(frame, body)
    if body.outcome == "raise" and len(frame.exits) == first_exit:  # try: find(); fail()
        trace.expect_failure(body.start)
        return _take(frame, recovery)
    last = trace.entries[body.end - 1]
    asked = last.operation.expectation
    guard = Reading(last.found, asked) if asked else None
    return _merge(frame, body, recovery, guard, is_attempt=True)


def _only_fails(block: ir.Block) -> bool:
    """Whether a block surely ends by raising, so that its steps would all be discarded."""
    last = block[-1] if block else None
    is_raising = type(last) is ir.Jump and last.kind == "raise"
    return is_raising and all(isinstance(each, (ir.Do, ir.Log, ir.Declare)) for each in block[:-1])


def _gives_up(block: ir.Block) -> bool:
    """Whether a handler in a retry loop fails the test on some pass."""
    return any(
        type(each) is ir.Assert
        or (type(each) is ir.Jump and each.kind == "raise")
        or (type(each) is ir.If and _gives_up(each.then + each.otherwise))
        for each in block
    )


def _may_leave(block: ir.Block) -> bool:
    """Whether a block may end in a return or a break."""
    for each in block:
        if type(each) is ir.If:
            if _may_leave(each.then + each.otherwise):
                return True
        elif type(each) not in _STRAIGHT and not (type(each) is ir.Jump and each.kind != "break"):
            return True
    return False


def _merge(
    frame: Frame, first: _Path, second: _Path, guard: logic.Claim | None, *, is_attempt: bool
) -> flow.Outcome:
    heap, trace = frame.run.heap, frame.run.trace
    trace.doubt(first.start)
    trace.drop_repeats(first.start, first.end, None, is_fallback=is_attempt)
    for slot, (variables, key, _) in (first.writes | second.writes).items():
        old = variables.get(key, MISSING)
        one = first.writes[slot][2] if slot in first.writes else old
        other = second.writes[slot][2] if slot in second.writes else old
        if one is MISSING or other is MISSING:
            heap.set(variables, key, other if one is MISSING else one)
        else:
            heap.set(variables, key, logic.join(one, other, guard))
    if first.outcome == second.outcome:
        frame.result = logic.join(first.result, second.result, guard)
        return first.outcome
    is_first_leaving = first.outcome == "return" or second.outcome is None
    leaving, staying = (first, second) if is_first_leaving else (second, first)
    if leaving.outcome == "return":
        claim = guard if is_first_leaving or guard is None else logic.opposite(guard)
        is_tried = is_attempt and is_first_leaving
        frame.exits.append(Exit(leaving.start, len(trace), claim, leaving.result, is_tried))
    else:
        frame.skips.append(len(trace))
    return staying.outcome
