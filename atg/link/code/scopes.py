"""What the shape of the code alone tells about names and the flow of values."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from atg.link.code import idioms
from atg.link.code.sites import Site
from atg.source import facts
from atg.source.facts import Lambda, Method, Variable

_INLINED = idioms.SUBJECT_IS_THIS | idioms.SUBJECT_IS_IT | idioms.VISITS_ELEMENTS

DECLARING = frozenset({facts.Block, Lambda, Method, facts.Loop, facts.Switch})


def declared_in(scope: Site, inner: Site, name: str) -> Site | None:
    """What a scope declares for its child under this name. For `it`, that is the lambda."""
    node = scope.node
    candidates: tuple[facts.Node | None, ...]
    if isinstance(node, facts.Block):
        if name not in _names_declared(node):
            return None
        candidates = node.statements[: node.statements.index(inner.node)][::-1]
    elif isinstance(node, (Lambda, Method)):
        if name == "it" and isinstance(node, Lambda) and _has_it(scope):
            return scope
        candidates = node.params
    elif isinstance(node, facts.Loop):
        candidates = (node.variable,) if inner.node is node.body else ()
    elif isinstance(node, facts.Switch) and inner.node is not node.subject:
        # In Java, a local of one case is still in scope in the next.
        shared = () if scope.is_kotlin else (s for c in node.cases for s in c.body.statements)
        candidates = (node.subject, *shared)
    else:
        return None
    for candidate in candidates:
        if isinstance(candidate, (Variable, Method)) and candidate.name == name:
            return scope.at(candidate)
    return None


@lru_cache(maxsize=4096)
def _names_declared(block: facts.Block) -> set[str]:
    return {it.name for it in block.statements if isinstance(it, (Variable, Method))}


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
        is_inlined = (call := inner.passed_to) and call.name in _INLINED and inner.is_kotlin
        if not isinstance(inner.node, (Lambda, Method, facts.Class)) or is_inlined:
            pending += inner.children[::-1]
    if body and isinstance(site.node, Lambda):
        yield from (s for s in body.children[-1:] if not isinstance(s.node, facts.Return))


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
