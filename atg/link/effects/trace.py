"""Following a body of code, breadth first, through all that it runs."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from atg.link.code import Code, Context, Site, Value
from atg.link.effects import vocabulary as words
from atg.link.effects.branches import Branches, Constant
from atg.link.effects.callbacks import Callbacks
from atg.link.effects.outcomes import Outcome, operands, verb
from atg.link.effects.signs import Signs
from atg.model import EffectKind
from atg.source import facts
from atg.source.facts import Assign, Call, If, Lambda, MethodRef, Switch

MAX_DEPTH = 6
MAX_FILE_HOPS = 3
MAX_BODIES = 80
MAX_IMPLEMENTATIONS = 3  # with more, a call of an interface says little about this caller
MAX_CALL_DEPTH = 1  # deeper calls are how a thing is done, not what is done

_GETTER = re.compile(r"^get(?=[A-Z])")
_FORKS = (If, Switch)
_DECLARATIONS = (Lambda, facts.Method, facts.Class)
_USES = frozenset({Call, Assign})
_STRAIGHT = frozenset({*_USES, facts.Member, facts.Variable, facts.Return, facts.Cast})
_ENDS = frozenset({*_DECLARATIONS, facts.Name, facts.Literal, facts.Res, facts.This})


class Frame(Struct, frozen=True):
    """A body that runs, and how control came to it."""

    body: Site
    context: Context
    path: tuple[Site, ...] = ()  # the calls that led here, outermost first
    is_conditional: bool = False
    event: Constant | None = None  # what an observer was sent

    def running(self, body: Value, is_conditional: bool) -> Frame:
        return Frame(body.site, body.context, self.path, is_conditional, self.event)


class Found(NamedTuple):
    outcome: Outcome
    path: tuple[Site, ...]  # ends with the call that has the outcome
    is_conditional: bool


class Interest(NamedTuple):
    """What a trace looks for."""

    outcomes: Callable[[Site, Context], list[Outcome]]
    signs: Signs
    hears_observers: bool


class Trace:
    """All that some bodies do. Listeners that they register are passed over."""

    def __init__(
        self, code: Code, interest: Interest, starts: list[Frame], screen: Site | None = None
    ) -> None:
        self._code = code
        self._interest = interest
        self._branches = Branches(code)
        self._callbacks = Callbacks(code, screen)
        self.found: list[Found] = []
        self._pending = deque(starts)
        self._entered: set[tuple[Site, Site | None]] = set()
        self._handed_over: list[tuple[Site, Frame]] = []
        self._drain()
        self._run_unclaimed_callbacks()

    def _drain(self) -> None:
        while self._pending:
            frame = self._pending.popleft()
            maybe = replace(frame, is_conditional=True)
            for use, is_conditional in self._uses(frame):
                self._visit(use, maybe if is_conditional else frame)

    def _run_unclaimed_callbacks(self) -> None:
        """A callback that is handed to the app's code runs some time, unless a dialog holds it."""
        asking = {
            call
            for found in self.found
            if found.outcome.screen and found.outcome.screen.is_overlay
            for call in found.path
        }
        ran = {body for body, _ in self._entered}
        for call, frame in self._handed_over:
            if call not in asking and frame.body not in ran:
                self._enter(frame)
        self._drain()

    def _uses(self, frame: Frame) -> Iterator[tuple[Site, bool]]:
        """The calls and assignments of a body, each with whether it may be skipped."""
        start = frame.body
        start = (start.part("body") if isinstance(start.node, _DECLARATIONS) else None) or start
        pending = [(start, frame.is_conditional)]
        while pending:
            site, is_conditional = pending.pop()
            kind = type(site.node)
            if kind in _USES:
                yield site, is_conditional
            if kind in _STRAIGHT:
                for part in reversed(site.node.parts()):
                    if part is not None and type(part) not in _ENDS:
                        pending.append((site.child(part), is_conditional))
            elif kind not in _ENDS:
                parts = list(self._parts(site, frame))
                pending += [(part, is_conditional or is_maybe) for part, is_maybe in parts[::-1]]

    def _parts(self, site: Site, frame: Frame) -> Iterator[tuple[Site, bool]]:
        node = site.node
        if isinstance(node, _FORKS):
            taken = self._branches.taken(site, frame.context)
            if taken is None and frame.event is not None:
                taken = self._branches.case_for(site, frame.event) or None
            if taken is not None:
                yield from ((branch, False) for branch in taken)
                return
        forks = isinstance(node, (*_FORKS, facts.Loop)) or getattr(node, "op", "") in ("try", "?:")
        is_skipped = False
        for number, part in enumerate(site.children):
            yield part, is_skipped or (forks and (number > 0 or isinstance(part.node, facts.Case)))
            is_skipped = is_skipped or (isinstance(part.node, If) and _may_return(part))

    def _visit(self, use: Site, frame: Frame) -> None:
        path = (*frame.path, use)
        outcomes = self._interest.outcomes(use, frame.context)
        if outcomes:
            is_one_of_many = len({outcome.screen for outcome in outcomes} - {None}) > 1
            self.found += (Found(o, path, frame.is_conditional or is_one_of_many) for o in outcomes)
            return
        inner = Frame(frame.body, frame.context, path, frame.is_conditional)
        if self._interest.hears_observers and (observers := self._callbacks.observers(use)):
            sent = (self._branches.constant(site, frame.context) for site in operands(use))
            self._enter_each(observers, replace(inner, is_conditional=True, event=next(sent, None)))
        if not isinstance(use.node, Call):
            return
        if len(frame.path) <= MAX_CALL_DEPTH and (work := _work(use)):
            self.found.append(
                Found(Outcome(EffectKind.CALL, detail=work), path, frame.is_conditional)
            )
        if use.node.constructs and self._makes_pages(use.name):
            pages = self._callbacks.methods_of(Value(use, frame.context), words.MAKES_PAGE)
            self._enter_each(pages, replace(inner, is_conditional=True))
        elif self._may_enter(path) and self._interest.signs.may_matter(use):
            bodies = self._callbacks.entered_by(use, frame.context)
            # A pager shows the page of every implementation, as of each constant of an enum.
            if len(bodies) <= MAX_IMPLEMENTATIONS or frame.body.name in words.MAKES_PAGE:
                self._enter_each(bodies, inner)
            elif any(words.MOVES.fullmatch(s.name) for body in bodies for s in body.site.walk()):
                self.found.append(Found(Outcome(EffectKind.UNKNOWN, detail=use.name), path, True))
        self._hand_over(use, frame)

    def _makes_pages(self, cls: str) -> bool:
        """Judged by the class's name, or else by the words of its file."""
        if words.PAGER_ADAPTER.fullmatch(cls):
            return True
        bases = words.PAGER_BASES if cls.endswith("Adapter") else ()
        files = (file for base in bases for file in self._code.files_naming(base))
        return any(self._code.sources.holds(file, f"class {cls}") for file in files)

    def _hand_over(self, call: Site, frame: Frame) -> None:
        """Run the lambdas and anonymous classes that a call is given, unless they are listeners."""
        name, functions = call.name, _functions_given(call)
        if not functions or words.REGISTERS.fullmatch(name) or words.OBSERVES.fullmatch(name):
            return
        is_prompt = bool(words.RUNS_AT_ONCE.fullmatch(name))
        if getattr(call.node, "constructs", None) and not is_prompt:
            return
        for function in functions:
            for body in self._callbacks.bodies(Value(function, frame.context), None):
                if words.GESTURE.fullmatch(body.site.name):
                    continue
                inner = frame.running(body, frame.is_conditional or not is_prompt)
                if self._interest.signs.may_matter(call) and self._code.targets(call):
                    self._handed_over.append((call, inner))
                else:
                    self._enter(inner, is_inline=True)

    def _may_enter(self, path: tuple[Site, ...]) -> bool:
        if len(path) > MAX_DEPTH or len(self._entered) >= MAX_BODIES:
            return False
        return len(path) <= MAX_FILE_HOPS or len({site.file for site in path}) <= MAX_FILE_HOPS

    def _enter_each(self, bodies: list[Value], frame: Frame) -> None:
        is_conditional = frame.is_conditional or len(bodies) > 1
        for body in bodies:
            self._enter(frame.running(body, is_conditional))

    def _enter(self, frame: Frame, is_inline: bool = False) -> None:
        call = frame.path[-1] if frame.path else None
        key = (frame.body, call if call and call.args else None)
        if key not in self._entered:
            self._entered.add(key)
            (self._pending.appendleft if is_inline else self._pending.append)(frame)


def _functions_given(call: Site) -> list[Site]:
    """The lambdas, method references and anonymous classes among its arguments."""
    found = []
    for given in getattr(call.node, "args", ()):
        if type(given) is MethodRef or getattr(given, "body", None):
            found.append(call.child(given))
    return found


def _may_return(fork: Site) -> bool:
    ends = ([*branch.children[-1:], branch] for branch in fork.children[1:])
    return any(isinstance(site.node, facts.Return) for sites in ends for site in sites)


def _work(call: Site) -> str | None:
    """A call as "notes.delete", unless it only reads, builds or logs."""
    name = verb(call)
    is_plumbing = words.INCIDENTAL.fullmatch(name) or words.RUNS_AT_ONCE.fullmatch(name)
    if is_plumbing or getattr(call.node, "constructs", None):
        return None
    holder = _GETTER.sub("", call.receiver.name) if call.receiver else ""
    return f"{holder}.{name}" if holder else name
