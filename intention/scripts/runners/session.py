"""Evaluating one test after its set-up, whatever the framework."""

from collections.abc import Callable, Collection, Hashable
from copy import copy
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from atg.errors import unexpected
from intention.model import Action, Operation, Script
from intention.scripts.entries import operations_of
from intention.scripts.run import MAX_WORK, OutOfWorkError, Run
from intention.scripts.trace import Trace, is_native_locator
from intention.scripts.values import Class, Module


class Prepared(Struct, frozen=True):
    """What a set-up leaves for the test."""

    state: object = None
    session_scope: str | None = None  # how widely the session that it starts is shared


class _Snapshot(Struct, frozen=True):
    key: Hashable
    prepared: Prepared
    mark: int
    trace: Trace
    operations: tuple[Operation, ...]
    touched: frozenset[Module | Class]


class Session:
    """Reads the tests of one file. Consecutive tests with the same set-up share its evaluation."""

    def __init__(self, run: Run, path: Path) -> None:
        self.run = run
        self._path = path
        self._last: _Snapshot | None = None
        self._was_left_in_webview = False

    def read(
        self,
        header: Script,
        key: Hashable,
        set_up: Callable[[], Prepared],
        test: Callable[[Prepared], object],
        first_in: Collection[str] = ("function",),
    ) -> Script | None:
        """The header filled in, or None if the test does not drive an Android app.

        `first_in` names the scopes in which the test is the first to run.
        """
        run = self.run
        if self._last is None or self._last.key != key:
            self._last = self._set_up(header, key, set_up)
        before = self._last
        run.heap.undo(before.mark)
        run.trace = trace = copy(before.trace)
        trace.entries, trace.line, trace.unfollowed = [], header.line, ()
        run.touched = set(before.touched)
        self._bounded(header, lambda: test(before.prepared))
        operations, files = operations_of(trace.entries), run.touched_files()
        for file in run.project.unparsed.intersection(files):
            run.project.report(Path(header.file), f"is read only in part, since it uses {file}")
        is_driving = any(map(_drives, operations)) or (trace.sessions and trace.unfollowed)
        if (
            trace.is_foreign
            or _is_for_ios(operations)
            or not (is_driving or (operations and trace.sessions))
        ):
            return None
        # After a set-up that could not be followed, the test may start anywhere.
        is_fresh = before.prepared.session_scope in first_in and not before.trace.unfollowed
        has_own_session = (is_fresh or trace.sessions > before.trace.sessions) and not trace.is_lazy
        # A context lasts as long as its session, unless a teardown switches back.
        may_be_in_webview = self._was_left_in_webview and not (
            has_own_session or any(map(_is_native, operations))
        )
        self._was_left_in_webview = trace.in_webview or (
            may_be_in_webview and not trace.has_switched
        )
        return replace(
            header,
            operations=_without_patched(operations, run.patched),
            setup=_without_patched(before.operations, run.patched),
            capabilities=dict(sorted(trace.capabilities.items())),
            has_own_session=has_own_session,
            is_excused=header.is_excused or run.is_excused or may_be_in_webview,
            unfollowed=tuple(sorted(set(trace.unfollowed))),
            files=tuple(sorted({header.file, *files})),
        )

    def close(self) -> None:
        self.run.heap.undo(0)

    def _set_up(self, header: Script, key: Hashable, set_up: Callable[[], Prepared]) -> _Snapshot:
        run = self.run
        run.heap.undo(0)
        run.trace, run.touched = Trace(), set()
        prepared = self._bounded(header, set_up)
        return _Snapshot(
            key,
            prepared if isinstance(prepared, Prepared) else Prepared(),
            run.heap.mark(),
            run.trace,
            operations_of(run.trace.entries),
            frozenset(run.touched),
        )

    def _bounded(self, header: Script, evaluate: Callable[[], object]) -> object:
        self.run.work = 0
        self.run.idle_logs.clear()
        try:
            return evaluate()
        except OutOfWorkError:
            reason = f"takes more than {MAX_WORK:,} evaluations"
        except RecursionError:
            reason = "is nested too deeply"
        except Exception as error:
            reason = f"met an {unexpected(error)}"
        self.run.trace.lose_track()
        self.run.project.report(self._path, f"{header.name} {reason}; part of it is left out")
        return None


def _without_patched(operations: tuple[Operation, ...], names: set[str]) -> tuple[Operation, ...]:
    """A method that the suite supplies is no call of the client."""
    return tuple(
        it
        if names.isdisjoint(it.apis)
        else replace(it, apis=tuple(api for api in it.apis if api not in names))
        for it in operations
    )


def _is_native(operation: Operation) -> bool:
    return operation.locator is not None and is_native_locator(operation.locator)


def _drives(operation: Operation) -> bool:
    return operation.locator is not None or operation.action is not Action.CHECK


def _is_for_ios(operations: tuple[Operation, ...]) -> bool:
    searches = " ".join(f"{o.locator.by} {o.locator.selector}" for o in operations if o.locator)
    is_android = "android" in searches or ":id/" in searches
    return not is_android and ("XCUIElementType" in searches or "-ios " in searches)
