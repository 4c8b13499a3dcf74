"""What the shape of the code alone tells about names and the flow of values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from atg.link.code import idioms
from atg.link.code.sites import Site
from atg.source import facts
from atg.source.facts import Lambda, Method, Variable

_INLINED = idioms.SUBJECT_IS_THIS | idioms.SUBJECT_IS_IT | idioms.VISITS_ELEMENTS

_SCOPES = frozenset({facts.Class, facts.Block, Lambda, Method, facts.Loop, facts.Switch})


class Level(Struct, eq=False):
    """A class, or a scope that may declare locals."""

    scope: Site
    names: set[str]  # of its locals
    is_function: bool
    outer: Level | None


class Levels:
    """Looking a name up by these passes over most of what lies around it."""

    def __init__(self) -> None:
        self._known: dict[Site, Level] = {}

    def around(self, site: Site) -> Level | None:
        """The innermost one."""
        new, above, level = [], site.parent, None
        while above and not (level := self._known.get(above)):
            if type(above.node) in _SCOPES:
                new.append(above)
            above = above.parent
        for scope in reversed(new):
            kind = type(scope.node)
            names = {it.name for it in _declarations(scope) if isinstance(it, (Variable, Method))}
            if kind is Lambda:
                names.add("it")
            level = self._known[scope] = Level(scope, names, kind in (Lambda, Method), level)
        return level


def _declarations(scope: Site) -> Sequence[facts.Node | None]:
    match node := scope.node:
        case facts.Block():
            return node.statements
        case Lambda() | Method():
            return node.params
        case facts.Loop():
            return (node.variable,)
        case facts.Switch():
            # In Java, a local of one case is still in scope in the next.
            shared = () if scope.is_kotlin else (s for c in node.cases for s in c.body.statements)
            return (node.subject, *shared)
    return ()


def declared_in(scope: Site, use: Site, name: str) -> Site | None:
    """What a scope declares under this name for a site within it. For `it`, that is the lambda."""
    inner = use
    while inner.parent and inner.parent is not scope:
        inner = inner.parent
    candidates = _declarations(scope)
    match node := scope.node:
        case facts.Block():
            candidates = candidates[: candidates.index(inner.node)][::-1]
        case Lambda() if name == "it" and _has_it(scope):
            return scope
        case facts.Loop() if inner.node is not node.body:
            return None
        case facts.Switch() if inner.node is node.subject:
            return None
    for candidate in candidates:
        if isinstance(candidate, (Variable, Method)) and candidate.name == name:
            return scope.at(candidate)
    return None


def _has_it(function: Site) -> bool:
    call = function.passed_to
    if not function.is_kotlin or function.parts("params"):
        return False
    return (
        call is None
        or not (call.name in idioms.NO_IT or call.name[:1].isupper())
        or (
            call.name.endswith("Listener")
            or call.name == "Observer"
            or call.arg(-1) is not function
        )
    )


def subject_of(function: Site, names: frozenset[str]) -> Site | None:
    """The object that one of these scope functions hands to this lambda."""
    call = function.passed_to if isinstance(function.node, Lambda) else None
    if call is None or call.name not in names:
        return None
    return call.receiver or (call.arg(0) if len(call.args) > 1 else None)


def iterated_by(variable: Site) -> Site | None:
    """The collection of which this loop variable, lambda parameter or `it` is an element."""
    holder = variable if isinstance(variable.node, Lambda) else variable.parent
    if holder is None or variable.node in getattr(holder.node, "params", ())[:-1]:
        return None
    if isinstance(holder.node, facts.Loop):
        return holder.part("over")
    return subject_of(holder, idioms.VISITS_ELEMENTS)


def results(site: Site) -> Iterator[Site]:
    """The expressions that a method or lambda may give back."""
    body = site.part("body")
    pending = [body] if body else []
    while pending:
        inner = pending.pop()
        if isinstance(inner.node, facts.Return) and (value := inner.part("value")):
            yield value
        if not isinstance(inner.node, (Lambda, Method, facts.Class)) or _is_inlined(inner):
            pending += inner.children[::-1]
    if body and isinstance(site.node, Lambda):
        yield from (s for s in body.children[-1:] if not isinstance(s.node, facts.Return))


def _is_inlined(function: Site) -> bool:
    call = function.passed_to
    return call is not None and call.name in _INLINED and function.is_kotlin


def alternatives(site: Site) -> list[Site] | None:
    """The expressions of which a conditional, cast or block gives one. None for other nodes."""
    node = site.node
    if isinstance(node, facts.If):
        return site.children[1:]
    if isinstance(node, facts.Switch):
        return [case.children[-1] for case in site.parts("cases")]
    if isinstance(node, (facts.Block, facts.Cast, facts.Assign)):
        return site.children[-1:]
    if isinstance(node, facts.Op) and node.op in ("?:", "try"):
        return site.children
    return [] if isinstance(node, facts.Return) else None


def parameter_for(argument: Site, function: Site) -> Site | None:
    """The parameter of a method that receives this argument of a call."""
    call = argument.parent
    params = function.parts("params") if call else []
    return next((p for p in params if call and argument in arguments_for(p, call)), None)


def arguments_for(parameter: Site, call: Site) -> list[Site]:
    """What a call passes for a parameter: nothing, one argument, or several for a vararg."""
    params = parameter.parent.parts("params") if parameter.parent else []
    if parameter not in params:
        return []
    position, args = params.index(parameter), call.args
    last = call.arg(-1)
    if (
        call.is_kotlin
        and last
        and isinstance(last.node, Lambda)
        and not _is_named(params[-1], call)
    ):
        if parameter is params[-1]:
            return [last]
        args = args[:-1]
    if "vararg" in parameter.modifiers:
        return args[position:]
    found = call.arg(position, parameter.name)
    return [found] if found in args and found else []


def _is_named(parameter: Site, call: Site) -> bool:
    return call.arg(None, parameter.name) is not None
