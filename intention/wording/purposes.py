"""The command that a widget stands for, from its label, its names and its handler."""

from atg.model import EffectKind

from . import lexicon
from .evidence import Evidence
from .grammar import (
    Words,
    as_command,
    command,
    command_in,
    in_running_case,
    is_english,
    is_plural,
    is_thing,
    split,
    stem,
    without,
)
from .labels import LABEL_WORDS

_EMPTY_VERBS = frozenset({"get", "use", "load", "go", "view", "display"})


def named_commands(evidence: Evidence) -> list[Words]:
    """Commands in the app's and the suite's names for the widget, best first."""
    names = (evidence.id_words, evidence.locator_words, evidence.call_words, evidence.icon_words)
    found = [*filter(None, map(command_in, names)), *evidence.handler_commands]
    return [words for words in found if words[0] not in _EMPTY_VERBS]


def _is_object(words: Words) -> bool:
    if words and words[0] in lexicon.SMALL_WORDS:
        return words[-1] not in lexicon.PREPOSITIONS - lexicon.PARTICLES and is_english(words)
    return is_thing(words) and words[-1] not in lexicon.SCREEN_PARTS


def _with_object(words: Words, evidence: Evidence) -> str:
    """A bare verb gets the object that other evidence gives it: "save" becomes "save the note"."""
    verb = words[0]
    if verb == "sort" and words[1:] and words[1] not in lexicon.SMALL_WORDS:
        if is_plural(words[-1]):
            return command(words)
        return f"sort by {words[1]}" if is_thing(words[1:2]) else verb
    if words[1:] == ("new",):
        return command((*words, *(evidence.subject or ("item",))))
    if len(words) > 1 or verb in lexicon.LONE_VERBS:
        return command(words)
    fuller = (other for other in named_commands(evidence) if other[0] == verb and other[1:])
    about = evidence.row_noun if evidence.row else evidence.subject
    # A name with no verb of its own tells what the verb acts on: "Pause" on action_scanner.
    if is_thing(evidence.id_words) and not command_in(evidence.id_words):
        about = evidence.id_words or about
    thing = next(fuller, (verb, *about))[1:]
    thing = without(thing, lexicon.PLACE_NOUNS - {"list", "tab", "menu"})[:3]
    if verb == "search" or not _is_object(thing) or any(stem(it) == stem(verb) for it in thing):
        return verb
    return command((verb, *thing))


def labelled_purpose(evidence: Evidence) -> str | None:
    """The label as an imperative, where it is one."""
    label = evidence.label
    if label is None or evidence.step.is_data or len(label.split()) > LABEL_WORDS:
        return None
    words = as_command(split(label))
    if words is None or "\u2192" in label:  # an arrow gives an order, as from new to old
        return None
    if len(words) == 1 or words[1:] == ("new",):
        return _with_object(words, evidence)
    verb, *rest = in_running_case(label.rstrip("!?")).split()
    if verb != words[0]:
        return command(words)
    is_bare_noun = len(rest) == 1 and rest[0].islower()
    return command((verb, *rest)) if is_bare_noun else " ".join((verb, *rest))


def guessed_purpose(evidence: Evidence) -> str | None:
    """A model's reading of the handler, for a tap that no name and no effect explains."""
    step = evidence.step
    if step.shows or not (step.handler and evidence.guesser):
        return None
    if evidence.effects(EffectKind.UNKNOWN):  # its code may be that of other widgets
        return None
    words = evidence.guesser(step.handler)
    return _with_object(words if _is_object(words[1:]) else words[:1], evidence) if words else None


def named_purpose(evidence: Evidence) -> str | None:
    commands = named_commands(evidence)
    goals = [words for words in commands if words[0] in lexicon.GOAL_VERBS]
    own = [words for words in commands if words == command_in(evidence.id_words)]
    best = next(iter(own or goals or commands), None)
    if best is None:
        return None
    if best[0] in ("choose", "select") and not _is_object(best[1:5]):
        return f"confirm the choice on {evidence.here}" if evidence.here else None
    return _with_object(best[:5] if _is_object(best[1:5]) else best[:1], evidence)
