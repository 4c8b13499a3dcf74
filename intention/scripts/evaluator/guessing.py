"""Which class is meant where a factory or an injector could not be followed."""

from __future__ import annotations

from intention.scripts import naming, vocabulary
from intention.scripts.evaluator import names, objects
from intention.scripts.run import Run
from intention.scripts.values import Class, Instance, Term

MAX_CANDIDATES = 20
_SUBCLASS_NAMES = ("Android{}", "{}Android", "{}Impl")


def concrete_class(run: Run, kind: Class) -> Class:
    """The Android implementation of an abstract Java class, found by the usual names."""
    if not kind.definition.is_abstract:
        return kind
    bare = kind.definition.name.removesuffix("Base").removeprefix("Abstract")
    for name in (*(pattern.format(bare) for pattern in _SUBCLASS_NAMES), bare):
        paths = run.project.ending_with([f"{name}.java"])
        for path in sorted(paths, key=lambda path: "android" not in path.parts):
            module = run.project.module(path)
            found = names.load(run, module).variables.get(name) if module else None
            if isinstance(found, Class) and kind in objects.prepare(run, found)[1:]:
                return found
    return kind


def owner_of(run: Run, receiver: Term, method: str) -> Instance | None:
    """The Python page on which an unknown `login_page` is asked for a method that only it has."""
    label = naming.words(receiver.name or receiver.last)
    module = run.trace.module
    if module is None or module.is_java or not naming.is_page(label) or vocabulary.is_word(method):
        return None
    paths = run.project.files_by_method.get(method, [])
    modules = filter(None, map(run.project.module, paths[:MAX_CANDIDATES]))
    owners = [
        kind
        for each in modules
        for kind in names.load(run, each).variables.values()
        if isinstance(kind, Class) and method in kind.definition.methods
        if not kind.definition.name.lower().startswith("ios")
    ]
    namesakes = [kind for kind in owners if naming.words(kind.definition.name) == label]
    candidates = namesakes or owners
    return objects.inject(run, candidates[0]) if len(candidates) == 1 else None
