"""Comparing strings of which some parts are only known at run time."""

import re

from atg.model import HOLE

_TWO_LETTERS = re.compile(r"[^\W_][\W_]*+[^\W_]")


def is_blank(template: str) -> bool:
    """Whether it has holes and so few words of its own that a match with it proves nothing."""
    return HOLE in template and not _TWO_LETTERS.search(template)


def could_equal(first: str, second: str) -> bool:
    """Whether some filling of the holes makes the two the same."""
    if HOLE not in first:
        first, second = second, first
    if HOLE not in first:
        return first == second
    head, *middle, tail = first.split(HOLE)
    if HOLE in second:
        other_head, *_, other_tail = second.split(HOLE)
        heads_agree = head.startswith(other_head) or other_head.startswith(head)
        return heads_agree and (tail.endswith(other_tail) or other_tail.endswith(tail))
    start, end = len(head), len(second) - len(tail)
    is_framed = start <= end and second.startswith(head) and second.endswith(tail)
    return is_framed and _holds_in_order(second[start:end], middle)


def contains(template: str, part: str) -> bool:
    """Whether the known words of `template` hold `part`, or it is `template` filled in."""
    if part in template or (HOLE in part and _holds_in_order(template, part.split(HOLE))):
        return True
    return HOLE in template and could_equal(template, part) and not is_blank(template)


def _holds_in_order(text: str, parts: list[str]) -> bool:
    offset = 0
    for part in parts:
        offset = text.find(part, offset)
        if offset < 0:
            return False
        offset += len(part)
    return True
