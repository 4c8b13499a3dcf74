"""The state of an evaluation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field

from intention.scripts import ir
from intention.scripts.project import Project
from intention.scripts.trace import Trace
from intention.scripts.values import Claims, Class, Module, Reading, Variables

MAX_WORK = 100_000  # statements, calls and operands evaluated for one test
MAX_DEPTH = 40  # of calls
MISSING = object()
_EXCUSED = "is_excused"

Change = tuple[Variables, object, object]  # where, under which key, and a value


class OutOfWorkError(Exception):
    """A test needs more than MAX_WORK."""


class Heap:
    """Writes that can be taken back, so that branches and tests do not see each other's."""

    def __init__(self) -> None:
        self._log: list[Change] = []

    def set(self, variables: Variables, key: object, value: object) -> None:
        self._log.append((variables, key, variables.get(key, MISSING)))
        variables[key] = value

    def mark(self) -> int:
        return len(self._log)

    def undo(self, mark: int) -> None:
        while len(self._log) > mark:
            _restore(*self._log.pop())

    def withdraw(self, mark: int) -> dict[tuple[int, object], Change]:
        """Go back to the mark, and return the last value of all that was written since."""
        latest: dict[tuple[int, object], Change] = {}
        while len(self._log) > mark:
            variables, key, old = self._log.pop()
            latest.setdefault((id(variables), key), (variables, key, variables[key]))
            _restore(variables, key, old)
        return dict(reversed(latest.items())) if len(latest) > 1 else latest


def _restore(variables: Variables, key: object, old: object) -> None:
    if old is MISSING:
        del variables[key]
    else:
        variables[key] = old


class Run(Struct, eq=False, weakref=True):
    project: Project
    heap: Heap = field(default_factory=Heap)
    trace: Trace = field(default_factory=Trace)
    touched: set[Module | Class] = set()
    stack: list[tuple[ir.Function, object]] = []
    injected: Variables = {}  # instances by class
    patched: set[str] = set()  # the methods that the suite adds to a library's classes
    # About the test so far. They are written through the heap, so each branch has its own.
    facts: Variables = field(default_factory=lambda: {_EXCUSED: False})
    work: int = 0
    idle_logs: Counter[ir.Log] = field(default_factory=Counter)  # runs that gave no step

    @contextmanager
    def aside(self, module: Module, touched: set[Module | Class]) -> Iterator[None]:
        """Run code that runs once, whichever test needs it first, and is no step of that test."""
        saved = self.heap, self.trace, self.touched, self.stack, self.injected, self.work
        self.heap, self.trace, self.touched = Heap(), Trace(), touched
        self.stack, self.injected, self.work = [], {}, 0
        facts, self.facts = self.facts, {_EXCUSED: False}
        try:
            yield
        except OutOfWorkError:
            self.project.report(module.path, "takes too much work to read; part of it is left out")
        finally:
            self.heap, self.trace, self.touched, self.stack, self.injected, self.work = saved
            self.facts = facts

    def excuse(self, is_excused: bool = True) -> None:
        """No step of this test is held against it, unless this is on only some of its paths."""
        self.heap.set(self.facts, _EXCUSED, is_excused)

    @property
    def is_excused(self) -> bool:
        return self.facts.get(_EXCUSED) is True

    def touched_files(self) -> tuple[str, ...]:
        seen, pending = set(self.touched), list(self.touched)
        while pending:
            new = (pending.pop().uses or set()) - seen
            seen |= new
            pending += new
        modules = (each if isinstance(each, Module) else each.module for each in seen)
        return tuple(sorted({module.file for module in modules if module.path != module.folder}))


class Exit(Struct):
    """A return that is taken only under a run-time condition."""

    start: int  # where its branch begins and ends in the trace
    end: int
    guard: Reading | Claims | None
    value: object
    is_attempt: bool  # its branch is the body of a try


class Frame(Struct, eq=False):
    run: Run
    module: Module
    variables: Variables
    owner: Class | None = None
    this: object = None
    enclosing: Frame | None = None
    is_test: bool = False  # its statements are the test's own
    result: object = None
    exits: list[Exit] = []
    skips: list[int] = []  # where a loop's pass may have been left
    globals: tuple[str, ...] = ()
