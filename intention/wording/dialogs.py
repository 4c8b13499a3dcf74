"""Sentences for the buttons that end a dialog or move through a flow."""

from atg.model import EffectKind, Role

from . import lexicon
from .evidence import Evidence
from .grammar import as_command, command, gerund, in_running_case, is_thing, quote, split
from .places import screen_words
from .purposes import labelled_purpose, named_commands
from .sentence import Sentence, Weight

_SPARING = frozenset({"keep", "stay", "keep editing"})  # even as the positive button
_INTRODUCTIONS = frozenset({"intro", "onboarding", "tutorial", "welcome", "walkthrough", "tour"})


def _asked(evidence: Evidence) -> str | None:
    """What the dialog is there to do."""
    opener, title = evidence.opener, evidence.title(evidence.step.screen)
    if opener and opener.weight is Weight.DOING:
        return opener.gist
    if title and (words := as_command(split(title))) and words[0] in lexicon.GOAL_VERBS:
        is_terse = len(words) == 2 or words[0] != split(title)[0]
        return command(words) if is_terse else in_running_case(title.rstrip("?"))
    # A button that has its own verb outranks whatever housekeeping its handler starts with.
    own = split(evidence.label)[:1]
    is_verb = bool(own) and own[0] in lexicon.CHANGING_VERBS
    return next(
        (command(it) for it in evidence.handler_commands if not is_verb or it[:1] == own), None
    )


def _flow(evidence: Evidence) -> str | None:
    """The screen that a Next or Skip button belongs to."""
    screen = evidence.step.screen
    words = {*evidence.id_words, *evidence.locator_words, *(screen_words(screen) if screen else ())}
    return "the introduction" if words & _INTRODUCTIONS else evidence.here


def _dialog(evidence: Evidence) -> str:
    return (evidence.here if evidence.in_dialog else None) or "the dialog"


def _confirming(evidence: Evidence, word: str) -> Sentence:
    if evidence.step.operation.is_optional and (word in ("ok", "okay") or not evidence.label):
        return Sentence(f"dismiss {_dialog(evidence)}", Weight.PASSING)
    button = f"with {quote(evidence.label)}" if evidence.label else None
    asked = _asked(evidence)
    if word not in lexicon.CONFIRMING and (own := labelled_purpose(evidence)):
        if asked is None or own.split()[0] in ("log", "sign"):
            return Sentence(own, Weight.DOING, (evidence.outcome,))
        if len(word.split()) > 1:
            asked = own
    typed = evidence.previous.gist if evidence.previous else ""
    if asked is None and typed.startswith("enter the "):
        return Sentence(typed.replace("enter", "confirm", 1), Weight.CHOOSING, (button,))
    if asked is None:
        return Sentence(f"confirm {_dialog(evidence)}", Weight.CHOOSING, (button,))
    is_plain = word in ("ok", "yes", "confirm") or word in asked
    details = (None if is_plain else button, evidence.outcome)
    return Sentence(f"confirm {gerund(asked)}", Weight.DOING, details, purpose=asked)


def _cancelling(evidence: Evidence, word: str) -> Sentence:
    if evidence.in_dialog and word != "close" and (asked := _asked(evidence)):
        return Sentence(f"cancel {gerund(asked)}", Weight.CHOOSING)
    verb = "cancel" if word == "cancel" else "close"
    named = (it for it in named_commands(evidence) if it[0] in lexicon.CANCELLING)
    own = next((it for it in named if is_thing(it[1:])), None)
    if own and not evidence.in_dialog:
        return Sentence(command((verb, *own[1:])), Weight.CHOOSING)
    if evidence.role is Role.CANCEL:
        return Sentence(f"cancel {_dialog(evidence)}", Weight.PASSING)
    return Sentence(f"{verb} {_flow(evidence) or 'the dialog'}", Weight.PASSING)


def _is_goal(evidence: Evidence) -> bool:
    return (labelled_purpose(evidence) or "").partition(" ")[0] in lexicon.GOAL_VERBS


def flow_button(evidence: Evidence) -> Sentence | None:
    """OK, Cancel, Next, Skip and their kin, which mean nothing without their screen."""
    word = " ".join(split(evidence.label) or evidence.id_words[-1:])
    flow, role = _flow(evidence), evidence.role
    if word in lexicon.ACKNOWLEDGING:
        core = f"dismiss {flow or 'the message'} with {quote(evidence.label or word)}"
        return Sentence(core, Weight.PASSING)
    if word in lexicon.CANCELLING or (role is Role.CANCEL and not _is_goal(evidence)):
        return _cancelling(evidence, word)
    if word in _SPARING and evidence.in_dialog and word not in (_asked(evidence) or word):
        return _cancelling(evidence, word)
    if role is Role.CONFIRM or word in ("ok", "okay", "yes"):
        return _confirming(evidence, word)
    if evidence.in_dialog and word in lexicon.CONFIRMING | {"save"}:
        return _confirming(evidence, word)
    if word == "skip":
        return Sentence(f"skip {flow or 'this step'}", Weight.PASSING, (evidence.outcome,))
    if word in lexicon.ADVANCING:
        # A pager's button leaves the flow only on the last page.
        opens = evidence.effects(EffectKind.OPEN)
        if evidence.destination and not all(it.is_conditional for it in opens):
            return Sentence(f"continue to {evidence.destination}", Weight.PASSING)
        return Sentence("continue to the next page", Weight.PASSING, (flow and f"of {flow}",))
    if word in lexicon.FINISHING and flow:
        core = f"finish {flow}" if flow == "the introduction" else f"finish with {flow}"
        return Sentence(core, Weight.PASSING, (evidence.outcome,))
    return None
