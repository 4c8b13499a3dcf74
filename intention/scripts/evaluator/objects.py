"""Classes and their instances: lineage, attributes and construction."""

from __future__ import annotations

from intention.scripts import ir, naming, vocabulary
from intention.scripts.clients.sessions import DRIVERS
from intention.scripts.evaluator import calls, expressions, fields, flow, guessing, names
from intention.scripts.run import MAX_DEPTH, MISSING, Frame, Run
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Closure,
    Deferred,
    Instance,
    Items,
    Module,
    Reading,
    Reference,
    Super,
    Table,
    Term,
    Text,
    Variables,
    entry,
    named,
)

_PROPERTIES = ("property", "cached_property", "lazy_property", "classproperty")
_BASE = "_base_"  # the driver that an instance of a driver's subclass stands for
_FIELD_INITIALISERS = ir.Function("", (), tuple)
_ENUMS = frozenset({"Enum", "StrEnum", "IntEnum"})


def prepare(run: Run, kind: Class) -> list[Class]:
    """Evaluate the class's bases and static part, once, and return its lineage."""
    run.touched.add(kind)
    if kind.uses is None:
        kind.lineage, kind.uses = [kind], set()
        with run.aside(kind.module, kind.uses):
            _find_bases(run, kind)
            for name, inner in kind.definition.classes.items():
                kind.variables[name] = Class(inner, kind.module, kind)
            frame = Frame(run, kind.module, kind.variables, kind)
            flow.run_block(frame, tuple(kind.definition.static_body))
            if kind.foreign_bases & _ENUMS:
                _make_members(run, kind)
    return kind.lineage


def _find_bases(run: Run, kind: Class) -> None:
    frame = Frame(run, kind.module, {}, kind.outer)
    inherited: list[Class] = []
    for base in (expressions.evaluate(frame, each) for each in kind.definition.bases):
        if isinstance(base, Class):
            inherited += prepare(run, base)
            kind.foreign_bases |= base.foreign_bases
        elif isinstance(base, Term):
            kind.foreign_bases.add(base.last)
    # A shared base comes after every class that extends it.
    kind.lineage += [each for each in dict.fromkeys(inherited[::-1]) if each is not kind][::-1]
    for each in kind.lineage:
        for name, functions in each.definition.methods.items():
            kind.methods.setdefault(name, []).extend([(function, each) for function in functions])


def _make_members(run: Run, kind: Class) -> None:
    for name, value in list(kind.variables.items()):
        if not kind.module.is_java:
            args = list(value.items) if isinstance(value, Items) else [value]
            member = instantiate(run, kind, args, {})
            member.variables |= {"_value_": value, "value": named(value, name), "name": Text(name)}
            kind.variables[name] = value = member
        if isinstance(value, Instance) and value.kind is kind:
            value.variables.setdefault("_name_", Text(name))
            value.name = name


def members(run: Run, kind: Class) -> list[Instance]:
    """The constants of an enum."""
    prepare(run, kind)
    return [v for v in kind.variables.values() if isinstance(v, Instance) and v.kind is kind]


def static_holder(run: Run, kind: Class, name: str) -> Variables | None:
    for each in prepare(run, kind):
        if name in each.variables:
            return each.variables
    return None


def methods(run: Run, target: Instance | Class | Super, name: str) -> list[Closure]:
    """Every method of that name, the most derived first."""
    this = target.this if type(target) is Super else target
    kind = this.kind if type(this) is Instance else this
    if type(kind) is not Class:
        return []
    lineage = prepare(run, kind)
    found = []
    for function, owner in kind.methods.get(name, ()):
        if type(target) is not Super or target.after in lineage[: lineage.index(owner)]:
            found.append(Closure(function, owner.module, owner, this))
    return found


def is_property(method: Closure) -> bool:
    return bool(method.function.decorators and method.function.decorator(*_PROPERTIES))


def inject(run: Run, kind: Class) -> Instance:
    """The test's one instance of a class, made as a dependency injector would make it."""
    if not isinstance(instance := run.injected.get(kind), Instance):
        concrete = guessing.concrete_class(run, kind)
        own = concrete.definition.methods.get(ir.CONSTRUCTOR, []) if kind.module.is_java else []
        wanted = min((len(each.parameters) for each in own), default=0)
        instance = instantiate(run, concrete, [UNKNOWN] * wanted, {})
        run.heap.set(run.injected, kind, instance)
    return instance


