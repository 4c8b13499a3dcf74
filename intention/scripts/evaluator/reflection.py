"""What the languages give every object: reflection, and methods that nobody wrote."""

from __future__ import annotations

from intention.scripts import ir, naming
from intention.scripts.evaluator import names, objects
from intention.scripts.run import MISSING, Run
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Found,
    Instance,
    Items,
    Super,
    Table,
    Term,
    known_text,
    named,
    text_of,
)

_PAGE_MAKERS = frozenset({"page", "screen", "initElements", "getBean", "getInstance", "open"})
BUILTINS = _PAGE_MAKERS | {
    "getattr", "setattr", "hasattr", "isinstance", "type", "namedtuple", "vars", "import_module",
    "forName",
}  # fmt: skip
_TYPES: dict[str, type | tuple[type, ...]] = {
    "str": str, "String": str, "int": int, "Integer": int, "float": float, "bool": bool,
    "tuple": Items, "list": Items, "List": Items, "dict": Table, "Map": Table,
    "WebElement": Found, "MobileElement": Found,
}  # fmt: skip


def builtin(run: Run, name: str, args: list[object]) -> object:
    match name, args:
        case "getattr", [target, member, *default]:
            if (text := known_text(member)) is None:
                return UNKNOWN
            value = named(objects.attribute(run, target, text), text)
            is_absent = isinstance(target, Instance) and type(value) is Term
            return default[0] if default and is_absent else value
        case "setattr", [target, str(member), value]:
            objects.set_attribute(run, target, member, value)
            return None
        case "hasattr", [Instance() | Class() as target, str(member)]:
            is_stored = objects.stored(run, target, member) is not MISSING
            return is_stored or bool(objects.methods(run, target, member))
        case "isinstance", [value, kinds]:
            options = kinds.items if isinstance(kinds, Items) else [kinds]
            answers = [_is_instance(value, kind) for kind in options]
            return True in answers or (UNKNOWN if UNKNOWN in answers else False)
        case "type", [Instance(kind)]:
            return kind
        case "type", [str()]:
            return Term("str")
        case "type", [Items()]:
            return Term("tuple")
        case "namedtuple", [str(title), listed, *_] if run.trace.module:
            parts = listed.items if isinstance(listed, Items) else [listed]
            fields = " ".join(map(text_of, parts)).replace(",", " ").split()
            definition = ir.ClassDef(title, (ir.Name("NamedTuple"),), fields=fields)
            return Class(definition, run.trace.module)
        case "vars", [Instance(_, variables)]:
            return Table(variables)
        case "import_module" | "forName", [str(path), *_] if known_text(path):
            return _load(run, path)
        case _, [*_, Class() as kind] if name in _PAGE_MAKERS:
            return objects.inject(run, kind)
    return MISSING


def _load(run: Run, path: str) -> object:
    """A module or class that is named by a string, or None."""
    origin = run.trace.module
    if origin is None:
        return UNKNOWN
    if origin.is_java:
        return names.java_class(run, origin, path)
    return run.project.python_module(path, origin)


def _is_instance(value: object, kind: object) -> object:
    if isinstance(kind, Term) and (side := naming.means_android(kind.last)) is not None:
        return side
    if isinstance(value, Term):
        return UNKNOWN
    if isinstance(kind, Class):
        return isinstance(value, Instance) and kind in value.kind.lineage
    if isinstance(kind, Term) and kind.last in _TYPES:
        return isinstance(value, _TYPES[kind.last])
    return UNKNOWN


def generated_method(
    run: Run, receiver: Instance | Class | Super, name: str, args: list[object]
) -> object:
    """The methods of Java's objects, classes, enums and records, and those that Lombok writes."""
    match receiver, name, args:
        case Class() as kind, "values", []:
            return Items(tuple(objects.members(run, kind)))
        case Class() as kind, "valueOf", [label]:
            found = objects.stored(run, kind, text_of(label))
            return UNKNOWN if found is MISSING else found
        case Class(), "getConstructor" | "getDeclaredConstructor" | "cast", _:
            return args[0] if name == "cast" and args else receiver
        case Class(definition, module), "getName" | "getSimpleName", []:
            prefix = f"{module.unit.package}." if name == "getName" else ""
            return text_of(f"{prefix}{definition.name}".lstrip("."))
        case Class() as kind, "newInstance", _:
            return objects.instantiate(run, kind, args, {})
        case Class() as kind, "builder", []:
            return objects.instantiate(run, kind, [], {})
        case Instance(kind), _, _ if kind.module.is_java:
            assert isinstance(receiver, Instance)
            return _object_method(run, receiver, name, args)
        case Class(module=module), _, _ if module.is_java:
            return _accessor(run, receiver, name, args)
    return MISSING


def _object_method(run: Run, instance: Instance, name: str, args: list[object]) -> object:
    match name, args:
        case "name" | "toString", [] if "_name_" in instance.variables:
            return instance.variables["_name_"]
        case "equals", [other]:
            return UNKNOWN if isinstance(other, Term) else instance is other
        case "getClass", []:
            return instance.kind
        case "build", []:
            return instance
    return _accessor(run, instance, name, args)


def _accessor(run: Run, owner: Instance | Class | Super, name: str, args: list[object]) -> object:
    bare = name.removeprefix("set" if args else "get")
    for field in (name, bare[:1].lower() + bare[1:], bare):
        if len(args) < 2 and objects.stored(run, owner, field) is not MISSING:
            if not args:
                return named(objects.attribute(run, owner, field), field)
            objects.set_attribute(run, owner, field, args[0])
            return owner
    return MISSING
