"""The app's graph as text, JSON, DOT and Mermaid."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from atg.model import Origin, Place, Screen, ScreenKind, Transition, TransitionKind, Widget

from ..output import count, printable

_PACKAGE = re.compile(r"^(\w+\.)*[a-z_]\w*\.(?=\w)")
_DOT_SHAPES = {ScreenKind.ACTIVITY: "box", ScreenKind.DIALOG: "note", ScreenKind.MENU: "folder"}


@dataclass(frozen=True, slots=True)
class GraphReport:
    screens: Sequence[Screen]
    transitions: Sequence[Transition]
    activity_transitions: Sequence[Transition]
    runtime_names: Mapping[str, str]  # as Appium reports an activity, with "$" in a nested class

    def document(self) -> dict[str, Any]:
        names = self.runtime_names
        return {
            "screens": [
                {
                    "name": names.get(screen.name, screen.name),
                    "kind": screen.kind.value,
                    "place": _place(screen.place),
                }
                for screen in self.screens
            ],
            "transitions": [_edge(t, names) | _evidence(t) for t in self.transitions],
            "activity_transitions": [_edge(t, names) for t in self.activity_transitions],
        }

    def text(self) -> str:
        names = _short_names(self.screens)
        lines = []
        ordered = sorted(self.transitions, key=_reading_order)
        for source, leaving in groupby(ordered, key=lambda t: t.source):
            lines.append(f"{names[source]} ({source.kind})")
            lines.extend(_text_row(transition, names) for transition in leaving)
            lines.append("")
        lines.append(
            f"{count(len(self.screens), 'screen')}, {count(len(self.transitions), 'transition')}, "
            f"{len(self.activity_transitions)} between activities"
        )
        return "\n".join(map(printable, lines))

    def dot(self) -> str:
        lines = ["digraph app {", "  rankdir=LR;"]
        for screen, name in _short_names(self.screens).items():
            shape = _DOT_SHAPES.get(screen.kind, "ellipse")
            lines.append(f"  {_dot(screen.name)} [label={_dot(name)}, shape={shape}];")
        for arrow, label in self._arrows():
            ends = f"{_dot(arrow.source.name)} -> {_dot(arrow.target.name)}"
            style = "dashed" if arrow.kind is TransitionKind.RETURN else "solid"
            colour = "gray" if arrow.origin is Origin.PREDICTED else "black"
            lines.append(f"  {ends} [label={_dot(label)}, style={style}, color={colour}];")
        return "\n".join([*lines, "}"])

    def mermaid(self) -> str:
        nodes = {screen: f"s{number}" for number, screen in enumerate(self.screens)}
        lines = ["flowchart LR"]
        for screen, name in _short_names(self.screens).items():
            shape = "[{}]" if screen.kind is ScreenKind.ACTIVITY else "({})"
            lines.append(f"  {nodes[screen]}{shape.format(_mermaid(name))}")
        for arrow, label in self._arrows():
            is_solid = arrow.kind is TransitionKind.LAUNCH and arrow.origin is not Origin.PREDICTED
            link = ("-->" if is_solid else "-.->") + (f"|{_mermaid(label)}|" if label else "")
            lines.append(f"  {nodes[arrow.source]} {link} {nodes[arrow.target]}")
        return "\n".join(lines)

    def _arrows(self) -> list[tuple[Transition, str]]:
        """One arrow for the transitions that would be drawn alike."""
        arrows = {(t.source, t.target, t.kind, _caption(t)): t for t in self.transitions}
        return [(transition, label) for (*_, label), transition in arrows.items()]


def _reading_order(transition: Transition) -> tuple[object, ...]:
    """Activities first, and dialogs and menus last."""
    source = transition.source
    return list(ScreenKind).index(source.kind), source, transition.kind, transition.target


def _edge(transition: Transition, names: Mapping[str, str]) -> dict[str, Any]:
    return {
        "from": names.get(transition.source.name, transition.source.name),
        "to": names.get(transition.target.name, transition.target.name),
        "kind": transition.kind.value,
        "source": transition.origin.value,
        "probability": round(transition.probability, 3),
    }


def _evidence(transition: Transition) -> dict[str, Any]:
    widget = transition.trigger
    trigger = widget and {"id": widget.id, "label": _label(widget), "place": _place(widget.place)}
    return {
        "automatic": transition.is_automatic,
        "trigger": trigger,
        "place": _place(transition.place),
    }


def _place(place: Place | None) -> dict[str, Any] | None:
    return place.document() if place else None


def _label(widget: Widget) -> str | None:
    words = widget.text or widget.description or widget.attributes.get("title") or widget.hint
    return printable(" ".join(words.split())) if words else None


def _caption(transition: Transition) -> str:
    if transition.origin is Origin.PREDICTED:
        return f"predicted {transition.probability:.2f}"
    if widget := transition.trigger:
        return _label(widget) or widget.id or widget.key or ""
    return ""


def _text_row(transition: Transition, names: dict[Screen, str]) -> str:
    arrow = "back to" if transition.kind is TransitionKind.RETURN else "opens"
    row = [f"  {arrow} {names[transition.target]}"]
    if caption := _caption(transition):
        row.append(f"[{caption}]")
    if transition.origin is Origin.OBSERVED:
        row.append("observed")
    if place := transition.place:
        row.append(place.cited)
    return "  ".join(row)


def _short_names(screens: Sequence[Screen]) -> dict[Screen, str]:
    """Names without their package, unless two screens would then share one."""
    short = {screen: _PACKAGE.sub("", screen.name) for screen in screens}
    uses = Counter(short.values())
    return {screen: name if uses[name] == 1 else screen.name for screen, name in short.items()}


def _dot(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def _mermaid(text: str) -> str:
    escaped = re.sub(r"[^\w .,]", lambda found: f"#{ord(found[0])};", text)
    return f'"{escaped}"'
