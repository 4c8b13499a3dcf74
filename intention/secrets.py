"""Keeps what a suite types as a secret out of everything that is said about it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from atg.model import HOLE, Widget
from atg.words import split_words
from intention.model import Action, Locator, Operation, Script, Step

_SECRET_WORDS = frozenset(
    {"password", "passcode", "passphrase", "passwd", "pwd", "secret", "token", "pin", "cvv", "cvc"}
)


def _holds_secret(widget: Widget | None) -> bool:
    if widget is None:
        return False
    names = " ".join(filter(None, (widget.id, widget.hint, widget.description)))
    return widget.is_password or not _SECRET_WORDS.isdisjoint(split_words(names))


def _is_secret(step: Step) -> bool:
    operation = step.operation
    return operation.action is Action.TYPE and (operation.is_secret or _holds_secret(step.widget))


class Secrets:
    """The secrets of a whole suite, since one test may show in the clear what another hides."""

    def __init__(self, steps: Iterable[Step]) -> None:
        typed = (step.operation.content or "" for step in steps if _is_secret(step))
        self._values = {part for text in typed for part in text.split(HOLE) if part.strip()}
        # A password that is the word "password" is hidden as a value, but not out of prose.
        telling = sorted(self._values - _SECRET_WORDS, key=lambda value: (-len(value), value))
        patterns = [rf"(?<!\w){re.escape(value)}(?!\w)" for value in telling]
        patterns += [rf"(?<=['\"]){re.escape(value)}(?=['\"])" for value in sorted(self._values)]
        self._pattern = re.compile("|".join(patterns) or r"(?!)")

    def conceal(self, text: str) -> str:
        return HOLE if text in self._values else self._pattern.sub(HOLE, text)

    def _maybe(self, text: str | None) -> str | None:
        return text and self.conceal(text)

    def _locator(self, locator: Locator | None) -> Locator | None:
        if locator is None:
            return None
        selector = locator.selector
        if locator.by != "id":
            # Only a quoted value can be a secret; the rest of a path is the app's own words.
            selector = re.sub(r"'[^'/]*'|\"[^\"/]*\"", lambda it: self.conceal(it[0]), selector)
            selector = HOLE if selector in self._values - _SECRET_WORDS else selector
        within = self._locator(locator.within)
        return replace(locator, selector=selector, text=self._maybe(locator.text), within=within)

    def _operation(self, step: Step) -> Operation:
        operation = step.operation
        expected = operation.expectation
        if expected is not None:
            is_hidden = expected.subject == "text" and step.widget and step.widget.is_password
            value = expected.value if expected.subject == "count" else self._maybe(expected.value)
            expected = replace(expected, value=None if is_hidden else value)
        content = operation.content
        is_secret = _is_secret(step)
        if operation.action is Action.TYPE and content:
            is_secret = is_secret or self.conceal(content) != content
        return replace(
            operation,
            content=None if is_secret and content != "" else content,
            is_secret=is_secret and content != "",
            expectation=expected,
            locator=self._locator(operation.locator),
            calls=tuple(replace(call, title=self._maybe(call.title)) for call in operation.calls),
        )

    def hide(self, script: Script, setup: list[Step], steps: list[Step]) -> Script:
        """Take the secrets out of the steps, and give the script without them."""
        for step in (*setup, *steps):
            step.operation = self._operation(step)
            if step.is_data or step.widget is None:
                step.text = self._maybe(step.text)
        return replace(
            script,
            title=self._maybe(script.title),
            setup=tuple(step.operation for step in setup),
            operations=tuple(step.operation for step in steps),
        )
