"""One sentence for an activity or a trigger widget: ours, or an LLM's where one is named."""

from __future__ import annotations

from typing import TYPE_CHECKING

from atg.errors import Problem
from atg.llm import ServerError
from atg.model import Role, Widget
from atg.predict.mentions import simple_name
from atg.words import split_words

if TYPE_CHECKING:
    from atg.llm import Chat

LONGEST = 30
LABEL_WORDS = 4
LABELS_A_CLAUSE = 3
OUTLINE_LINES = 40
CLAUSES = {
    "lists": (Role.LIST, Role.PAGER),
    "asks for": (Role.FIELD, Role.DROPDOWN),
    "sets": (Role.PREFERENCE, Role.TOGGLE, Role.RADIO, Role.SLIDER),
    "offers": (Role.BUTTON, Role.MENU_ITEM, Role.TAB),
    "shows": (Role.TEXT, Role.WEB, Role.IMAGE),
}


class Summariser:
    """A failed server is noted in `problems` and the rest is made offline. With None, it raises."""

    def __init__(self, chat: Chat | None, problems: list[Problem] | None) -> None:
        self._chat = chat
        self._problems = problems

    def activity(self, name: str, title: str | None, widgets: list[Widget]) -> str:
        subject = f"the Android activity {simple_name(name)}, titled {title or 'nothing'}"
        return self._ask(subject, widgets) or _describe_activity(name, title, widgets)

    def widget(self, widget: Widget) -> str:
        return self._ask("this Android widget", [widget]) or _describe_widget(widget)

    def _ask(self, subject: str, widgets: list[Widget]) -> str | None:
        if self._chat is None:
            return None
        lines = [f"- {widget.role}: {label}" for widget in widgets if (label := _label(widget))]
        prompt = "\n".join([f"Say what {subject} is for.", *lines[:OUTLINE_LINES]])
        try:
            return self._chat.sentence(prompt, LONGEST)
        except ServerError as error:
            if self._problems is None:
                raise
            self._chat = None
            self._problems.append(Problem("summaries", f"{error}; the rest were made offline"))
            return None


def _describe_activity(name: str, title: str | None, widgets: list[Widget]) -> str:
    topic = [word for word in split_words(simple_name(name)) if word != "activity"]
    heading = " ".join(["The", *topic, "screen"])
    if title := " ".join(split_words(title or "")[:LABEL_WORDS]):
        heading += f' "{title}"'
    clauses = []
    for verb, roles in CLAUSES.items():
        found = dict.fromkeys(_label(widget) for widget in widgets if widget.role in roles)
        if labels := [label for label in found if label not in ("", title)]:
            clauses.append(f"{verb} {', '.join(labels[:LABELS_A_CLAUSE])}")
    words = f"{heading} {'; '.join(clauses)}".split()
    return " ".join(words[:LONGEST]).rstrip(",;")


def _describe_widget(widget: Widget) -> str:
    label = next(filter(None, map(_label, widget.walk())), None)
    return f"The {widget.role} for {label}" if label else f"An unlabelled {widget.role}"


def _label(widget: Widget) -> str:
    for text in (widget.text, widget.description, widget.hint, widget.id, widget.icon):
        if words := split_words(text or ""):
            return " ".join(words[:LABEL_WORDS])
    return ""
