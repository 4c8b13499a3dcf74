"""The branches by which one listener tells its widgets apart."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from atg.link.code import Code, Context, Site
from atg.link.code.calls import is_parameter
from atg.link.handlers import events
from atg.link.handlers.query import Query, Response
from atg.link.handlers.views import is_home
from atg.link.screens.reading import setter_name
from atg.model import Event
from atg.source.facts import Assign, Block, Call, Case, If, Lambda, Method, Op, Return, Switch

MAX_EXPANSIONS = 3  # calls between a listener and the method that holds its branches


class Branch(NamedTuple):
    body: Site
    subject: Site  # what is compared
    label: Site  # what it is compared with
    is_case: bool


def branch_on(label: Site) -> Branch | None:
    """The branch that is taken where something equals this expression."""
    test = label.parent
    if test is None:
        return None
    if (isinstance(test.node, Call) and test.name == "getId") or test.name == "id":
        return branch_on(test) if test.receiver is label else None
    if isinstance(test.node, Case) and test.parent and label.node in test.node.labels:
        subject = test.parent.part("subject")
        return Branch(test.children[-1], subject, label, is_case=True) if subject else None
    operator = getattr(test.node, "op", None) or test.name
    others = [side for side in test.children if side is not label]
    if operator not in _EQUAL + _UNEQUAL or not others:
        return None
    body = _taken(test, operator in _EQUAL)
    return Branch(body, others[-1], label, is_case=False) if body else None


_EQUAL = ("==", "===", "equals", "equalsIgnoreCase")
_UNEQUAL = ("!=", "!==")


def _taken(condition: Site, holds: bool) -> Site | None:
    """The code that runs where a condition is true, or where it is false."""
    parent = condition.parent
    if parent is None:
        return None
    if isinstance(parent.node, Op) and parent.node.op in ("&&", "||", "!"):
        return _taken(parent, holds != (parent.node.op == "!"))
    if isinstance(parent.node, Case):
        return parent.children[-1] if holds else None
    if not isinstance(parent.node, If) or parent.node.condition is not condition.node:
        return None
    if holds or parent.node.otherwise:
        return parent.part("then" if holds else "otherwise")
    is_guard = any(isinstance(site.node, Return) for site in parent.children[1].walk())
    return parent.parent if is_guard else None


def branches_in(body: Site) -> Iterator[Branch]:
    """Every branch in a piece of code, but not in the listeners that it attaches."""
    pending = [body]
    while pending:
        site = pending.pop()
        if site is body or not _is_listener(site):
            pending += site.children[::-1]
        if isinstance(site.node, Switch):
            labels = (label for case in site.parts("cases") for label in case.parts("labels"))
            yield from filter(None, map(branch_on, labels))
        elif (getattr(site.node, "op", None) or site.name) in _EQUAL:
            yield from filter(None, map(branch_on, site.children))


def branches_to(body: Site) -> Iterator[Branch]:
    """Those on which a part of an `if` or a case runs, by its own test or by a guard in it."""
    labels = body.parent.parts("labels") if body.parent else []
    conditions = (it.part("condition") for it in (body.parent, *body.children) if it)
    tested = map(branches_in, filter(None, (*labels, *conditions)))
    return (it for it in chain(map(branch_on, labels), *tested) if it and it.body is body)


def _is_listener(site: Site) -> bool:
    return isinstance(site.node, Lambda | Method) and event_handled_by(site) is not None


def event_handled_by(function: Site) -> Event | None:
    """The event for which a method or lambda is evidently the listener."""
    if isinstance(function.node, Method):
        marks = (events.callback_for("o" + mark.name[1:]) for mark in function.parts("annotations"))
        return next(filter(None, marks), None) or events.callback_for(function.name)
    parent = function.parent
    if parent is None:
        return None
    if isinstance(parent.node, Call) and parent.node.arg_names:
        name = parent.node.arg_names[parent.args.index(function)] if function.passed_to else None
        if name:
            return events.event_named(name)
    names = (setter_name(parent), getattr(parent.node, "type", None) or "")
    is_named = isinstance(parent.node, Call | Assign) or parent.part("value") is function
    return next(filter(None, map(events.event_named, names)), None) if is_named else None


def makings(code: Code, subject: Site, depth: int = 0) -> Iterator[Site]:
    """The parts of an expression, those of the locals that it reads, and its parameters."""
    for site in subject.walk():
        yield site
        declared = code.declaration(site) if site.receiver is None else None
        if declared is None or declared.is_field:
            continue
        if is_parameter(declared) or isinstance(declared.node, Lambda):
            yield declared
        elif depth < 2:
            for source in code.definitions(declared):
                yield from makings(code, source, depth + 1)


def comes_from_caller(code: Code, subject: Site) -> bool:
    """Whether an expression is made from a parameter, as the id of a tapped view is."""
    return any(is_parameter(s) or isinstance(s.node, Lambda) for s in makings(code, subject))


def _is_about_menu(code: Code, subject: Site) -> bool:
    return any(site.name in ("getItemId", "itemId") for site in makings(code, subject))


def ways_from_listener(
    code: Code, site: Site, event: Event, depth: int = 0
) -> list[tuple[Site, ...]]:
    """Each chain of calls, outermost first, by which a listener for the event gets to a site."""
    for function in site.lineage():
        if not isinstance(function.node, Lambda | Method):
            continue
        if (handled := event_handled_by(function)) is not None:
            return [()] if handled is event else []
        if isinstance(function.node, Method):
            break
    else:
        return []
    if _takes_only_a_view(function):
        return [()] if event is Event.TAP else []
    callers = code.callers(function) if depth < MAX_EXPANSIONS else []
    return [
        (*way, call)
        for call in callers[:12]
        for way in ways_from_listener(code, call, event, depth + 1)
    ]


def _takes_only_a_view(method: Site) -> bool:
    """The shape of a method that `android:onClick` names."""
    types = [getattr(param.node, "type", "") or "" for param in method.parts("params")]
    is_public = "public" in method.modifiers or (method.is_kotlin and not method.modifiers)
    return is_public and [written.rstrip("?") for written in types] == ["View"]


def branch_responses(query: Query, is_case: bool) -> Iterator[Response]:
    """The branches of listeners that test for the widget's id or for the view itself."""
    for anchor, holder in (*query.views.id_holders, *query.views.holders):
        branch = branch_on(holder.site)
        if not branch or branch.is_case != is_case:
            continue
        if not comes_from_caller(query.code, branch.subject):
            continue
        is_item = query.widget.key is not None or is_home(query.widget)
        if not is_item and _is_about_menu(query.code, branch.subject):
            continue  # a menu item has the same id as this view
        for way in ways_from_listener(query.code, holder.site, query.event):
            context = Context(way, query.scope.own_class)
            yield as_response(branch, context).tied_at(anchor)


def as_response(branch: Branch, context: Context) -> Response:
    is_guarded = isinstance(branch.body.node, Block) and branch.body in branch.label.lineage()
    line = branch.body.node.line if is_guarded else branch.label.node.line
    return Response(branch.body, context, line=line, is_branch=True)
