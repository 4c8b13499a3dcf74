"""Sentences for taps and long presses."""

from collections.abc import Callable

from atg.model import HOLE, EffectKind, Role, ScreenKind
from intention.locators import clues

from . import lexicon
from .dialogs import flow_button
from .evidence import Evidence
from .fields import focusing, is_field
from .gestures import going_back, running_search
from .grammar import (
    capitalised,
    command_in,
    is_english,
    is_thing,
    noun_phrase,
    ordinal,
    quote,
    split,
    stems,
    without,
)
from .labels import LABEL_WORDS
from .places import DRAWER, MENU, screen_words
from .purposes import guessed_purpose, labelled_purpose, named_purpose
from .sentence import Sentence, Weight

_DROPDOWN_NOISE = ("spinner", "dropdown", "select", "picker")


def thing(evidence: Evidence) -> str | None:
    """The widget as the object of a sentence."""
    if evidence.label:
        return quote(evidence.label)
    words = evidence.id_words or evidence.locator_words or evidence.icon_words
    if evidence.neighbour_label and not words:
        return quote(evidence.neighbour_label)
    if not words:
        return None
    # A name that is no noun stands better as a label: "Disarm", not "the disarm".
    return noun_phrase(words[-4:]) if is_thing(words[-4:]) else quote(capitalised(" ".join(words)))


def _source(evidence: Evidence) -> str | None:
    return evidence.menu and f"from {evidence.menu}"


def _navigation(evidence: Evidence) -> Sentence | None:
    """The toolbar's own buttons, and whatever stands in for them."""
    shows, word = evidence.step.shows, " ".join(split(evidence.label))
    names = {*evidence.id_words, *split(evidence.label)}
    opens = shows.kind if shows and not evidence.step.goes_back else None
    if evidence.role is Role.DRAWER_BUTTON and evidence.step.goes_back:
        return going_back(evidence)
    if evidence.role is Role.DRAWER_BUTTON or opens is ScreenKind.DRAWER:
        return Sentence("open the navigation drawer", Weight.PREPARING)
    is_more = word in lexicon.OVERFLOWING or not names.isdisjoint({"overflow", "dot", "dots"})
    is_more = is_more or " ".join(evidence.icon_words) in lexicon.OVERFLOWING
    is_more = is_more and opens is not ScreenKind.ACTIVITY
    if evidence.role is Role.OVERFLOW or is_more or (opens is ScreenKind.MENU and evidence.row):
        owner = _row_name(evidence) if evidence.row else evidence.here
        whose = f"of {owner}" if owner and owner != MENU else None
        return Sentence("open the options menu", Weight.PREPARING, (whose,))
    if opens is ScreenKind.MENU and not evidence.row and not labelled_purpose(evidence):
        name = quote(evidence.label) if evidence.label else " ".join(evidence.id_words[-2:])
        return Sentence(f"open the {name or 'options'} menu", Weight.PREPARING)
    if evidence.role is Role.UP or (word or " ".join(evidence.id_words)) in lexicon.RETURNING:
        return going_back(evidence)
    return None


def _dropdown(evidence: Evidence) -> str:
    if evidence.neighbour_label:
        return f"the {quote(evidence.neighbour_label)} list"
    words = without(evidence.id_words or evidence.locator_words, _DROPDOWN_NOISE)[-2:]
    return " ".join(("the", *(words if words and is_english(words) else ("drop-down",)), "list"))


def _setting(evidence: Evidence) -> str | None:
    """An unlabelled switch, by what it switches."""
    given = (evidence.id_words, evidence.locator_words)
    names = (without(words, lexicon.TOGGLE_NOISE)[-2:] for words in given)
    words = next((it for it in names if it and it[0] not in lexicon.SMALL_WORDS), None)
    return noun_phrase((*words, "option")) if words and not evidence.label else None


def _tab(evidence: Evidence) -> str:
    if evidence.label:
        return f"the {quote(evidence.label)} tab"
    position = evidence.step.position
    if position is not None:
        return f"the {ordinal(position)} tab"
    return " ".join(("the", *without(evidence.locator_words or evidence.id_words, ("tab",)), "tab"))


