"""Takes typed secrets out of page sources."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Mapping
from xml.sax.saxutils import escape

from atg.model import HOLE, Widget
from intention.scripts.naming import is_secret
from intention.secrets import SPECIAL_KEYS

MASK = "•••"

_TAG = re.compile(r"""<[^\s<>/?!]+(?:\s+[\w:-]+="[^"]*")+\s*/?>""")
_ATTRIBUTE = re.compile(r'(\s+)([\w:-]+)="([^"]*)"')
_WORDED = ("text", "content-desc", "hint", "error", "tooltip-text", "pane-title", "extras")
_CURSOR = ("selection-start", "selection-end")  # they give away the length
_SHORT = 4  # a shorter secret is hidden only where it stands alone
_ESCAPES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}


class Masker:
    """Knows every secret that this process has typed, since a later test may show one."""

    def __init__(self) -> None:
        self.conceal: Callable[[str], str] = str  # for those that the suite's source states
        self._secrets: set[str] = set()
        self._fields: set[tuple[str | None, ...]] = set()
        self._pattern = re.compile("(?!)")

    def learn(self, typed: str, field: Widget | None, activity: str | None) -> None:
        if field:
            self._fields.add(_identity(field.attributes, activity))
        self._secrets |= {part.strip() for part in SPECIAL_KEYS.split(typed)} - {""}
        telling = sorted((it for it in self._secrets if len(it) > 1), key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_pattern, telling)) or "(?!)")

    def hidden(self, text: str) -> str:
        """With HOLE for each secret."""
        return self._pattern.sub(HOLE, text)

    def masked(self, source: str, activity: str | None) -> str:
        """The same text, unless the screen shows a secret."""
        is_spread = self._is_spread(source)
        return _TAG.sub(lambda tag: self._masked_tag(tag[0], activity, is_spread), source)

    def may_be_filled(self, tree: Widget, activity: str | None) -> bool:
        """Older devices report a password field as empty whatever it holds."""
        fields = (it.attributes for it in tree.walk() if self._is_field(it.attributes, activity))
        return not all(map(_shows_hint, fields))

    def _is_field(self, given: Mapping[str, str], activity: str | None) -> bool:
        return given.get("password") == "true" or _identity(given, activity) in self._fields

    def _is_spread(self, source: str) -> bool:
        """Whether a code is shown one character a box."""
        characters = "".join(re.findall(r'\stext="([^"])"', source))
        return any(len(secret) > 1 and secret in characters for secret in self._secrets)

    def _masked_tag(self, tag: str, activity: str | None, is_spread: bool) -> str:
        given = {name: html.unescape(value) for _, name, value in _ATTRIBUTE.findall(tag)}
        text = given.get("text", "")
        # An app may reformat what is typed, so such a field is masked whatever it shows.
        is_filled = text and self._is_field(given, activity) and not _shows_hint(given)
        changed = {}
        for name in (it for it in _WORDED if it in given):
            if (hidden := self.conceal(self.hidden(given[name]))) != given[name]:
                changed[name] = hidden.replace(HOLE, MASK)
        if is_filled or (is_spread and len(text) == 1):
            changed["text"] = MASK

        def rewritten(found: re.Match[str]) -> str:
            space, name, _ = found.groups()
            if name in changed:
                return f'{space}{name}="{escape(changed[name], _ESCAPES)}"'
            return "" if name in _CURSOR else found[0]

        return _ATTRIBUTE.sub(rewritten, tag) if changed else tag


def _shows_hint(given: Mapping[str, str]) -> bool:
    hint = given.get("hint")
    return given.get("showing-hint") == "true" or bool(hint and hint == given.get("text"))


def _identity(attributes: Mapping[str, str], activity: str | None) -> tuple[str | None, ...]:
    name = attributes.get("resource-id") or attributes.get("content-desc") or attributes.get("hint")
    return activity, attributes.get("class"), name or attributes.get("bounds")


def _pattern(secret: str) -> str:
    if len(secret) < _SHORT:
        return rf"(?<!\w){re.escape(secret)}(?!\w)"
    if (digits := re.sub("[ -]", "", secret)).isdigit():
        return "[ -]?".join(digits)  # a card number is shown in groups
    # Themes show text in capitals. A password that is "password" must leave its label alone.
    is_label = is_secret(secret) and secret.isalpha()
    return re.escape(secret) if is_label else f"(?i:{re.escape(secret)})"
