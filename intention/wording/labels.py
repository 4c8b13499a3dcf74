"""The words on a widget, without those that only a screen reader or a test needs."""

import re

from atg.model import HOLE, Widget

from . import lexicon
from .grammar import split, tidy, without

LABEL_WORDS = 8  # a longer text is a message, not a name

_NARRATED = re.compile(r"(displays|shows|indicates|contains|represents|this) ", re.IGNORECASE)
_IDENTIFIER = re.compile(r"\w*_\w*|[a-z]+[A-Z]\w*")
_FRAME = re.compile(
    r"^((double tap|tap|click|press)( here)? to |test-)| (menu item|button|icon|(input )?field)$",
    re.IGNORECASE,
)


def described(description: str | None) -> str | None:
    """What a content description names, if anything."""
    if not description or _NARRATED.match(description) or _IDENTIFIER.fullmatch(description):
        return None
    says_nothing = not without(split(description), lexicon.WIDGET_NOISE | {"image"})
    return None if says_nothing else _FRAME.sub("", description)


def own_label(widget: Widget) -> str | None:
    labels = (widget.text, described(widget.description), widget.hint, *widget.other_labels)
    return next(filter(None, (tidy(it) for it in labels if it and HOLE not in it)), None)
