"""Following a call into the suite's own code, or handing it to the vocabulary."""

from __future__ import annotations

import re
from functools import lru_cache

from intention.model import Call, Locator
from intention.scripts import ir, naming, vocabulary
from intention.scripts.evaluator import (
    expressions,
    fields,
    flow,
    guessing,
    names,
    objects,
    reflection,
)
from intention.scripts.run import MAX_DEPTH, MISSING, Frame, Run
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Closure,
    Element,
    Elements,
    Instance,
    Items,
    Module,
    Native,
    Reference,
    Super,
    Table,
    Term,
    Variables,
    named,
    text_of,
)

_untitled = lru_cache(maxsize=4096)(Call)
_CALLABLE = (Closure, Class, Native, Reference)
_TITLES = ("step", "Step")
_PLACEHOLDER = re.compile(r"\{(\w*)[^{}]*\}")
_JAVA_TYPES: tuple[tuple[type | tuple[type, ...], re.Pattern[str]], ...] = (
    (bool, re.compile("[bB]oolean")),
    (str, re.compile("String|CharSequence|char")),
    ((int, float), re.compile("(?i)int|integer|long|double|float")),
    (Locator, re.compile(r"\w*By")),
    (Element, re.compile(r"\w*Element")),
    ((Elements, Items), re.compile(r"\w*(List|Collection|Set|\[\])")),
)


def call_by_name(
    frame: Frame, name: str, args: list[object], keywords: dict[str, object]
) -> object:
    """A call with no receiver."""
    run = frame.run
    if not frame.module.is_java:
        if name == "super" and frame.owner:
            return Super(frame.this, frame.owner)
        return apply(run, names.look_up(frame, name), args, keywords)
    for target in names.objects_in_scope(frame):
        if method := overload(objects.methods(run, target, name), args):
            return call(run, method, args, keywords)
    for kind in names.static_imports(run, frame.module, name):
        if method := overload(objects.methods(run, kind, name), args):
            return call(run, method, args, keywords)
    single = frame.module.variables.get(name)
    if isinstance(single, ir.Import):
        return invoke(run, Term(single.module), name, args, keywords)
    return invoke(run, frame.this or frame.owner, name, args, keywords)


def apply(run: Run, callee: object, args: list[object], keywords: dict[str, object]) -> object:
    if type(callee) is Term and not callee.args:
        receiver = callee.receiver or names.foreign_owner(callee.path)
        return invoke(run, receiver, callee.last, args, keywords)
    match callee:
        case Closure():
            return call(run, callee, args, keywords)
        case Class():
            return objects.instantiate(run, callee, args, keywords)
        case Native(function) if args:
            return function(args)
        case Reference(receiver, "new"):
            return apply(run, receiver, args, keywords)
        case Reference(Term() as owner, name) if args and owner.last.endswith(
            ("Element", "String")
        ):
            return invoke(run, args[0], name, args[1:], keywords)
        case Reference(receiver, name, early) if name == "__call__":
            return apply(run, receiver, [*early, *args], keywords)
        case Reference(receiver, name):
            return invoke(run, receiver, name, args, keywords)
        case Instance() if found := objects.methods(run, callee, "__call__"):
            return call(run, found[0], args, keywords)
    return _library(run, callee, "__call__", args, keywords)


def invoke(
    run: Run, receiver: object, name: str, args: list[object], keywords: dict[str, object]
) -> object:
    if name == "__call__":
        return apply(run, receiver, args, keywords)
    if type(receiver) is Term:
        if receiver.declared is None:
            return _library(run, receiver, name, args, keywords)
        receiver = objects.inject(run, receiver.declared)
    if type(receiver) is Instance or type(receiver) is Class or type(receiver) is Super:
        return _invoke_member(run, receiver, name, args, keywords)
    if type(receiver) is Module:
        return apply(run, names.package_member(run, receiver, name), args, keywords)
    if type(receiver) in (Closure, Reference):  # the one method of a functional interface
        return apply(run, receiver, args, keywords)
    if type(receiver) is Table and type(receiver.entries.get(name)) in _CALLABLE:
        return apply(run, receiver.entries[name], args, keywords)
    return _library(run, UNKNOWN if receiver is None else receiver, name, args, keywords)


def _invoke_member(
    run: Run,
    receiver: Instance | Class | Super,
    name: str,
    args: list[object],
    keywords: dict[str, object],
) -> object:
    held = objects.stored(run, receiver, name)
    method = overload(objects.methods(run, receiver, name), args)
    if method and (method.module.is_java or (held is MISSING and not objects.is_property(method))):
        return call(run, method, args, keywords)
    if (value := reflection.generated_method(run, receiver, name, args)) is not MISSING:
        return value
    member = objects.attribute(run, receiver, name)
    return apply(run, Term(name) if member is None else member, args, keywords)


def _library(
    run: Run, receiver: object, name: str, args: list[object], keywords: dict[str, object]
) -> object:
    if isinstance(receiver, Term):
        is_builtin = name in reflection.BUILTINS
        if is_builtin and (value := reflection.builtin(run, name, args)) is not MISSING:
            return value
        if page := guessing.owner_of(run, receiver, name):
            return _invoke_member(run, page, name, args, keywords)
    return vocabulary.invoke(
        vocabulary.Invocation(run, receiver, name, naming.key_of(name), args, keywords, apply)
    )


