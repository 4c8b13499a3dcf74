"""The taps that show a Compose dialog or menu, by setting the flag that it is shown under."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.link.code import Code, Context, Site, Value
from atg.link.code.calls import is_written
from atg.link.screens.draft import Draft, keep_open
from atg.model import ScreenKind, Widget
from atg.source.facts import Call, If, Lambda, Name, Variable

MAX_BLOCKS = 8  # through which one listener hands a tap on

_SHOWS = re.compile(r"expanded|visible|open|is(Expanded|Visible|Open|Shown)|show\w*")


def add_openers(code: Code, draft: Draft, popup: Draft, call: Value) -> None:
    """Only where they are the one way in: every write that may raise the flag is a tap's."""
    guard = next((it for it in _guards(call) if _flag(code, it.site)), None)
    flag = _flag(code, guard.site) if guard else None
    if guard is None or flag is None:
        return
    uses = list(map(_as_value, code.references(flag)))
    is_state = "by" not in flag.modifiers
    if is_state and any(it.name != "value" and it is not guard.site for it in uses):
        return  # the state itself is handed to other code
    writes = [use.parent for use in uses if is_written(use) and use.parent]
    lowering = {it for it in writes if it.children[1].is_literal(False)}
    raising = {it for it in writes if it not in lowering}
    for item, listener in popup.listeners.items() if popup.screen.kind is ScreenKind.MENU else ():
        if lowering.isdisjoint(_statements(code, listener)):
            keep_open(item)
    popup.openers += _setters(code, draft, guard, raising)


def _setters(code: Code, draft: Draft, guard: Value, raising: set[Site]) -> list[Widget]:
    outer, blocks = guard.context.calls, {it.within(Lambda) for it in raising}
    givers = {block.passed_to for block in blocks if block}
    found = {
        widget: raising.intersection(_statements(code, listener))
        for part in draft.family()
        for widget, listener in part.listeners.items()
        if listener.context.calls[: len(outer)] == outer
        and (listener.site in blocks or not givers.isdisjoint(listener.context.calls))
    }
    is_complete = raising == {write for own in found.values() for write in own}
    return [widget for widget, own in found.items() if own and is_complete]


def _guards(overlay: Value) -> Iterator[Value]:
    """The expressions that may say whether it is shown, the innermost first."""
    calls = (*overlay.context.calls, overlay.site)
    for depth, call in reversed(list(enumerate(calls))):
        context = Context(calls[:depth])
        for name in getattr(call.node, "arg_names", ()):
            if name and _SHOWS.fullmatch(name) and (given := call.arg(None, name)):
                yield Value(given, context)
        for branch in call.lineage():
            fork = branch.parent
            if fork and isinstance(fork.node, If) and branch is fork.part("then"):
                yield Value(fork.children[0], context)
        if depth < len(calls) - 2:
            return


def _flag(code: Code, guard: Site) -> Site | None:
    """The local state that starts out false, if the expression is nothing else."""
    name = guard.receiver if guard.name == "value" else guard
    flag = code.declaration(name) if name and isinstance(name.node, Name) else None
    if flag is None or flag.is_field or not isinstance(flag.node, Variable):
        return None
    states = (it for it in flag.walk() if it.name == "mutableStateOf")
    return flag if any(it.args and it.args[0].is_literal(False) for it in states) else None


def _as_value(use: Site) -> Site:
    return use.parent if use.parent and use.parent.name == "value" else use


def _statements(code: Code, listener: Value) -> Iterator[Site]:
    """What a listener always runs, with the callbacks that it always calls."""
    blocks = list(code.values(listener.site, listener.context))
    for block in blocks:
        body = block.site.part("body") if isinstance(block.node, Lambda) else None
        for statement in body.children if body else ():
            yield statement
            if isinstance(statement.node, Call) and len(blocks) < MAX_BLOCKS:
                blocks += code.invoked(statement, block.context)
