"""From a listener that many widgets share to the part that is one widget's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.code import Context, Site
from atg.link.handlers.branches import (
    MAX_EXPANSIONS,
    Branch,
    as_response,
    branches_in,
    comes_from_caller,
)
from atg.link.handlers.listeners import responses
from atg.link.handlers.query import Query, Response
from atg.source.facts import Call, Lambda, Literal, Res

_POSITION = re.compile(r"(?i)\w*(position|pos|which|index|idx|item|itemId|id)|i")
_CLOSING = ("dismiss", "cancel")


def narrowed(query: Query, response: Response) -> Response:
    """The branch for the widget's key or position, or the callback that the screen supplies."""
    if response.is_branch:
        return response
    touched = query.touched
    has_marks = any(w.key or w.position is not None for w in touched.lineage())
    for body, context in _reached(query, response) if has_marks else ():
        for branch in branches_in(body):
            if _selects(query, branch, context):
                return as_response(branch, context).tied_at(*response.sites)
    return _forwarded(query, response)


def _reached(query: Query, response: Response) -> Iterator[tuple[Site, Context]]:
    """The listener, then the methods to which it hands on what it was given."""
    pending = [(response.body, response.context, 0)]
    for body, context, depth in pending:
        yield body, context
        if depth == MAX_EXPANSIONS or len(pending) > 30:
            continue
        for call in body.walk():
            if isinstance(call.node, Call) and call.args and not call.node.constructs:
                callees = _screens_own(query, query.code.callees(call, context.this))
                pending += [(method, context.enter(call), depth + 1) for method in callees[:1]]


def _screens_own(query: Query, methods: list[Site]) -> list[Site]:
    if len(methods) < 2:
        return methods
    return [method for method in methods if method.file in query.scope.screen_files]


def _selects(query: Query, branch: Branch, context: Context) -> bool:
    marked = next(w for w in query.touched.lineage() if w.key or w.position is not None)
    label, code = branch.label, query.code
    if marked.key and label.name == marked.key:
        return True
    for value in code.given_values(label, context):
        if marked.key and marked.key in (value.text, value.site.name):
            return True
        if isinstance(value.node, Res) and value.node.type == "string":
            return value.node.name == marked.attributes.get("key_string")
        if isinstance(value.node, Literal) and type(value.node.value) is int:
            number = marked.key if marked.key and marked.key.isdecimal() else marked.position
            subject = branch.subject
            return (
                str(value.node.value) == str(number)
                and bool(_POSITION.fullmatch(subject.name))
                and (comes_from_caller(code, subject) or "osition" in subject.name)
            )
    return False


def _forwarded(query: Query, response: Response, depth: int = 0) -> Response:
    """Where shared code does nothing but call back, the callback that this widget gave it."""
    code, context = query.code, response.context
    calls = [site for site in response.body.walk() if _is_work(site)]
    if len(calls) != 1 or depth == MAX_EXPANSIONS:
        return response
    call = calls[0]
    if len([f for f in code.invoked(call) if not _is_preview(f.site)]) > 1:
        given = (f for f in code.invoked(call, context) if isinstance(f.node, Lambda))
        options = [Response(f.site, f.context) for f in given]
    elif call.name == response.body.name and not code.targets(call):
        options = responses(code, call.receiver, context, lambda name: name == call.name)
        options = [option for option in options if option.body is not response.body]
    else:
        methods = code.callees(call)
        options = [Response(method, context.enter(call)) for method in methods]
        options = (
            options if len(methods) > 1 and not query.scope.is_screens_own(response.body) else []
        )
    if len(options) > 1:
        options = [option for option in options if query.scope.is_screens_own(option.body)]
    if len(options) > 1:
        options = [option for option in options if _made_here(option, response)]
    if len(options) != 1:
        return response
    return _forwarded(query, options[0].tied_at(*response.sites), depth + 1)


def _is_work(site: Site) -> bool:
    """Whether it is the last call of a statement, other than closing a dialog."""
    if not isinstance(site.node, Call) or site.passed_to or site.name in _CLOSING:
        return False
    return site.parent is None or site.parent.receiver is not site


def _is_preview(site: Site) -> bool:
    marks = site.method.parts("annotations") if site.method else []
    return any("Preview" in mark.name for mark in marks)


def _made_here(callback: Response, response: Response) -> bool:
    """Whether it is a method of an anonymous class that the listener's context constructs."""
    return callback.body.cls.parent in response.context.calls


def is_dispatcher(response: Response) -> bool:
    """Whether a whole listener is left that chooses by id, so that its effects are others'."""
    if response.is_branch:
        return False
    labels = (branch.label.node for branch in branches_in(response.body))
    return any(isinstance(label, Res) and label.type == "id" for label in labels)
