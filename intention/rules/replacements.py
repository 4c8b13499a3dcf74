"""What a stale id or text has probably become."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from atg.link.screens.draft import labels_of
from atg.model import HOLE, Widget
from atg.words import split_words
from intention.walk.finder import asked_ids

from .review import Lookup

CLOSE = 0.8  # so alike that one is very probably the other, renamed
PLAUSIBLE = 0.55  # enough for a suggestion, among the few widgets of one screen
MARGIN = 0.03  # by which the likeliest must lead, to be suggested
LONGEST_AFFIX = 3


class Replacement(Struct, frozen=True):
    value: str
    widget: Widget | None
    likeness: float
    is_doubtful: bool = False  # a sign that the name has changed, but not fit to suggest


@lru_cache(maxsize=4096)
def likeness(old: str, new: str) -> float:
    """From 0 to 1, by letters, by words, and by what was only added at one end.

    It is not exact below PLAUSIBLE.
    """
    first, second = split_words(old), split_words(new)
    by_words = 2 * len({*first} & {*second}) / (len({*first}) + len({*second}) or 1)
    short, long = sorted((old.casefold(), new.casefold()), key=len)
    is_extended = long.startswith(short) and len(long) - len(short) <= min(
        len(short), LONGEST_AFFIX
    )
    may_match = 2 * len(short) >= PLAUSIBLE * len(short + long)
    letters = SequenceMatcher(None, short, long) if may_match else None
    by_letters = letters.ratio() if letters and letters.quick_ratio() >= PLAUSIBLE else 0
    return max(by_words, by_letters, CLOSE * is_extended)


def id_likeness(old: str, new: str) -> float:
    lost, gained = _exchanged(old, new)
    is_shortened = _abbreviates(*sorted((lost, gained), key=len))
    is_related = not {*split_words(old)}.isdisjoint(split_words(new))
    return max(likeness(old, new), CLOSE * (is_shortened and is_related))


def _is_another_name(old: str, new: str) -> bool:
    """Ids of one screen share many words, so the words that they do not share must be alike."""
    short, long = sorted(_exchanged(old, new), key=len)
    return bool(short) and likeness(short, long) < PLAUSIBLE and not _abbreviates(short, long)


def _exchanged(old: str, new: str) -> tuple[str, str]:
    """The words that only the old has, and those that only the new has."""
    first, second = split_words(old), split_words(new)
    lost = "".join(word for word in first if word not in second)
    return lost, "".join(word for word in second if word not in first)


def _abbreviates(short: str, long: str) -> bool:
    """As "bt" and "btn" do "button"."""
    letters = iter(long)
    return len(short) > 1 and short[0] == long[0] and all(it in letters for it in short)


def is_rewording(asked: str, own: str) -> bool:
    """A text with further words, or with numbers, may be the app's own with data added."""
    has_more = {*split_words(asked)} > {*split_words(own)}
    is_alike = SequenceMatcher(None, asked.casefold(), own.casefold()).ratio() >= CLOSE
    return is_alike and not has_more and not has_number(asked + own)


def has_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def widgets_in_sight(lookup: Lookup) -> Iterator[Widget]:
    screens = lookup.version.app.screens
    return (widget for screen in lookup.outlook.screens for widget in screens.tree(screen).walk())


def heir_of(lookup: Lookup) -> Widget | None:
    """The widget in sight that has the id, key or words of the one that the step found before."""
    old = lookup.before.step.widget if lookup.before else None
    if old is None or old.place is None:
        return None
    peers = [it for it in widgets_in_sight(lookup) if it.role is old.role and it.place]
    by_name = [it for it in peers if (it.id, it.key) == (old.id, old.key) != (None, None)]
    by_words = [it for it in peers if _known(old) and _known(it) == _known(old)]
    return next((found[0] for found in (by_name, by_words) if len(found) == 1), None)


def has_unread_heir(lookup: Lookup) -> bool:
    """Whether the step's widget is still there, with a label that is not known any more."""
    heir = heir_of(lookup)
    return heir is not None and not _known(heir) and HOLE in "".join(labels_of(heir))


def new_id(lookup: Lookup, name: str) -> Replacement | None:
    heir = heir_of(lookup)
    if heir and heir.id and heir.id != name:
        return Replacement(heir.id, heir, 1)
    inventory = lookup.version.inventory
    old = lookup.before.version.app.project.resources if lookup.before else None
    old = old if old and old.declares_id(name) else None  # a misspelt id has no heir
    # What the test also looks for must be another widget.
    locators = filter(None, (step.operation.locator for step in lookup.steps))
    taken = {it for locator in locators for it in asked_ids(locator)}

    def is_new(candidate: str) -> bool:
        return candidate not in taken and not (old and old.declares_id(candidate))

    near = (
        Replacement(it.id, it, id_likeness(name, it.id))
        for it in widgets_in_sight(lookup)
        if it.id and it.place and HOLE not in it.id and is_new(it.id) and it.id_package != "android"
    )
    names = filter(is_new, lookup.version.app.project.resources.names("id"))
    far = (
        Replacement(it, next(iter(inventory.declarations(it)), None), id_likeness(name, it))
        for it in get_close_matches(name, list(names), cutoff=PLAUSIBLE + 0.1)
    )
    found = [_best(near, PLAUSIBLE), _best(far, CLOSE)]
    best = next((it for it in found if it and it.likeness >= CLOSE), found[0])
    return replace(best, is_doubtful=True) if best and _is_another_name(name, best.value) else best


def new_text(lookup: Lookup, text: str) -> Replacement | None:
    heir = heir_of(lookup)
    if heir and _known(heir):
        return Replacement(_known(heir)[0], heir, 1)
    near = (
        Replacement(label, it, likeness(text, label))
        for it in widgets_in_sight(lookup)
        for label in _known(it)
        if it.place and label != text
    )
    return _best(near, PLAUSIBLE)


def _known(widget: Widget) -> list[str]:
    return [label for label in labels_of(widget) if HOLE not in label]


def _best(candidates: Iterable[Replacement], least: float) -> Replacement | None:
    ranked = sorted((it for it in candidates if it.likeness >= least), key=lambda it: -it.likeness)
    for best in ranked[:1]:
        rivals = (it for it in ranked if it.value != best.value)
        return replace(best, is_doubtful=any(best.likeness - it.likeness < MARGIN for it in rivals))
    return None
