"""Which class is meant where a factory or an injector could not be followed."""

from __future__ import annotations

import re
from pathlib import Path

from atg.words import words_in
from intention.scripts import naming, vocabulary
from intention.scripts.evaluator import names, objects
from intention.scripts.run import Run
from intention.scripts.values import Class, Instance, Term

MAX_CANDIDATES = 20


def concrete_class(run: Run, kind: Class) -> Class:
    """The class itself, or the Android implementation of an abstract one."""
    return (heir(run, kind) or kind) if kind.definition.is_abstract else kind


def heir(run: Run, kind: Class) -> Class | None:
    """A concrete subclass, one named for Android if there is one."""
    name = re.escape(kind.definition.name)
    pattern = rf"\bclass \w+[^{{:;]{{1,200}}\b{name}\b"
    paths = run.project.containing(kind.module.path.suffix, pattern)
    heirs = [
        each
        for each in _classes_in(run, paths)
        if kind in objects.prepare(run, each)[1:] and not each.definition.is_abstract
    ]
    return max(heirs, key=_android_leaning, default=None)


def _android_leaning(kind: Class) -> int:
    place = f"{kind.module.path.parent.name} {kind.definition.name}".lower()
    return ("android" in place) - bool(re.search(r"\bios|ios\b", place))


def _classes_in(run: Run, paths: list[Path]) -> list[Class]:
    modules = filter(None, map(run.project.module, paths[:MAX_CANDIDATES]))
    values = (value for each in modules for value in names.load(run, each).variables.values())
    return [value for value in values if isinstance(value, Class)]


def owner_of(run: Run, receiver: Term, method: str) -> Instance | None:
    """The Python page on which an unknown `login_page` is asked for a method that only it has."""
    label, module = receiver.name or receiver.last, run.trace.module
    if module is None or module.is_java or not naming.is_page(label) or vocabulary.is_word(method):
        return None
    classes = _classes_in(run, run.project.containing(".py", rf"def {re.escape(method)}\("))
    owners = [k for k in classes if method in k.definition.methods and _android_leaning(k) >= 0]
    namesakes = [k for k in owners if words_in(k.definition.name) == words_in(label)]
    candidates = namesakes or owners
    return objects.inject(run, candidates[0]) if len(candidates) == 1 else None