def overload(candidates: list[Closure], args: list[object]) -> Closure | None:
    if not candidates or not candidates[0].module.is_java:
        return candidates[0] if candidates else None
    if len(candidates) == 1:
        return candidates[0] if _takes(candidates[0].function, len(args)) else None
    fitting = [each for each in candidates if _takes(each.function, len(args))]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    return max(fitting, key=lambda each: sum(map(_fit, each.function.parameters, args)))


def _takes(function: ir.Function, count: int) -> bool:
    wanted = function.parameters
    return count >= len(wanted) - 1 if wanted and wanted[-1].stars else count == len(wanted)


def _fit(parameter: ir.Parameter, value: object) -> int:
    declared = parameter.type or ""
    if isinstance(value, Instance):
        return int(any(each.definition.name == declared for each in value.kind.lineage))
    for kinds, pattern in _JAVA_TYPES:
        if isinstance(value, kinds):
            return 1 if pattern.fullmatch(declared) else -1
    if isinstance(value, Term) and declared and declared in value.path:
        return 1
    return -int(any(pattern.fullmatch(declared) for _, pattern in _JAVA_TYPES[3:]))


def call(
    run: Run,
    callee: Closure,
    args: list[object],
    keywords: dict[str, object],
    *,
    is_test: bool = False,
) -> object:
    function, trace = callee.function, run.trace
    if function.name.startswith("is") and (side := naming.means_android(function.name)) is not None:
        return side
    if len(run.stack) >= MAX_DEPTH:
        trace.lose_track()
        return UNKNOWN
    if (function, callee.this) in run.stack and not any(isinstance(a, Closure) for a in args):
        return UNKNOWN  # a retry; its steps are already there
    frame = _frame(run, callee, args, keywords)
    is_inline = not function.name and callee.enclosing is not None and callee.enclosing.is_test
    frame.is_test = is_test or is_inline
    outer, start = (trace.calls, trace.line, trace.module, trace.module_line), len(trace.entries)
    if function.name and not is_test:
        owner = callee.owner.definition.name if callee.owner else None
        title = _title(frame, function) if function.decorators else None
        # A titled call is its own object, by which the texts typed under it are counted.
        trace.calls += ((_untitled if title is None else Call)(function.name, owner, title),)
    run.touched.add(callee.module)
    run.stack.append((function, callee.this))
    try:
        body = function.body
        if function.name == ir.CONSTRUCTOR and callee.owner:
            body = fields.initialisers(function)
            if not _delegates(function):
                objects.construct_base(run, frame.this, callee.owner)
        result = flow.run_function(frame, body)
    finally:
        run.stack.pop()
        trace.calls, trace.line, trace.module, trace.module_line = outer
    if not is_test and naming.is_secret(function.name):
        trace.mark_secret(start)
    if function.returns:
        result = names.declared(frame, result, function.returns)
    return named(result, function.name) if function.name and not args and not keywords else result


def _delegates(constructor: ir.Function) -> bool:
    match constructor.body:
        case (ir.Do(_, ir.Call(name=ir.CONSTRUCTOR)), *_):
            return True
    return False


def _frame(run: Run, callee: Closure, args: list[object], keywords: dict[str, object]) -> Frame:
    function, this = callee.function, callee.this
    if callee.owner and not callee.module.is_java and callee.enclosing is None:
        if function.decorators and function.decorator("classmethod"):
            this = this.kind if isinstance(this, Instance) else this
            args = [this, *args]
        elif function.decorators and function.decorator("staticmethod"):
            pass
        elif type(this) is Instance:
            args = [this, *args]
        elif args:
            this = args[0]
    variables: Variables = {}
    frame = Frame(run, callee.module, variables, callee.owner, this, callee.enclosing)
    rest, spare = args[::-1], keywords.copy()
    for parameter in function.parameters:
        value: object
        if parameter.stars == 1:
            is_array = callee.module.is_java and len(rest) == 1 and isinstance(rest[0], Items)
            value, rest = rest[0] if is_array else Items(tuple(rest[::-1])), []
        elif parameter.stars == 2:
            value = Table(dict(spare))
        elif parameter.name in spare:
            value = spare.pop(parameter.name)
        elif rest:
            value = rest.pop()
        elif parameter.default:
            value = expressions.evaluate(frame, parameter.default)
        else:
            value = Term(parameter.name)
        if parameter.type and type(value) is Term:
            value = names.declared(frame, value, parameter.type)
        variables[parameter.name] = value
    return frame


def _title(frame: Frame, function: ir.Function) -> str | None:
    decorator = function.decorator(*_TITLES)
    template = expressions.first_argument(frame, decorator) if decorator else None
    if not isinstance(template, str):
        return None
    given = [p.name for p in function.parameters if p.name not in {"self", "cls"}]

    def argument(match: re.Match[str]) -> str:
        index = int(match[1]) if match[1].isdecimal() else 0 if not match[1] else len(given)
        return text_of(frame.variables.get(given[index] if index < len(given) else match[1]))

    return _PLACEHOLDER.sub(argument, template)
