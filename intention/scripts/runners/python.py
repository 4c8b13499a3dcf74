"""Tests in Python: pytest, unittest and flat scripts."""

from collections.abc import Iterator
from functools import partial

from atg.words import words_in
from intention.model import Script
from intention.scripts import ir, logic, naming
from intention.scripts.evaluator import calls, expressions, flow, guessing, names, objects
from intention.scripts.run import Frame, Run
from intention.scripts.runners.fixtures import (
    SCOPES,
    Fixtures,
    Offer,
    first_row,
    frame_of,
    module_fixtures,
    requested_by,
)
from intention.scripts.runners.session import Prepared, Session
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Closure,
    Instance,
    Items,
    Module,
    Table,
    Term,
    known_text,
    text_of,
)

# Set-up functions and methods by the scope whose fixtures they precede.
_MODULE_HOOKS = {"module": ("setup_module", "setUpModule"), "function": ("setup_function",)}
_SET_UP_MARKS = frozenset({"parametrize", "usefixtures", "expand", "data"})
_SKIP_MARKS = frozenset({"skip", "skipif", "skipIf", "skipUnless", "xfail", "expectedFailure"})
_BASE_WORDS = frozenset({"base", "abstract", "mixin", "common", "shared"})
_CLASS_HOOKS = {
    "class": ("setup_class", "setUpClass"),
    "function": ("setup_method", "setup", "setUp", "asyncSetUp"),
}


def read(session: Session, module: Module) -> Iterator[Script | None]:
    run = session.run
    tests = list(_tests(run, names.load(run, module)))
    if not tests:
        yield _flat_script(session, module)
        return
    shared = module_fixtures(run, module)
    by_class: dict[Class | None, list[Closure]] = {}
    for test, kind in tests:
        by_class.setdefault(kind, []).append(test)
    firsts = {kind: _first_to_run(own, kind) for kind, own in by_class.items()}
    for test, kind in tests:
        is_first = test is firsts[kind]
        fresh = [
            "function",
            *["class"] * is_first,
            *["module"] * (is_first and kind is tests[0][1]),
        ]
        marks = _marks(run, module, test, kind, _SET_UP_MARKS)
        # Parameters belong to one test, so a set-up that has them is not shared.
        own = test.function if any(mark.last != "usefixtures" for mark in marks) else None
        used = tuple(str(text_of(a)) for m in marks if m.last == "usefixtures" for a in m.args)
        yield session.read(
            _header(run, module, test, kind),
            (kind, own, used, tuple(requested_by(test))),
            partial(_set_up, run, module, test, kind, shared, marks),
            partial(_run_test, run, test),
            fresh,
        )


def _first_to_run(own: list[Closure], kind: Class | None) -> Closure | None:
    if len(own) > 1 and any(test.function.decorator("order", "run") for test in own):
        return None
    is_unittest = kind is not None and "TestCase" in kind.foreign_bases
    return min(own, key=lambda test: test.function.name) if is_unittest else own[0]


def _is_test(function: ir.Function) -> bool:
    is_named = function.name.lower().startswith("test") or function.name.endswith("_test")
    return is_named and not function.decorator("fixture", "scenario", "given", "when", "then")


def _tests(run: Run, module: Module) -> Iterator[tuple[Closure, Class | None]]:
    for value in list(module.variables.values()):
        if isinstance(value, Closure) and value.module is module and _is_test(value.function):
            yield value, None
        elif isinstance(value, Class) and value.module is module:
            yield from _class_tests(run, value)


def _class_tests(run: Run, kind: Class) -> Iterator[tuple[Closure, Class | None]]:
    tests = [method for (method,) in kind.definition.methods.values() if _is_test(method)]
    if tests and not _is_page(run, kind):
        # The tests of a base class rest on what its subclasses define.
        is_base = not _BASE_WORDS.isdisjoint(words_in(kind.definition.name))
        runner = (guessing.heir(run, kind) if is_base else None) or kind
        yield from ((Closure(method, kind.module, kind), runner) for method in tests)
    for name in kind.definition.classes:
        if isinstance(inner := objects.stored(run, kind, name), Class):
            yield from _class_tests(run, inner)


def _is_page(run: Run, kind: Class) -> bool:
    """A page may have a `test_connection`, but no framework makes a class that needs arguments."""
    constructors = objects.methods(run, kind, ir.CONSTRUCTOR)
    is_named_test = "test" in kind.definition.name.lower() or "TestCase" in kind.foreign_bases
    return not is_named_test and any(map(requested_by, constructors[:1]))


def features(module: Module) -> Iterator[str]:
    """The feature files and folders that the module binds with pytest-bdd, as written."""
    for statement in module.unit.body:
        match statement:
            case ir.Do(_, ir.Call(name="scenarios") as binding):
                given = binding.args
            case ir.Define(_, ir.Function() as test) if mark := test.decorator("scenario"):
                given = mark.args[:1]
            case _:
                continue
        yield from (str(each.value) for each in given if isinstance(each, ir.Const))


def _header(run: Run, module: Module, test: Closure, kind: Class | None) -> Script:
    function = test.function
    mark = function.decorator("title")
    title = known_text(expressions.first_argument(frame_of(run, test), mark)) if mark else None
    return Script(
        test.module.file,
        function.name,
        function.line,
        function.first_line,
        (),
        group=kind.definition.name if kind else None,
        title=str(title) if title else None,
        is_excused=any(map(_excuses, _marks(run, module, test, kind, _SKIP_MARKS))),
    )


