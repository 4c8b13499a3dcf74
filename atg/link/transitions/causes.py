"""All that may make a piece of code run, found by climbing through every caller in the app.

A transition counts as automatic as soon as its own file does not show a gesture. That is cheap,
and errs on the side of caution. This search is dear, and settles it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from atg.link.code import Code, Site
from atg.link.effects import vocabulary as words
from atg.link.effects.branches import Branches
from atg.link.transitions.occasions import (
    is_callback,
    is_in_listener,
    member_of,
    names_around,
    takes_view,
)
from atg.link.transitions.requests import NEW_INTENT, needs_request
from atg.model import Place
from atg.source.facts import CONSTRUCTOR, Call, If, Lambda, Method, MethodRef, Res

MAX_SITES = 80

# The framework also calls these when code makes the choice, or a screen first shows.
_WITHOUT_TOUCH = re.compile(r"(?i).*((item|tab|page)selected|checkedchange).*")
_MENU_CHOICE = re.compile(r"(?i).*(options|context|menu)itemselected")

# A library may choose by itself anything but the parts of its own views.
_LIBRARY_CHOICE = re.compile(r"on(?!\w*(Item|Tab|Page|Menu|Option|Date|Time|Colou?r))\w+Selected")


class Causes(Struct, frozen=True):
    """What code waits for, if it never runs by itself."""

    listeners: tuple[Site, ...] = ()  # where a gesture starts the calls that lead to it
    scopes: tuple[Site, ...] = ()  # the methods, lambdas and branches that those calls go through
    is_requested: bool = False  # an intent that asks for more than a plain launch does

    def include(self, handler: Place) -> bool:
        return any(_spans(scope, handler) for scope in self.scopes)


def causes_of(code: Code, start: Site) -> Causes | None:
    """None where it may run by itself, or the search cannot tell."""
    pending, listeners, scopes = [start], [], []
    is_requested = False
    for site in pending:
        member, names = member_of(site), names_around(site)
        if member is None or len(pending) > MAX_SITES:
            return None
        scopes += list(filter(_is_scope, site.lineage()))[:1]
        inner = [name for name in names if name != member.name]
        if any(map(_is_gesture, inner)):
            listeners.append(site)
        elif NEW_INTENT in names or needs_request(code, site):
            is_requested = True
        elif site.method and site.method is not member and (calls := _answered(code, site.method)):
            pending += [call for call in calls if call not in pending]
        elif is_callback(member) or not _is_other_variant(code, member.owner):
            callers = _callers(code, member)
            is_entry = not callers or _is_called_by_library(code, member)
            is_listener = takes_view(site) or (is_callback(member) and _is_gesture(member.name))
            if is_entry and not is_listener:
                return None
            listeners += [site] if is_entry else []
            pending += [it for it in Branches(code).leading_to(site, callers) if it not in pending]
    return Causes(tuple(listeners), tuple(dict.fromkeys(scopes)), is_requested)


def is_run_at_start(code: Code, path: Sequence[Site]) -> bool:
    """Whether calls lead to this path from a lifecycle method, through no listener.

    A method may be named or shaped like a listener, and be called directly all the same.
    """
    pending = [] if any(map(is_in_listener, path[1:])) else list(path[:1])
    for site in pending:
        member = member_of(site)
        if member is None or member.is_field or _is_registered(site) or len(pending) > MAX_SITES:
            continue
        if needs_request(code, site):
            continue
        if member.name in words.LIFECYCLE:
            return True
        calls = (it for it in code.callers(member) if isinstance(it.node, Call))
        pending += [it for it in Branches(code).leading_to(site, calls) if it not in pending]
    return False


def is_chosen_by_library(code: Code, path: Sequence[Site]) -> bool:
    """Whether it starts in a callback such as `onAccountSelected`, which may need no tap."""
    methods = (it for site in path[:1] for it in site.lineage() if it.method is it)
    choices = [it for it in methods if _LIBRARY_CHOICE.fullmatch(it.name)]
    return any(_is_called_by_library(code, it) for it in choices)


def _is_registered(site: Site) -> bool:
    """Whether it is in a listener that its method only makes."""
    member = member_of(site)
    inner = (name for name in names_around(site) if member is None or name != member.name)
    return any(map(words.GESTURE.fullmatch, inner))


def _is_scope(site: Site) -> bool:
    """Of a listener for several widgets, each one's branch is a scope of its own."""
    labels = site.parts("labels")
    is_branch = bool(labels) and all(isinstance(it.node, Res) for it in labels)
    return is_branch or _is_for_id(site) or isinstance(site.node, (Method, Lambda, MethodRef))


def _is_for_id(body: Site) -> bool:
    """Whether it is what follows `if (id == R.id.x)`."""
    fork = body.parent
    if fork is None or not isinstance(fork.node, If) or body is not fork.part("then"):
        return False
    test = fork.children[0]
    sides = test.children if getattr(test.node, "op", "") == "==" else []
    return any(isinstance(it.node, Res) and it.node.type == "id" for it in sides)


def _is_gesture(name: str) -> bool:
    is_doubtful = _WITHOUT_TOUCH.fullmatch(name) and not _MENU_CHOICE.fullmatch(name)
    return bool(words.GESTURE.fullmatch(name)) and not is_doubtful


def _callers(code: Code, member: Site) -> list[Site]:
    """With the calls of its name whose receiver is not known, since any of them may be one."""
    if member.is_field or member.name == CONSTRUCTOR:
        return []
    named = code.sites(member.name, code.files_calling(member))
    calls = (it for it in named if isinstance(it.node, (Call, MethodRef)))
    unknown = (it for it in calls if not code.targets(it))
    vague = (it for it in unknown if it.receiver and not code.type_of(it.receiver))
    return [*code.callers(member), *vague]


def _answered(code: Code, method: Site) -> list[Site]:
    """The calls of an anonymous class's method, if it is one that the app itself declares."""
    is_own = len(code.methods(method.cls, method.name)) > 1
    return _callers(code, method) if is_own and not _is_called_by_library(code, method) else []


def _is_other_variant(code: Code, cls: Site) -> bool:
    """Whether it is a second class of its name, whose callers all count as the first one's."""
    return cls.parent is not None and code.class_named(cls.qualified) not in (cls, None)


def _is_called_by_library(code: Code, member: Site) -> bool:
    """Whether the first declaration of a method in the app itself overrides one."""
    return is_callback((code.methods(member.cls, member.name) or [member])[-1])


def _spans(scope: Site, place: Place) -> bool:
    if scope.file != place.file:
        return False
    if scope.parent and _is_for_id(scope):
        return scope.parent.node.line <= place.line <= getattr(scope.node, "end", scope.node.line)
    body = scope if isinstance(scope.node, Method) else scope.part("body")
    return scope.node.line <= place.line <= getattr(body and body.node, "end", scope.node.line)
