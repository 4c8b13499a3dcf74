"""The line of source that a finding points at, without whatever secret may be on it."""

import re
from collections.abc import Callable

from atg.model import HOLE, Place
from intention.model import Finding

from .result import Frame
from .sources import Source, Token

_CONTEXT = 60  # characters on each side of the part pointed at
_LONGEST = 200
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[\w$]*|<\w+>|\\u?")
_STRATEGIES = "id xpath accessibility class name android uiautomator css selector"


def frame_of(
    finding: Finding, place: Place, source: Source, conceal: Callable[[str], str]
) -> Frame:
    """Only the strings that the finding itself is about are shown, and no comment."""
    locator = finding.locator
    asked = _words(f"{locator.selector} {locator.text or ''}" if locator else finding.message)
    told = asked | _words(f"{finding.message} {_STRATEGIES}")
    start, end = source.span(place.line)
    tokens = [token for token in source.on(place.line) if token.kind != "comment"]
    if not tokens:
        return Frame(place, ("", "", ""), (1, 1))
    strings = [it for it in tokens if it.kind == "string" and set() < _words(it.text) <= told]
    kept = set(strings)
    hidden = [it for it in source.on(place.line) if it.kind != "code" and it not in kept]

    def shown(first: int, last: int) -> str:
        pieces, done = [], first
        for token in (it for it in hidden if it.start < last and _end(it) > first):
            pieces += [source.text[done : max(token.start, first)], _masked(token)]
            done = min(_end(token), last)
        return conceal("".join([*pieces, source.text[done:last]])).expandtabs(4)

    first, last = max(tokens[0].start, start), min(_end(tokens[-1]), end)
    best = max(strings, key=lambda it: len(_words(it.text) & asked), default=None)
    low, high = first, last
    if best and _words(best.text) & asked:
        low, high = max(best.start, first), min(_end(best), last)
    before, marked, after = shown(first, low), shown(low, high), shown(high, last)
    if len(before) > _CONTEXT + len("..."):
        before = HOLE + before[-_CONTEXT:]
    parts = (before, _cut(marked, _LONGEST), _cut(after, _CONTEXT))
    return Frame(place, parts, (low - start + 1, high - start + 1))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", _PLACEHOLDER.sub(" ", text)))


def _end(token: Token) -> int:
    return token.start + len(token.text)


def _masked(token: Token) -> str:
    if token.kind == "comment":
        return ""
    quote = token.text[0]
    return f"{quote}{HOLE}{quote}" if token.text.strip(quote) else token.text


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + HOLE
