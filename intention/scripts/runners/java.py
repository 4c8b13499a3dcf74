"""Tests in Java: JUnit 3 to 5, TestNG and `main` methods."""

import csv
from collections.abc import Iterator
from functools import partial

from intention.model import Script
from intention.scripts import ir, operators
from intention.scripts.evaluator import calls, expressions, names, objects
from intention.scripts.run import Run
from intention.scripts.runners.fixtures import first_row, frame_of
from intention.scripts.runners.session import Prepared, Session
from intention.scripts.values import Class, Closure, Instance, Items, Module, known_text, text_of

_TESTS = ("Test", "ParameterizedTest", "RepeatedTest", "RetryingTest")
_ONCE = ("BeforeSuite", "BeforeTest", "BeforeGroups", "BeforeClass", "BeforeAll")
_EACH = ("Before", "BeforeEach", "BeforeMethod")


def read(session: Session, module: Module) -> Iterator[Script | None]:
    for value in list(names.load(session.run, module).variables.values()):
        if isinstance(value, Class):
            yield from _read_class(session, value)


def _read_class(session: Session, kind: Class) -> Iterator[Script | None]:
    run = session.run
    methods = sorted(_own_methods(kind), key=lambda method: method.line)
    tests = [method for method in methods if _is_test(run, kind, method)]
    for function in tests or [method for method in methods if method.name == "main"]:
        test = Closure(function, kind.module, kind)
        set_up = partial(_set_up, run, kind, is_alone=len(tests) < 2)
        yield session.read(_header(run, test), kind, set_up, partial(_run_test, run, test))
    for name in kind.definition.classes:
        if isinstance(inner := objects.stored(run, kind, name), Class):
            yield from _read_class(session, inner)


def _own_methods(kind: Class) -> list[ir.Function]:
    return [method for group in kind.definition.methods.values() for method in group]


def _is_test(run: Run, kind: Class, method: ir.Function) -> bool:
    if method.decorator(*_TESTS):
        return True
    if not method.is_public or method.returns != "void" or method.decorators:
        return False
    if any(each.name == "Test" for each in kind.definition.decorators):
        return True
    is_named = method.name.startswith("test") and not method.parameters
    return is_named and bool(objects.prepare(run, kind)) and "TestCase" in kind.foreign_bases


def _header(run: Run, test: Closure) -> Script:
    function, frame = test.function, frame_of(run, test)
    mark = function.decorator("DisplayName")
    title = known_text(
        expressions.first_argument(frame, mark)
        if mark
        else expressions.keyword(frame, function.decorator("Test"), "description")
    )
    return Script(
        test.module.file,
        function.name,
        function.line,
        function.first_line,
        (),
        group=test.owner.definition.name if test.owner else None,
        title=str(title) if title else None,
        is_excused=_is_disabled(run, test),
    )


def _is_disabled(run: Run, test: Closure) -> bool:
    marks = (*test.function.decorators, *(test.owner.definition.decorators if test.owner else ()))
    frame = frame_of(run, test)
    return any(
        mark.name in ("Ignore", "Disabled")
        or (mark.name == "Test" and expressions.keyword(frame, mark, "enabled") is False)
        for mark in marks
    )


def hooks(run: Run, instance: Instance, annotation: str) -> Iterator[Closure]:
    """The methods with the annotation, those of base classes first."""
    seen: set[str] = set()
    for kind in reversed(objects.prepare(run, instance.kind)):
        for method in _own_methods(kind):
            if method.decorator(annotation) and method.name not in seen:
                seen.add(method.name)
                overrides = objects.methods(run, instance, method.name)
                count = len(method.parameters)
                yield next(each for each in overrides if len(each.function.parameters) == count)


def _set_up(run: Run, kind: Class, *, is_alone: bool) -> Prepared:
    instance = objects.inject(run, kind)
    for annotation in _ONCE:
        for hook in hooks(run, instance, annotation):
            calls.call(run, hook, [], {})
    shared_sessions = 0 if is_alone else run.trace.sessions
    each = [hook for annotation in _EACH for hook in hooks(run, instance, annotation)]
    if not each and "TestCase" in kind.foreign_bases:
        each = objects.methods(run, instance, "setUp")[:1]
    for hook in each:
        calls.call(run, hook, [], {})
    return Prepared(instance, "function" if run.trace.sessions > shared_sessions else None)


def _run_test(run: Run, test: Closure, prepared: Prepared) -> None:
    bound = Closure(test.function, test.module, test.owner, prepared.state)
    row = _first_arguments(run, bound) if test.function.parameters else Items()
    start = len(run.trace)
    calls.call(run, bound, list(row.items) if isinstance(row, Items) else [row], {}, is_test=True)
    frame, mark = frame_of(run, test), test.function.decorator("Test")
    if any(expressions.keyword(frame, mark, key) for key in ("expected", "expectedExceptions")):
        run.trace.expect_failure(start)


def _first_arguments(run: Run, test: Closure) -> object:
    function, frame = test.function, frame_of(run, test)
    if mark := function.decorator("ValueSource", "CsvSource"):
        args, keywords = expressions.arguments(frame, mark)
        given = next(iter([*args, *keywords.values()]), None)
        row = first_row(given) if isinstance(given, Items) else given
        if mark.name == "ValueSource" or not isinstance(row, str):
            return row
        cells = next(
            csv.reader(row.strip().splitlines()[:1], quotechar="'", skipinitialspace=True), []
        )
        return Items(tuple(text_of(row).rewritten(cell.strip()) for cell in cells))
    provider = _provider(run, test)
    return first_row(calls.call(run, provider, [], {})) if provider else Items()


def _provider(run: Run, test: Closure) -> Closure | None:
    frame, mark = frame_of(run, test), test.function.decorator("Test")
    name = expressions.keyword(frame, mark, "dataProvider")
    if source := test.function.decorator("MethodSource"):
        given = expressions.first_argument(frame, source) or test.function.name
        name = operators.index(given, 0) if isinstance(given, Items) else given
    holder = expressions.keyword(frame, mark, "dataProviderClass")
    instance = objects.inject(run, holder) if isinstance(holder, Class) else test.this
    if not isinstance(instance, Instance) or not isinstance(name, str):
        return None
    for method in hooks(run, instance, "DataProvider"):
        label = expressions.keyword(
            frame_of(run, method), method.function.decorator("DataProvider"), "name"
        )
        if label == name:
            return method
    return calls.overload(objects.methods(run, instance, name), [])
