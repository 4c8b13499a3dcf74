"""On what occasion a piece of code runs: a gesture, Back or Up, or none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile

from atg.link.code import Code, Site
from atg.link.effects import vocabulary as words
from atg.link.effects.branches import Branches
from atg.link.effects.outcomes import verb
from atg.source.facts import CONSTRUCTOR, Assign, Call, Case, If, Lambda, Method, MethodRef, Res


def needs_gesture(code: Code, path: Sequence[Site]) -> bool:
    is_attached = isinstance(path[-1].node, Call | Assign) and words.ATTACHES.fullmatch(
        verb(path[-1])
    )
    is_listed = path[-1].name == "queryIntentActivities"
    if is_attached or is_listed:
        return True
    return not any(map(_awaits_closing, path)) and _always(code, path, _follows_gesture)


def _awaits_closing(site: Site) -> bool:
    """Whether it runs when a dialog goes, which may be long after the tap that opened it."""
    inner = takewhile(lambda name: not words.GESTURE.fullmatch(name), names_around(site))
    return any(map(words.HEARS_CLOSING.fullmatch, inner))


def goes_back(code: Code, path: Sequence[Site]) -> bool:
    """Whether these calls are how the app answers Back or Up."""
    return path[-1].name == "navigateUpTo" or _always(code, path, _answers_back, is_strict=True)


def _always(
    code: Code, path: Sequence[Site], holds: Callable[[Site], bool], is_strict: bool = False
) -> bool:
    """Whether something holds on a path, or on every way to its start within the same file.

    The strict answer is no where other files may call in.
    """
    if any(map(holds, path)):
        return True
    pending = [path[0]]
    for site in pending:
        if holds(site):
            continue
        member = member_of(site)
        named = code.sites(member.name, [member.file]) if member and not is_callback(member) else []
        calls = (call for call in named if isinstance(call.node, (Call, MethodRef)))
        callers = list(Branches(code).leading_to(site, calls))
        if member is None or not callers or (is_strict and _is_named_elsewhere(code, member)):
            return False
        pending += [call for call in callers if call not in pending]
    return True


def _is_named_elsewhere(code: Code, member: Site) -> bool:
    return "private" not in member.modifiers and len(code.files_naming(member.name)) > 1


def _follows_gesture(site: Site) -> bool:
    return is_in_listener(site) or takes_view(site)


def is_in_listener(site: Site) -> bool:
    return any(words.GESTURE.fullmatch(name) for name in names_around(site))


def _answers_back(site: Site) -> bool:
    for inner in site.lineage():
        fork = inner.parent
        if isinstance(inner.node, Case):
            tests = inner.parts("labels")
        elif fork and isinstance(fork.node, If) and inner is fork.part("then"):
            tests = fork.children[:1]
        else:
            continue
        if any(_is_back_key(part) for test in tests for part in test.walk()):
            return True
    return any(words.GOES_BACK.fullmatch(name) for name in names_around(site))


def _is_back_key(site: Site) -> bool:
    is_home = isinstance(site.node, Res) and (site.node.package, site.name) == ("android", "home")
    return is_home or site.name == "KEYCODE_BACK"


def names_around(site: Site) -> list[str]:
    """The names of the methods that hold a site, and of what its listeners are given to."""
    names = []
    for scope in site.lineage():
        if isinstance(scope.node, Method):
            names += [scope.name, *(annotation.name for annotation in scope.parts("annotations"))]
        elif isinstance(scope.node, (Lambda, MethodRef)) or (scope.kind and not scope.name):
            given = scope.parent if scope.kind and scope.parent else scope
            if call := given.passed_to:
                labels = dict(zip(call.args, getattr(call.node, "arg_names", ()), strict=False))
                label = labels.get(given) or ""
                is_action = call.name[:1].isupper() and words.COMPOSE_ACTION.fullmatch(label)
                names += [call.name, "onClick" if is_action else label]
            elif given.parent and isinstance(given.parent.node, Assign):
                names.append(verb(given.parent))
    return names


def takes_view(site: Site) -> bool:
    """Whether it is in a method of the shape that a layout names in `android:onClick`."""
    method = site.method
    if method is None or is_callback(method) or {"private", "protected"} & set(method.modifiers):
        return False
    return [getattr(p.node, "type", "") for p in method.parts("params")] in (["View"], ["View?"])


def member_of(site: Site) -> Site | None:
    """The method or field of a named class, or of the file, that holds a site."""
    for inner in site.lineage():
        holder = inner.parent
        if holder and holder.kind and (holder.name or holder.kind in ("file", "companion")):
            return None if inner.kind else inner
    return None


def is_callback(member: Site) -> bool:
    """Whether a member runs once its object exists, with no call that names it."""
    marks = (annotation.name for annotation in member.parts("annotations"))
    is_marked = any(mark.startswith(("On", "Override", "Subscribe")) for mark in marks)
    is_known = member.name in (CONSTRUCTOR, *words.LIFECYCLE)
    return is_marked or is_known or member.is_field or "override" in member.modifiers