def _control(evidence: Evidence) -> Sentence | None:
    """Widgets whose kind says what a tap does."""
    name = thing(evidence)
    if is_field(evidence):
        return focusing(evidence)
    widget = evidence.widget
    if widget and any(it.role is Role.DROPDOWN for it in widget.lineage()) and not evidence.menu:
        return Sentence(f"open {_dropdown(evidence)}", Weight.PREPARING)
    opened = evidence.opener.core if evidence.opener else ""
    if evidence.menu and opened.startswith("open the") and opened.endswith(" list"):
        choice = quote(evidence.label) if evidence.label else _row_name(evidence)
        return Sentence(f"choose {choice} from {opened.removeprefix('open ')}", Weight.CHOOSING)
    if name is None:
        return None
    if evidence.role is Role.TOGGLE:
        return Sentence(f"toggle {_setting(evidence) or name}", Weight.CHOOSING)
    if evidence.role is Role.RADIO:
        return Sentence(f"choose {name}", Weight.CHOOSING, (evidence.at,))
    if evidence.role is Role.TAB:
        return Sentence(f"switch to {_tab(evidence)}", Weight.MOVING)
    return None


def _row_name(evidence: Evidence) -> str:
    noun, label = evidence.row_kind, split(evidence.label)
    if evidence.menu:
        noun = "option" if not evidence.step.text else ""
    elif label[1:] and label[0] in ("add", "create") and not evidence.query:
        noun = ""  # a command that stands among the rows
    if evidence.step.text and evidence.label:
        return f"the {noun} {quote(evidence.label)}" if noun else quote(evidence.label)
    position = evidence.step.position
    return f"the {ordinal(position or 0)} {noun or 'item'}"


def _row(evidence: Evidence) -> Sentence | None:
    """A row of the user's or a server's data, unless the tap is on a button inside it."""
    step = evidence.step
    is_fixed = evidence.label is not None and (step.text or evidence.role is not Role.IMAGE)
    if not step.is_data and (evidence.row is None or is_fixed):
        return None
    is_control = evidence.role in (Role.BUTTON, Role.IMAGE, Role.TOGGLE) and not step.is_data
    if is_control and evidence.role is Role.IMAGE and evidence.label and not step.shows:
        return None  # an icon with a name of its own, in a list of unlike cards
    stays = not step.shows or step.shows.is_overlay
    if is_control and stays and (purpose := labelled_purpose(evidence) or named_purpose(evidence)):
        where = f"for {_row_name(evidence)}" if step.position is not None else None
        return Sentence(purpose, Weight.DOING, (where,))
    if evidence.in_dialog or _source(evidence):
        purpose = evidence.opener.gist if evidence.opener else None
        is_goal = evidence.opener is not None and evidence.opener.weight is Weight.DOING
        name = quote(evidence.label) if step.text and evidence.label else _row_name(evidence)
        detail = f"to {purpose}" if is_goal else _source(evidence)
        if evidence.menu == DRAWER:
            name = name if step.text or not evidence.destination else evidence.destination
            return Sentence(f"open {name}", Weight.MOVING, (detail,))
        return Sentence(f"choose {name}", Weight.CHOOSING, (detail,))
    opens = step.shows or evidence.query or evidence.effects(EffectKind.UNKNOWN)
    return Sentence(f"{'open' if opens else 'select'} {_row_name(evidence)}", Weight.MOVING)


def _command(evidence: Evidence, purpose: str | None) -> Sentence | None:
    if purpose is None:
        return None
    step, (verb, *rest) = evidence.step, purpose.split()
    weight = Weight.DOING if verb in lexicon.GOAL_VERBS else Weight.MOVING
    if verb == "search" and (step.shows or not evidence.query):
        return Sentence("open the search", Weight.PREPARING, (_source(evidence),))
    if verb == "search" and evidence.query:
        return running_search(evidence.query)
    if step.shows and evidence.destination and not step.goes_back:
        if verb in ("open", "show", "view", "go"):
            return Sentence(purpose, weight, (_source(evidence),))
        # A screen named after the purpose is where it is done, and not what comes of it.
        about = stems((*screen_words(step.shows), *split(evidence.title(step.shows))))
        if verb in lexicon.LONE_VERBS and rest[:1] == ["out"] and not step.shows.is_overlay:
            return Sentence(purpose, weight, (evidence.outcome,))
        if step.shows.is_overlay or about & stems(split(purpose.replace("log in", "login log"))):
            repeats = stems(split(evidence.destination)) >= stems(split(purpose))
            aim = None if repeats else f"to {purpose}"
            return Sentence(f"open {evidence.destination}", weight, (aim,), purpose)
    if not rest and evidence.label and not evidence.outcome and verb not in lexicon.LONE_VERBS:
        where = _source(evidence) or evidence.at
        return Sentence(f"choose {quote(evidence.label)}", weight, (where,), purpose)
    return Sentence(purpose, weight, (evidence.outcome or (None if rest else evidence.at),))