def instantiate(run: Run, kind: Class, args: list[object], keywords: dict[str, object]) -> Instance:
    instance = Instance(kind)
    lineage = prepare(run, kind)
    if len(run.stack) >= MAX_DEPTH or (_FIELD_INITIALISERS, kind) in run.stack:
        return instance
    if kind.module.is_java and (kind.definition.classes or kind not in run.injected):
        run.heap.set(run.injected, kind, instance)  # its inner classes and its peers reach it here
    if base := next(iter(sorted(kind.foreign_bases & DRIVERS)), None):
        instance.variables[_BASE] = calls.invoke(run, UNKNOWN, base, args, keywords)
    run.stack.append((_FIELD_INITIALISERS, kind))
    try:
        for each in reversed(lineage):
            if block := fields.initialisers(each.definition):
                flow.run_block(Frame(run, each.module, instance.variables, each, instance), block)
    finally:
        run.stack.pop()
    constructors = methods(run, instance, ir.CONSTRUCTOR)
    if kind.module.is_java:
        constructors = [each for each in constructors if each.owner is kind]
    if constructor := calls.overload(constructors, args):
        calls.call(run, constructor, args, keywords)
    else:  # a dataclass, a named tuple, a record or Lombok
        construct_base(run, instance, kind)
        declared = [name for each in reversed(lineage) for name in each.definition.fields]
        instance.variables.update(zip(declared, args, strict=False))
        instance.variables.update(keywords)
    return instance


def construct_base(run: Run, instance: object, kind: Class) -> None:
    """Java's implicit `super()`."""
    if kind.module.is_java:
        constructors = methods(run, Super(instance, kind), ir.CONSTRUCTOR)
        if constructor := calls.overload(constructors, []):
            calls.call(run, constructor, [], {})


def stored(run: Run, target: Instance | Class | Super, name: str) -> object:
    kind = target.this if type(target) is Super else target
    if type(kind) is Instance:
        if name in kind.variables:
            value = kind.variables[name]
            return value.value(name) if type(value) is Deferred else value
        kind = kind.kind
    for each in prepare(run, kind) if type(kind) is Class else ():
        if name in each.variables:
            return each.variables[name]
        if name in each.definition.methods and not each.module.is_java:
            break
    return MISSING


def attribute(run: Run, target: object, name: str) -> object:
    if type(target) is Term and target.declared:
        target = inject(run, target.declared)
    if type(target) is Instance or type(target) is Class or type(target) is Super:
        return _member(run, target, name)
    if type(target) is Module:
        return names.package_member(run, target, name)
    if type(target) is Table and (name in target.entries or name == "__dict__"):
        return target.entries.get(name, target)
    if (value := vocabulary.read_property(run, target, name)) is not vocabulary.DECLINED:
        return value
    match target:
        case Term():
            value = vocabulary.constant(f"{target.path}.{name}")
            return value or Term(f"{target.path[-200:]}.{name}", receiver=target)
        case Table():
            return entry(target, name, Term(name))
        case Reading():
            return target
        case None:
            return Term(name)
    return Reference(target, name)


def _member(run: Run, target: Instance | Class | Super, name: str) -> object:
    value = stored(run, target, name)
    if type(value) is Instance:
        if getters := methods(run, value, "__get__"):
            return _owned(calls.call(run, getters[0], [target, UNKNOWN], {}), name)
        if value.name is None and naming.is_telling(name):
            value.name = name
        return value
    if value is not MISSING:
        if type(target) is Instance and target.name and not naming.is_telling(name):
            return named(value, target.name)
        return value
    if found := methods(run, target, name):
        return calls.call(run, found[0], [], {}) if is_property(found[0]) else found[0]
    if name == "__class__" and isinstance(target, Instance):
        return target.kind
    if name == "__dict__" and not isinstance(target, Super):
        return Table(target.variables)
    if fallback := methods(run, target, "__getattr__"):
        return calls.call(run, fallback[0], [Text(name)], {})
    if (base := stored(run, target, _BASE)) is not MISSING:
        return attribute(run, base, name)
    return Term(name)


def _owned(value: object, name: str | None) -> object:
    """A wrapper's `locator` takes the name of the wrapper."""
    return named(value, name) if name else value


def set_attribute(run: Run, target: object, name: str, value: object) -> None:
    if type(target) is Instance:
        return _set_field(run, target, name, value)
    match target:
        case Class():
            statics = static_holder(run, target, name)
            run.heap.set(target.variables if statics is None else statics, name, value)
        case Module():
            run.heap.set(names.load(run, target).variables, name, value)
        case Table(entries):
            run.heap.set(entries, name, value)
        case Term() if isinstance(value, Closure):
            run.patched.add(name)
        case _:
            calls.invoke(run, target, f"set_{name}", [value], {})
    return None


def _set_field(run: Run, target: Instance, name: str, value: object) -> None:
    kind, holder = target.kind, target.variables
    run.touched.add(kind)
    if f"{name}.setter" in kind.methods:
        calls.call(run, methods(run, target, f"{name}.setter")[0], [value], {})
        return
    if name not in holder and (statics := static_holder(run, kind, name)) is not None:
        held = stored(run, target, name)
        if type(held) is Instance and (setters := methods(run, held, "__set__")):
            calls.call(run, setters[0], [target, value], {})
            return
        holder = statics if kind.module.is_java else holder
    run.heap.set(holder, name, value)
