"""What a bare name stands for: variables, members in scope, imports and classes."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import lru_cache

from intention.scripts import ir
from intention.scripts.evaluator import flow, objects
from intention.scripts.run import MISSING, Frame, Run
from intention.scripts.values import Class, Deferred, Instance, Module, Super, Term, Text, Variables
from intention.scripts.vocabulary import LIBRARY_PACKAGES, constant


def load(run: Run, module: Module) -> Module:
    """The module with its top-level code evaluated."""
    run.touched.add(module)
    if module.uses is None:
        module.uses = set()
        with run.aside(module, module.uses):
            flow.run_block(module_frame(run, module, module.variables), module.unit.body)
    return module


def module_frame(run: Run, module: Module, variables: Variables) -> Frame:
    variables.setdefault("__name__", Text(module.path.stem))
    variables["__file__"] = Text(module.path.as_posix())
    return Frame(run, module, variables)


def objects_in_scope(frame: Frame) -> list[Instance | Class]:
    """Whose members Java code names without a receiver, the innermost first."""
    this, owner = frame.this, frame.owner
    found: list[Instance | Class] = [this] if type(this) is Instance else [owner] if owner else []
    outer = owner.outer if owner else None
    while outer:
        instance = frame.run.injected.get(outer)
        found.append(instance if isinstance(instance, Instance) else outer)
        outer = outer.outer
    return found


def holder_of(frame: Frame, name: str) -> Variables | None:
    """The variables that hold the name, short of the module's."""
    scope: Frame | None = frame
    while scope is not None:
        if name in scope.variables:
            return scope.variables
        scope = scope.enclosing
    if frame.module.is_java:
        for each in objects_in_scope(frame):
            if type(each) is Instance and name in each.variables:
                return each.variables
            kind = each.kind if isinstance(each, Instance) else each
            if (statics := objects.static_holder(frame.run, kind, name)) is not None:
                return statics
    return None


def look_up(frame: Frame, name: str) -> object:
    module = frame.module
    holder = frame.variables if name in frame.variables else holder_of(frame, name)
    if holder is not None:
        value = holder[name]
        if type(value) is Deferred:
            return value.value(name)
        return imported(frame.run, module, value) if type(value) is ir.Import else value
    if module.is_java and frame.owner and name in {"this", "super"}:
        return frame.this if name == "this" else Super(frame.this, frame.owner)
    value = module_member(frame.run, module, name)
    return foreign(name) if value is MISSING else value


@lru_cache(maxsize=4096)
def foreign_owner(path: str) -> Term:
    return Term(path.rpartition(".")[0])


@lru_cache(maxsize=4096)
def foreign(path: str) -> object:
    value = constant(path)
    return Term(path) if value is None else value


def module_member(run: Run, module: Module, name: str, seen: tuple[Module, ...] = ()) -> object:
    if module in seen:
        return MISSING
    seen += (module,)
    value = load(run, module).variables.get(name, MISSING)
    if type(value) is ir.Import:
        return imported(run, module, value, seen)
    if value is not MISSING:
        return value
    if module.is_java:
        return _java_wildcard(run, module, name)
    for wildcard in reversed(module.wildcards):
        source = _python_module(run, module, wildcard.module)
        if source and (value := module_member(run, source, name, seen)) is not MISSING:
            return value
    return MISSING


def package_member(run: Run, module: Module, name: str, seen: tuple[Module, ...] = ()) -> object:
    value = module_member(run, module, name, seen)
    if value is MISSING and module.is_package:
        value = run.project.python_module(f".{name}", module) or MISSING
    return Term(name) if value is MISSING else value


def imported(run: Run, origin: Module, what: ir.Import, seen: tuple[Module, ...] = ()) -> object:
    source = what.source
    if source is None:
        find = java_class if origin.is_java else _python_module
        path = f"{what.module}.{what.member}" if what.member else what.module
        source = what.source = find(run, origin, what.module) or foreign(path)
    if what.member and type(source) is Module:
        return package_member(run, source, what.member, seen)
    if what.member and type(source) is Class:
        return objects.attribute(run, source, what.member)
    return source


def _python_module(run: Run, origin: Module, name: str) -> Module | None:
    top = name.partition(".")[0]
    if top in LIBRARY_PACKAGES:
        return None
    if top in sys.stdlib_module_names and top not in run.project.top_folders:
        return None
    return run.project.python_module(name, origin)


def java_class(run: Run, origin: Module, qualified: str) -> Class | None:
    if qualified not in origin.visible_classes:
        is_library = ".".join(qualified.split(".", 2)[:2]) in LIBRARY_PACKAGES
        origin.visible_classes[qualified] = (
            None if is_library else _load_class(run, origin, qualified)
        )
    return origin.visible_classes[qualified]


def _load_class(run: Run, origin: Module, qualified: str) -> Class | None:
    outer, _, name = qualified.rpartition(".")
    found = None
    if module := run.project.java_module(qualified, origin):
        found = load(run, module).variables.get(name)
    elif outer.rpartition(".")[2][:1].isupper() and (kind := java_class(run, origin, outer)):
        found = objects.stored(run, kind, name)
    return found if isinstance(found, Class) else None


def static_imports(run: Run, module: Module, name: str) -> Iterator[Class]:
    """The suite's classes from which a static import may bring the name."""
    single = module.variables.get(name)
    for each in [single] if isinstance(single, ir.Import) else module.wildcards:
        is_class = each.module.rpartition(".")[2][:1].isupper()
        if is_class and (kind := java_class(run, module, each.module)):
            yield kind


def _java_wildcard(run: Run, module: Module, name: str) -> object:
    key = f"*.{name}"
    if key in module.visible_classes:
        return module.visible_classes[key] or MISSING
    for kind in static_imports(run, module, name):
        if (statics := objects.static_holder(run, kind, name)) is not None:
            return statics[name]
    packages = (module.unit.package, *(each.module for each in module.wildcards))
    options = (java_class(run, module, f"{each}.{name}".lstrip(".")) for each in packages)
    found = module.visible_classes[key] = (
        next(filter(None, options), None) if name[0].isupper() else None
    )
    return found or MISSING


def declared(frame: Frame, value: object, type_name: str | None) -> object:
    """An unknown value, with what its declared type tells."""
    if type_name and type(value) is Term and value.declared is None and type_name[0].isupper():
        kind = look_up(frame, type_name)
        if type(kind) is Class:
            return Term(value.path, declared=kind, is_unset=value.is_unset)
        if type_name.endswith("Driver"):
            return Term("driver", is_unset=value.is_unset)
    return value
