"""Users' regular expressions, run under a time limit."""

from __future__ import annotations

import re
from functools import cache
from math import prod
from typing import Any

from atg.model import HOLE
from intention.locators.query import InvalidLocator

SECONDS_LIMIT = 0.5
MAX_REPEATS = 100_000  # the compiler writes out each repeat of a group


@cache
def compiled(pattern: str) -> Any:
    import regex

    # Java quotes with \Q and \E, which Pattern.quote() writes.
    plain = re.sub(r"\\Q(.*?)(?:\\E|$)", lambda quoted: re.escape(quoted[1]), pattern)
    plain = re.sub(r"\\[pP]\{java\w+\}", r"\\p{Any}", plain)  # classes that only Java has
    counts = re.findall(r"\{(\d{1,12})", plain)
    if re.search(r"\)\{\d", plain) and prod(int(it) or 1 for it in counts) > MAX_REPEATS:
        raise InvalidLocator(f"its regular expression has more than {MAX_REPEATS:,} repeats")
    try:
        return regex.compile(plain.replace(HOLE, ".*"))
    except (regex.error, RecursionError) as error:
        raise InvalidLocator(f"bad regular expression: {error}") from None


def run(pattern: str, method: str, *arguments: str) -> Any:
    """Call the compiled pattern's search, sub or split."""
    try:
        return getattr(compiled(pattern), method)(*arguments, timeout=SECONDS_LIMIT)
    except TimeoutError:
        cause = f"its regular expression ran for more than {SECONDS_LIMIT} s on one text"
        raise InvalidLocator(cause) from None


def whole(pattern: str) -> str:
    """The pattern, made to match only a whole value."""
    compiled(pattern)
    return rf"\A(?:{pattern})\Z"


def literals(pattern: str) -> list[str]:
    """The plain texts in a simple pattern: "(?i)ok|.*:id/yes" gives "ok" and ":id/yes"."""
    body = re.sub(r"^\\A\(\?:(.*)\)\\Z$", r"\1", pattern, flags=re.DOTALL)
    body = re.sub(r"\(\?[a-z]+\)|\\[QE]", "", body)
    body = re.sub(r"^\^?\((?:\?\w*:)?([^()]*)\)\$?$", r"\1", body)
    options = (re.sub(r"\.[*+]\??|^\^|\$$", HOLE, option).strip(HOLE) for option in body.split("|"))
    plain = (option for option in options if re.fullmatch(r"(?:\\\W|[^\\()\[\]{}*+?])+", option))
    return [re.sub(r"\\(.)", r"\1", option) for option in plain]