def _excuses(mark: Term) -> bool:
    """A condition on anything but the platform is taken to let the test run somewhere."""
    given = [*mark.args[:1], *(it for key, it in mark.keywords.items() if key == "condition")]
    if mark.last in {"skip", "expectedFailure"} or (mark.last == "xfail" and not given):
        return True
    reason = text_of(mark.keywords.get("reason", mark.args[-1] if mark.args else None))
    is_met = any(logic.truth(it) is (mark.last != "skipUnless") for it in given)
    return is_met and naming.is_about_platform(reason)


def _marks(
    run: Run, module: Module, test: Closure, kind: Class | None, wanted: frozenset[str]
) -> list[Term]:
    """The marks with these names, of the test, its classes and its module."""
    owners = [(frame_of(run, test), test.function.decorators)]
    lineage = kind.lineage if kind else []
    owners += [(Frame(run, each.module, {}), each.definition.decorators) for each in lineage]
    marks: list[object] = []
    for frame, decorators in owners:
        for each in decorators:
            if each.name in wanted:
                args, keywords = expressions.arguments(frame, each)
                marks.append(Term(each.name, tuple(args), keywords))
    for variables in (*(each.variables for each in lineage), module.variables):
        listed = variables.get("pytestmark")
        marks += listed.items if isinstance(listed, Items) else [listed]
    return [mark for mark in marks if isinstance(mark, Term) and mark.last in wanted]


def _parametrize(fixtures: Fixtures, mark: Term) -> None:
    given = [*mark.args, *(mark.keywords.get(key) for key in ("argnames", "argvalues"))]
    listed, rows = [value for value in given if value is not None][:2] or (None, None)
    parts = listed.items if isinstance(listed, Items) else text_of(listed).split(",")
    wanted = [text_of(part).strip() for part in parts if text_of(part).strip()]
    row = first_row(rows)
    if isinstance(row, Table) and len(wanted) > 1:
        row = Items(tuple(row.entries.get(name, UNKNOWN) for name in wanted))
    is_spread = isinstance(row, Items) and (len(wanted) > 1 or len(row.items) == 1)
    values = row.items if is_spread and isinstance(row, Items) else (row,)
    indirect = mark.keywords.get("indirect")
    for position, name in enumerate(wanted):
        is_indirect = name in indirect.items if isinstance(indirect, Items) else indirect is True
        holder = fixtures.indirect if is_indirect else fixtures.parameters
        holder[name] = values[position] if position < len(values) else UNKNOWN


def _set_up(
    run: Run,
    module: Module,
    test: Closure,
    kind: Class | None,
    shared: list[Offer],
    marks: list[Term],
) -> Prepared:
    names.load(run, module)
    instance = objects.instantiate(run, kind, [], {}) if kind else None
    fixtures = Fixtures(run, shared, instance)
    for mark in marks:
        if mark.last == "parametrize" and len(mark.args) + len(mark.keywords) > 1:
            _parametrize(fixtures, mark)
        elif mark.last in {"expand", "data"} and mark.args:  # parameterized and ddt
            rows = mark.args[0] if mark.last == "expand" else Items(mark.args)
            _parametrize(fixtures, Term(args=(",".join(requested_by(test)), rows)))
    used = [str(text_of(a)) for mark in marks if mark.last == "usefixtures" for a in mark.args]
    wanted = fixtures.in_order([*used, *requested_by(test)])
    for scope in SCOPES:
        for name in wanted:
            if fixtures.scope_of(name) == scope and name not in requested_by(test):
                fixtures.value(name)
        sessions = run.trace.sessions
        for hook in _hooks(run, module, instance, scope):
            calls.call(run, hook, [], {})
        if run.trace.sessions > sessions:
            fixtures.session_scope = scope
        for name in wanted:
            if fixtures.scope_of(name) == scope:
                fixtures.value(name)
    return Prepared((instance, fixtures.arguments(test)), fixtures.session_scope)


def _hooks(run: Run, module: Module, instance: Instance | None, scope: str) -> Iterator[Closure]:
    found: list[object] = []
    if instance is None or scope == "module":
        found += [module.variables.get(name) for name in _MODULE_HOOKS.get(scope, ())]
    if instance:
        for name in _CLASS_HOOKS.get(scope, ()):
            found += objects.methods(run, instance, name)[:1]
    for hook in found:
        if isinstance(hook, Closure) and not hook.function.decorator("fixture"):
            yield hook


def _run_test(run: Run, test: Closure, prepared: Prepared) -> None:
    instance, arguments = prepared.state if isinstance(prepared.state, tuple) else (None, {})
    bound = Closure(test.function, test.module, test.owner, instance, test.enclosing)
    calls.call(run, bound, [], arguments, is_test=True)


def _flat_script(session: Session, module: Module) -> Script | None:
    run = session.run
    if module.path.name == "conftest.py":
        return None

    def run_script(_: Prepared) -> None:
        for name in list(names.load(run, module).variables):
            run.heap.set(module.variables, name, Term(name))
        run.heap.set(module.variables, "__name__", text_of("__main__"))
        frame = names.module_frame(run, module, module.variables)
        frame.is_test = True
        flow.run_function(frame, module.unit.body)

    return session.read(Script(module.file, "<module>", 1, 1, ()), None, Prepared, run_script)
