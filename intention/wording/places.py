"""What to call a screen, and what it is about."""

from collections.abc import Callable

from atg.model import Screen, ScreenKind

from . import lexicon
from .grammar import Words, capitalised, is_thing, plain, quote, singular, without

DRAWER, MENU = "the navigation drawer", "the menu"
TITLE_WORDS = 4
_SELF_NAMING = frozenset({"list", "editor", "catalog", "menu", "picker"})

Titles = Callable[[Screen], str | None]


def screen_words(screen: Screen) -> Words:
    """The words of a screen's class, or of the class that builds it."""
    return plain(screen.short_owner, lexicon.SCREEN_NOISE)


def thing_in(words: Words) -> Words:
    """The thing that a class is about: "note" for EditNote and for NoteList."""
    kept = without(words, lexicon.SCREEN_PURPOSES | lexicon.VERBS | lexicon.SMALL_WORDS)
    if kept and kept[-1].endswith("ing"):
        kept = words[words.index(kept[-1]) :][:2]  # "reading list"
    if not is_thing(kept[-2:]) or kept[-1] in lexicon.SCREEN_PARTS:
        return ()
    return (*kept[:-1], singular(kept[-1]))[-2:]


def place_name(screen: Screen, title: str | None) -> str | None:
    if screen.kind in (ScreenKind.DRAWER, ScreenKind.MENU):
        return DRAWER if screen.kind is ScreenKind.DRAWER else MENU
    kind = "dialog" if screen.kind is ScreenKind.DIALOG else "screen"
    if title and "/" not in title and len(title.split()) <= TITLE_WORDS:
        return f"the {quote(title)} {kind}"
    words = () if screen.part else without(screen_words(screen), ("container", "pager"))
    if not words:
        return None
    if words[0] in lexicon.GOAL_VERBS - lexicon.NOUN_VERBS or set(words) & lexicon.SMALL_WORDS:
        return f"the {quote(capitalised(' '.join(words)))} {kind}"
    is_whole = words[-1] in _SELF_NAMING and kind == "screen"
    return " ".join(("the", *words[-3:], *(() if is_whole else (kind,))))
