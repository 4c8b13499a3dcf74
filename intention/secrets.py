"""Keeps what a suite types as a secret out of everything that is said about it."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from msgspec.structs import replace

from atg.model import HOLE, Role, Widget
from atg.words import split_words
from intention.model import Action, Call, Locator, Operation, Script, Step, stand_in
from intention.scripts import naming

_SECRET_WORDS = frozenset(
    {"password", "passcode", "passphrase", "passwd", "pwd", "secret", "token", "pin", "cvv", "cvc"}
)
SPECIAL_KEYS = re.compile("[\ue000-\ue05d\n\t]|\\\\n$")  # Enter and its kin, sent with a text
_QUOTED = re.compile(r"'[^'/]*'|\"[^\"/]*\"")
_SHORTEST_UNMISTAKABLE = 6
_LABEL_WORDS = 4  # a longer text may only mention a secret


def takes_secret(field: Widget) -> bool:
    names = (field.id, field.hint, field.description, *_further_names(field))
    return field.is_password or any(naming.is_secret(name) for name in names if name)


def _further_names(field: Widget) -> Iterator[str | None]:
    """Its class, its setting's key and title, and the label that is for it."""
    yield (field.declared or "").rpartition(".")[2]
    if field.role is Role.FIELD:
        yield from (field.key, *map(field.attributes.get, ("title", "autofillHints")))
        own = (it for it in field.root.walk() if _is_label_for(it, field))
        is_named = field.hint or naming.is_public(field.id or "")  # then a heading is no label
        labels = (it.text or "" for it in (*own, None if is_named else field.text_before) if it)
        yield from (it for it in labels if len(it.split()) <= _LABEL_WORDS)


def _is_label_for(label: Widget, field: Widget) -> bool:
    return label.attributes.get("labelFor", "").endswith(f"/{field.id}")


def _may_tab_to_secret(step: Step, field: Widget | None) -> bool:
    """Whether it moves the focus on from a field, on a screen with one for a secret."""
    operation = step.operation
    is_key = operation.action is Action.KEY and operation.content == "tab"
    is_typed = operation.action is Action.TYPE and "\t" in (operation.content or "").rstrip()
    widgets = field.root.walk() if field and (is_key or is_typed) else ()
    return any(it.role is Role.FIELD and takes_secret(it) for it in widgets)


def _is_titled_secret(operation: Operation, typed_under: Counter[int]) -> bool:
    """As in the steps `Enter the password` and `I log in as "bob" with password "x"`."""
    call = next((it for it in reversed(operation.calls) if it.title), None)
    if call is None or not call.title or "@" in (operation.content or ""):
        return False
    if typed_under[id(call)] == 1:
        is_public = naming.is_public(operation.content_name or "")
        return naming.is_secret(_QUOTED.sub("", call.title)) and not is_public
    before, found, _ = call.title.partition(operation.content or HOLE)
    return bool(found) and naming.is_secret(" ".join(split_words(before)[-1:]))


def _typing_secrets(steps: Sequence[Step]) -> Iterator[Step]:
    typing = [step.operation for step in steps if step.operation.action is Action.TYPE]
    typed_under = Counter(id(call) for operation in typing for call in operation.calls)
    in_secret_field = False  # keys that are sent to no element go where the focus is
    field = None
    for step in steps:
        operation = step.operation
        if operation.locator and operation.action in (Action.TAP, Action.CLEAR, Action.TYPE):
            names = (operation.locator.name or "", operation.locator.selector.rpartition(":id/")[2])
            field = step.widget
            is_marked = step.is_masked or bool(field and takes_secret(field))
            in_secret_field = is_marked or any(map(naming.is_secret, names))
        in_secret_field = in_secret_field or _may_tab_to_secret(step, field)
        if operation.action is Action.TYPE and (
            operation.is_secret or in_secret_field or _is_titled_secret(operation, typed_under)
        ):
            yield step


def _is_unmistakable(value: str) -> bool:
    """Unlike a word or a short number, it is not part of another text by chance."""
    is_wording = re.fullmatch(r"[^\W\d_]+(?:[ _-][^\W\d_]+)*", value) is not None
    return len(value) >= _SHORTEST_UNMISTAKABLE and not is_wording


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or r"(?!)")


