"""pytest's fixtures."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from intention.scripts import ir, naming
from intention.scripts.evaluator import calls, expressions, names, objects
from intention.scripts.run import Frame, Run
from intention.scripts.values import (
    Class,
    Closure,
    Instance,
    Items,
    Module,
    Native,
    Table,
    Term,
    known_text,
    named,
)

SCOPES = ("session", "package", "module", "class", "function")
_DECORATORS = ("fixture", "yield_fixture")


class Fixture(Struct, frozen=True):
    name: str
    closure: Closure
    scope: str
    is_automatic: bool


class Offer:
    """The fixtures that one module or class offers, its own and those that it imports."""

    def __init__(self, run: Run, values: Iterable[object]) -> None:
        fixtures = list(filter(None, (_as_fixture(run, value) for value in values)))
        self.automatic = [each for each in fixtures if each.is_automatic]
        self.homes = list(dict.fromkeys(map(_home, fixtures)))
        self.by_name: dict[str, list[Fixture]] = {}
        for each in fixtures:
            self.by_name.setdefault(each.name, []).append(each)


def _home(fixture: Fixture) -> Class | Module:
    return fixture.closure.owner or fixture.closure.module


def frame_of(run: Run, closure: Closure) -> Frame:
    """Where the decorators of a function are evaluated."""
    variables = closure.owner.variables if closure.owner else {}
    return Frame(run, closure.module, variables, closure.owner)


def _as_fixture(run: Run, value: object) -> Fixture | None:
    if not isinstance(value, Closure) or not (mark := value.function.decorator(*_DECORATORS)):
        return None
    frame = frame_of(run, value)
    name, scope = (known_text(expressions.keyword(frame, mark, key)) for key in ("name", "scope"))
    is_automatic = expressions.keyword(frame, mark, "autouse") is True
    scope = scope if scope in SCOPES else None
    return Fixture(name or value.function.name, value, scope or "function", is_automatic)


def visible_modules(run: Run, module: Module) -> list[Module]:
    """The modules whose fixtures a test sees, the nearest first."""
    folders = [f for f in module.path.parents if f.is_relative_to(run.project.root)]
    conftests = (folder / "conftest.py" for folder in folders)
    names.load(run, module)
    read = (run.project.imported(path, module) for path in conftests if path.is_file())
    found = [module, *filter(None, read)]
    for each in found:  # grows as plugins and star imports are met
        plugins = names.load(run, each).variables.get("pytest_plugins")
        listed = plugins.items if isinstance(plugins, Items) else [plugins]
        for name in (*filter(None, map(known_text, listed)), *(w.module for w in each.wildcards)):
            more = names.imported(run, each, ir.Import(0, name, name))
            if isinstance(more, Module) and more not in found:
                found.append(more)
    return found


def module_fixtures(run: Run, module: Module) -> list[Offer]:
    return [_offer_of(run, each) for each in visible_modules(run, module)]


@lru_cache(maxsize=256)
def _offer_of(run: Run, module: Module) -> Offer:
    values = []
    with run.aside(module, set()):
        for name, value in list(module.variables.items()):
            is_function = isinstance(value, ir.Import) and value.member and name.islower()
            values.append(names.module_member(run, module, name) if is_function else value)
    return Offer(run, values)


class Fixtures:
    """The fixtures of one test, each evaluated once."""

    def __init__(self, run: Run, shared: list[Offer], instance: Instance | None) -> None:
        self._run = run
        self._instance = instance
        self._offers = [Offer(run, self._methods()), *shared]
        self._values: dict[Fixture, object] = {}
        self.parameters: dict[str, object] = {}
        self.indirect: dict[str, object] = {}
        self.session_scope: str | None = None  # of the fixture that starts the driver

    def _methods(self) -> Iterator[Closure]:
        for kind in objects.prepare(self._run, self._instance.kind) if self._instance else ():
            for (method,) in kind.definition.methods.values():
                if method.decorators:
                    yield Closure(method, kind.module, kind, self._instance)

    def _named(self, name: str) -> list[Fixture]:
        """The nearest first."""
        return [each for offer in self._offers for each in offer.by_name.get(name, ())]

    def scope_of(self, name: str) -> str:
        return next((each.scope for each in self._named(name)), "function")

    def in_order(self, requested: list[str]) -> list[str]:
        """The automatic and the requested fixtures, as pytest orders them."""
        homes = [home for offer in self._offers for home in offer.homes]
        automatic = [each for offer in self._offers for each in offer.automatic]
        automatic.sort(key=lambda each: -homes.index(_home(each)))
        wanted = [*(each.name for each in automatic), *requested]
        return sorted(dict.fromkeys(wanted), key=lambda name: SCOPES.index(self.scope_of(name)))

    def value(self, name: str, asker: Fixture | None = None) -> object:
        if name in self.parameters:
            return self.parameters[name]
        if name == "request":
            return self._request(asker)
        options = self._named(name)
        if asker in options:  # it overrides a fixture that is further out
            options = options[options.index(asker) + 1 :]
        if not options:
            return Term(name)
        fixture = options[0]
        if fixture not in self._values:
            heap = self._run.heap
            heap.set(self._values, fixture, Term(name))
            arguments = self.arguments(fixture.closure, fixture)
            sessions = self._run.trace.sessions
            heap.set(self._values, fixture, calls.call(self._run, fixture.closure, [], arguments))
            if self._run.trace.sessions > sessions:
                self.session_scope = fixture.scope
        return self._values[fixture]

    def arguments(self, closure: Closure, asker: Fixture | None = None) -> dict[str, object]:
        return {name: self.value(name, asker) for name in requested_by(closure)}

    def _request(self, asker: Fixture | None) -> Table:
        instance = self._instance
        entries: dict[object, object] = {"instance": instance, "cls": instance and instance.kind}
        entries["node"] = Table(dict(entries), is_open=True)
        entries["getfixturevalue"] = Native(lambda args: self.value(str(args[0])))
        if asker:
            mark = asker.closure.function.decorator(*_DECORATORS)
            options = expressions.keyword(frame_of(self._run, asker.closure), mark, "params")
            first = first_row(options)
            entries["param"] = named(self.indirect.get(asker.name, first), asker.name)
        return Table(entries, is_open=True)


def first_row(rows: object) -> object:
    """The first set of parameters that is not meant for another platform."""
    options = rows.items if isinstance(rows, Items) else ()
    ours = (row for row in options if naming.means_android(known_text(row) or "") is not False)
    return next(ours, Term())


def requested_by(closure: Closure) -> list[str]:
    is_bound = closure.owner and not closure.function.decorator("staticmethod")
    parameters = closure.function.parameters[1 if is_bound else 0 :]
    return [each.name for each in parameters if not each.stars and each.default is None]
