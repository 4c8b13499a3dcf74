"""How well one widget answers one comparison.

A recorded widget answers yes or no. One that was read from source answers with a doubt: 0 for a
plain yes, more the more has to be assumed, and None for no.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from atg import holes
from atg.catalog.widgets import ALSO_CLASS, ANY_PACKAGE, ids_of
from atg.model import HOLE, Role, Widget
from intention.locators import patterns
from intention.locators.query import CLASS, DESCRIPTION, EXACT, ID, TEXT, Compare, Op

NEAR = 1  # another case, a filled-in template, a label set in code, some row of a list
SHIFTED = 3  # one level or class of the tree is not as the path says
MISNAMED = 6  # the right name with the wrong prefix or strategy
GUESS = 20  # nothing that the source shows supports the match, and nothing forbids it

_LABELS = (TEXT, DESCRIPTION, "hint")
_FULL_ID = re.compile(r"[a-zA-Z_][\w.]*:[^/]+/\S+")
_SYSTEM_PACKAGE = re.compile(r"android$|com\.(google\.)?android\.")
_STATES: dict[str, Callable[[Widget], bool]] = {
    "scrollable": lambda w: w.role in (Role.LIST, Role.PAGER, Role.WEB) or "Scroll" in w.cls,
    "checkable": lambda w: w.role in (Role.TOGGLE, Role.RADIO),
    "password": lambda w: w.role is Role.FIELD,
}


def is_system_package(package: str) -> bool:
    return bool(_SYSTEM_PACKAGE.match(package))


def tag_of(cls: str) -> str:
    """The element name that the server gives a class."""
    return re.sub(r"[^\w.-]", "_", re.sub(r"[$@#&.]+", ".", cls).strip(".")) or "android.view.View"


def least(doubts: Iterable[int | None]) -> int | None:
    known = [doubt for doubt in doubts if doubt is not None]
    return min(known) if known else None


def is_hidden(widget: Widget) -> bool:
    return widget.attributes.get("visibility") in ("gone", "invisible")


def satisfies(value: str, compare: Compare, *, any_case: bool = False) -> bool:
    wanted = compare.value
    if compare.op is Op.MATCHES:
        return bool(patterns.run(f"(?i){wanted}" if any_case else wanted, "search", value))
    if any_case or compare.ignores_case:
        value, wanted = value.casefold(), wanted.casefold()
    match compare.op:
        case Op.EXISTS:
            return True
        case Op.CONTAINS:
            return holes.contains(value, wanted)
        case Op.STARTS_WITH:
            return _overlaps(value, wanted, str.startswith, wanted + HOLE)
        case Op.ENDS_WITH:
            return _overlaps(value, wanted, str.endswith, HOLE + wanted)
    return holes.could_equal(value, wanted)


def _overlaps(value: str, wanted: str, plain: Callable[[str, str], bool], framed: str) -> bool:
    if HOLE not in value:
        return holes.could_equal(value, framed)
    return plain(value, wanted) or holes.could_equal(value, wanted)


class Recorded(Struct, frozen=True):
    """Judges widgets of a dump, whose `attributes` are those of the page source."""

    packages: Sequence[str]

    def doubt(self, widget: Widget, compare: Compare) -> int | None:
        value = widget.attributes.get(compare.attribute)
        if compare.op is Op.NAMES and not _FULL_ID.fullmatch(compare.value):
            packages = self.packages or [widget.attributes.get("package", "")]
            names = (f"{package}:id/{compare.value}" for package in packages)
            return 0 if value and any(holes.could_equal(value, name) for name in names) else None
        if value is None and compare.op not in (Op.EQUALS, Op.NAMES, Op.EXISTS):
            value = ""
        values = [value, tag_of(widget.cls)] if compare.attribute == CLASS else [value]
        return 0 if any(v is not None and satisfies(v, compare) for v in values) else None

    def knows(self, compare: Compare) -> bool:
        return True


class _Labels(Struct, frozen=True):
    """One attribute of a widget."""

    own: tuple[str, ...]  # as declared
    others: tuple[str, ...]  # what else it may come to hold
    folded: str | None  # all their words, unless one is a template
    unrelated: int | None  # the doubt of a text that fits none of them


class Static:
    """Judges widgets that were read from source. They must not change while it is in use."""

    def __init__(self, packages: Sequence[str]) -> None:
        self.packages = packages
        self._labels: dict[tuple[Widget, str], _Labels] = {}

    def doubt(self, widget: Widget, compare: Compare) -> int | None:
        if compare.attribute == ID:
            return self._id_doubt(widget, compare)
        if compare.attribute == CLASS:
            return _class_doubt(widget, compare)
        if compare.attribute in _LABELS:
            return self._label_doubt(widget, compare)
        if compare.attribute in _STATES and compare.value == "true":
            return 0 if _STATES[compare.attribute](widget) else GUESS
        return _index_doubt(widget, compare) if compare.attribute == "index" else 0

    def knows(self, compare: Compare) -> bool:
        """Whether source can tell this attribute, as it cannot tell `enabled` or `bounds`."""
        return compare.attribute in (ID, CLASS, *_LABELS)

    def _id_doubt(self, widget: Widget, compare: Compare) -> int | None:
        if compare.op not in EXACT:
            found = any(satisfies(name, compare) for name in self.full_ids(widget))
            return 0 if found else None
        package, _, name = compare.value.rpartition(":id/")
        fillings = [
            _filling_doubt(own, name) + NEAR * (own != widget.id)
            for own in (ids_of(widget) if widget.id is not None else ())
            if holes.could_equal(own, name)
        ]
        if not fillings:
            # Older drivers tried the description too.
            is_described = compare.value == widget.description and compare.op is Op.NAMES
            return MISNAMED if is_described else None
        prefixed = self._package_doubt(widget, package, is_completed=compare.op is Op.NAMES)
        return None if prefixed is None else min(fillings) + prefixed

    def _package_doubt(self, widget: Widget, package: str, is_completed: bool) -> int | None:
        is_either = ANY_PACKAGE in widget.attributes
        if widget.id_package == "":
            return MISNAMED if package else NEAR * is_completed
        if not package:
            return 0 if is_completed and (widget.id_package is None or is_either) else MISNAMED
        if package == widget.id_package or (package == "android" and is_either):
            return 0
        is_ours = any(holes.could_equal(own, package) for own in self.packages)
        if widget.id_package is not None and not is_either:
            return MISNAMED if is_ours else None
        if is_ours:
            return 0
        if is_system_package(package):
            return None
        is_variant = any(own.split(".")[:2] == package.split(".")[:2] for own in self.packages)
        return NEAR if is_variant or not self.packages else MISNAMED

    def full_ids(self, widget: Widget) -> Iterator[str]:
        packages = [widget.id_package] if widget.id_package is not None else [*self.packages]
        if ANY_PACKAGE in widget.attributes:
            packages += ["android", *self.packages]
        for name in ids_of(widget):
            yield from (f"{p}:id/{name}" if p else name for p in packages or ["app"])

    def _label_doubt(self, widget: Widget, compare: Compare) -> int | None:
        key = (widget, compare.attribute)
        labels = self._labels.get(key) or self._labels.setdefault(key, _labels(*key))
        if not labels.own and not labels.others:
            if compare.attribute == DESCRIPTION and compare.value and widget.text:
                return self._echo_doubt(widget, compare)
            return 0 if compare.op is Op.EQUALS and not compare.value else None
        if compare.op is Op.EXISTS:
            return 0
        is_plain = compare.op is not Op.MATCHES and HOLE not in compare.value
        if is_plain and labels.folded is not None and compare.value.casefold() not in labels.folded:
            return labels.unrelated
        if holes.is_blank(compare.value):
            return _unseen_doubt(widget) + NEAR * (HOLE not in "".join(labels.own))
        doubt = _texts_doubt(labels.own, labels.others, compare)
        is_supported = doubt is not None and doubt <= GUESS
        return doubt if is_supported else least((doubt, labels.unrelated))

    def _echo_doubt(self, widget: Widget, compare: Compare) -> int | None:
        """Code that fills in a text often describes the widget in the same words."""
        as_text = self._label_doubt(widget, replace(compare, attribute=TEXT))
        if as_text is None or as_text > GUESS:
            return None
        return GUESS + (SHIFTED if as_text == GUESS else as_text)


def _labels(widget: Widget, attribute: str) -> _Labels:
    if attribute == DESCRIPTION:
        may_be_set = widget.description is not None or widget.text is None
        own, others = [widget.description], widget.other_labels if may_be_set else ()
    elif attribute == TEXT:
        shows_hint = widget.role is Role.FIELD or widget.text is not None
        own = [widget.text, widget.hint if shows_hint else None]
        others = widget.other_labels if widget.text is not None or not widget.description else ()
    else:
        own, others = [widget.hint], widget.other_labels if widget.role is Role.FIELD else ()
    declared = tuple([text for text in own if text is not None])
    worded = [text for text in (*declared, *others) if not holes.is_blank(text)]
    folded = "\0".join(worded).casefold()
    if len(worded) < len(declared) + len(others):
        unrelated: int | None = _unseen_doubt(widget)
    else:
        # A row's text in a layout is often only a sample.
        unrelated = GUESS + MISNAMED if widget.role is Role.TEXT and widget.row else None
    return _Labels(declared, others, None if HOLE in folded else folded, unrelated)


@lru_cache(maxsize=16384)
def _texts_doubt(own: tuple[str, ...], others: tuple[str, ...], compare: Compare) -> int | None:
    doubts = [_text_doubt(text, compare, 0) for text in own]
    return least(doubts + [_text_doubt(text, compare, NEAR) for text in others])


def _text_doubt(text: str, compare: Compare, base: int) -> int | None:
    if holes.is_blank(text):
        return None
    is_plain = compare.op is not Op.MATCHES and HOLE not in text and HOLE not in compare.value
    if is_plain and compare.value.casefold() not in text.casefold():
        return None
    if satisfies(text, compare):
        is_partial = compare.ignores_case and text.casefold() != compare.value.casefold()
        return base + (_filling_doubt(text, compare.value) or NEAR * is_partial)
    return base + NEAR if satisfies(text.strip(), compare, any_case=True) else None


def _filling_doubt(own: str, asked: str) -> int:
    """A template says little about a name of which it supplies only a small part."""
    if HOLE not in own + asked:
        return 0
    if holes.is_blank(own) or holes.is_blank(asked):
        return GUESS
    return MISNAMED if HOLE in own and 2 * (len(own) - own.count(HOLE)) < len(asked) else NEAR


def _unseen_doubt(widget: Widget) -> int:
    """Text from the running app is likeliest to be a row's, then some label's."""
    if widget.row is not None:
        return GUESS
    return GUESS + (SHIFTED if widget.role is Role.TEXT else SHIFTED + NEAR)


def _class_doubt(widget: Widget, compare: Compare) -> int | None:
    also = widget.attributes.get(ALSO_CLASS, "")
    names = [widget.cls, *also.split("|")]
    if compare.op is Op.EQUALS and HOLE not in compare.value:
        wanted = compare.value.replace("$", ".")
        if wanted in names:
            return 0
        return NEAR if wanted == widget.declared else SHIFTED if also == "*" else None
    return 0 if any(satisfies(name, compare) for name in names if name) else None


def _index_doubt(widget: Widget, compare: Compare) -> int | None:
    if widget.repeats or widget.parent is None or not compare.value.isdecimal():
        return NEAR
    before = widget.parent.children[: widget.parent.children.index(widget)]
    if int(compare.value) == sum(not is_hidden(sibling) for sibling in before):
        return 0
    return MISNAMED