class Secrets:
    """The secrets of a whole suite, since one test may show in the clear what another hides."""

    def __init__(self, tests: Iterable[tuple[Script, list[Step], list[Step]]]) -> None:
        self.steps = {it for _, setup, steps in tests for it in _typing_secrets([*setup, *steps])}
        typed = (SPECIAL_KEYS.sub(HOLE, step.operation.content or "") for step in self.steps)
        self.values = {part.strip() for text in typed for part in text.split(HOLE)} - {""}
        ordered = sorted(self.values, key=lambda value: (-len(value), value))
        anywhere = [f"(?i:{re.escape(it)})" for it in ordered if _is_unmistakable(it)]
        # A password that is the word "password" is hidden as a value, but not out of prose.
        alone = [rf"(?<!\w){re.escape(it)}(?!\w)" for it in ordered if it not in _SECRET_WORDS]
        quoted = [rf"(?<=['\"]){re.escape(it)}(?=['\"])" for it in ordered]
        self._unmistakable = _any_of(anywhere)
        self._pattern = _any_of([*anywhere, *alone, *quoted])
        self._calls = cache(lambda calls: tuple(map(self._call, calls)))

    def conceal(self, text: str) -> str:
        return HOLE if text in self.values else self._pattern.sub(HOLE, text)

    def _maybe(self, text: str | None) -> str | None:
        return text and self.conceal(text)

    def _in_name(self, text: str) -> str:
        """For texts made of the app's and the suite's own words, which a secret may share."""
        return self._unmistakable.sub(HOLE, text)

    def _locator(self, locator: Locator | None) -> Locator | None:
        if locator is None or not self.values:
            return locator
        selector = locator.selector
        if locator.by != "id":
            selector = _QUOTED.sub(lambda it: self.conceal(it[0]), self._in_name(selector))
            selector = HOLE if selector in self.values - _SECRET_WORDS else selector
        text, within = self._maybe(locator.text), self._locator(locator.within)
        others = tuple(filter(None, map(self._locator, locator.others)))
        is_same = selector == locator.selector and text == locator.text and within is locator.within
        if is_same and not others:
            return locator
        return dataclasses.replace(
            locator, selector=selector, text=text, within=within, others=others
        )

    def _call(self, call: Call) -> Call:
        name, title = self._in_name(call.name).replace(HOLE, "_"), self._maybe(call.title)
        return Call(name, call.owner, title)

    def _operation(self, step: Step) -> Operation:
        operation = step.operation
        expected = operation.expectation
        if not self.values and operation.action not in (Action.TYPE, Action.CHECK):
            return operation
        if expected is not None:
            is_hidden = expected.subject == "text" and step.is_on_password
            value = expected.value if expected.subject == "count" else self._maybe(expected.value)
            expected = replace(expected, value=None if is_hidden else value)
        content = operation.content
        is_secret = step in self.steps
        if operation.action is Action.TYPE and content:
            is_secret = is_secret or self.conceal(content) != content
        return replace(
            operation,
            content=None if is_secret and content != "" else content and self._in_name(content),
            is_secret=is_secret and content != "",
            expectation=expected,
            locator=self._locator(operation.locator),
            calls=self._calls(operation.calls),
        )

    def hide(self, script: Script, setup: list[Step], steps: list[Step]) -> Script:
        """Take the secrets out of the steps, and give the script without them."""
        for step in (*setup, *steps):
            step.operation = self._operation(step)
            is_ours = step.widget is not None and not step.is_data
            step.text = step.text and (self._in_name if is_ours else self.conceal)(step.text)
        name, title, group = script.name, self._maybe(script.title), script.group
        is_scenario = script.file.endswith(".feature")
        if (hidden := self._in_name(name)) != name:
            name = stand_in(script.line if is_scenario else script.first_line)
            title = title or hidden.replace(HOLE, "secret")
        return replace(
            script,
            name=name,
            title=title,
            group=self._in_name(group) if group and is_scenario else group,
            capabilities={key: self._in_name(it) for key, it in script.capabilities.items()},
            setup=tuple(step.operation for step in setup),
            operations=tuple(step.operation for step in steps),
        )