def _labelled(evidence: Evidence) -> Sentence | None:
    """A label that names a place or a choice."""
    label, step = evidence.label, evidence.step
    if label is None:
        return None
    if step.shows and not step.goes_back:
        is_value = evidence.role is Role.TEXT and not stems(split(label)) & stems(evidence.id_words)
        is_new = not stems(evidence.id_words) <= stems(split(evidence.destination))
        if is_value and is_new and step.shows.is_overlay and is_thing(evidence.id_words[1:]):
            aim = "set " + noun_phrase(evidence.id_words)  # the label is the present value
            return Sentence(
                f"open {evidence.destination or 'a dialog'} to {aim}", Weight.MOVING, purpose=aim
            )
        same = stems(split(label)) & stems(split(evidence.destination))
        if same or not evidence.destination or _source(evidence):
            return Sentence(f"open {quote(label)}", Weight.MOVING, (_source(evidence),))
        return Sentence(f"open {evidence.destination}", Weight.MOVING, (f"with {quote(label)}",))
    if evidence.role is Role.PREFERENCE:
        name = quote(label) if "setting" in label.lower() else f"the {quote(label)} setting"
        return Sentence(f"open {name}", Weight.MOVING)
    purpose = named_purpose(evidence) if command_in(evidence.id_words) else None
    if purpose and purpose.split()[0] in lexicon.GOAL_VERBS:
        is_said = set(split(label)) <= set(split(purpose))
        if is_said or len(label.split()) > LABEL_WORDS or evidence.role is Role.IMAGE:
            return _command(evidence, purpose)
        return Sentence(f"choose {quote(label)}", Weight.DOING, (f"to {purpose}",), purpose)
    if evidence.menu == DRAWER:
        return Sentence(f"open {quote(label)}", Weight.MOVING, (_source(evidence),))
    where = _source(evidence) or evidence.at
    return Sentence(f"choose {quote(label)}", Weight.CHOOSING, (where,))


def _stock(evidence: Evidence) -> Sentence | None:
    """A widget of the framework or a library, whose purpose the catalog knows."""
    widget = evidence.widget
    purpose = widget.attributes.get("purpose") if widget and widget.place is None else None
    if purpose is None or evidence.role in (Role.CONFIRM, Role.CANCEL) or evidence.step.is_data:
        return None
    if widget and widget.text and HOLE not in widget.text:
        return None
    return Sentence(purpose[0].lower() + purpose[1:], Weight.PASSING)


def _unlabelled(evidence: Evidence) -> Sentence:
    if evidence.destination and not evidence.step.goes_back:
        return Sentence(f"open {evidence.destination}", Weight.MOVING)
    if evidence.id_words == ("title",) and not (evidence.widget and evidence.widget.place):
        # The framework's name for the text of any row of a menu or of the settings.
        locator = evidence.step.operation.locator
        position = clues(locator).position if locator else None
        entry = "an entry" if position is None else f"the {ordinal(position)} entry"
        return Sentence(f"choose {entry}", Weight.PASSING, (evidence.at,))
    name = thing(evidence)
    if name is None and evidence.call_words:
        name = noun_phrase(evidence.call_words[-4:])
    where = evidence.at
    if name and evidence.role in (Role.BUTTON, Role.RADIO) and evidence.step.handler:
        return Sentence(f"choose {name}", Weight.CHOOSING, (where,))
    return Sentence(f"tap {name or 'an unidentified element'}", Weight.PASSING, (where,))


# From the most specific reading of a tap to the plainest.
_READINGS: tuple[Callable[[Evidence], Sentence | None], ...] = (
    _control,
    _navigation,
    _row,
    flow_button,
    _stock,
    lambda evidence: _command(evidence, labelled_purpose(evidence)),
    _labelled,
    lambda evidence: _command(evidence, named_purpose(evidence)),
    lambda evidence: _command(evidence, guessed_purpose(evidence)),
)


def tapping(evidence: Evidence) -> Sentence:
    return next(filter(None, (read(evidence) for read in _READINGS)), None) or _unlabelled(evidence)


def long_pressing(evidence: Evidence) -> Sentence:
    is_row = evidence.step.is_data or evidence.row
    name = _row_name(evidence) if is_row else thing(evidence) or "an unidentified element"
    aim = f"to open {evidence.destination}" if evidence.destination else None
    return Sentence(f"long-press {name}", Weight.MOVING, (aim,))
