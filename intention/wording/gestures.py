"""Sentences for steps on the screen or the device as a whole."""

from atg.model import HOLE, ScreenKind

from .evidence import Evidence
from .grammar import noun_phrase, quote, split, without
from .sentence import Sentence, Weight

_DEVICE_COMMANDS = {
    "background_app": "send the app to the background",
    "clear_app": "clear the app's data",
    "close_app": "close the app",
    "context": "switch between the web view and the native app",
    "deep_link": "open a link",
    "finger_print": "authenticate with a fingerprint",
    "hide_keyboard": "hide the keyboard",
    "lock": "lock the device",
    "make_gsm_call": "simulate a phone call",
    "open_notifications": "open the notification shade",
    "orientation": "rotate the device",
    "pinch": "pinch to zoom out",
    "push_file": "copy a file to the device",
    "remove_app": "uninstall the app",
    "reset": "reset the app",
    "rotate": "rotate the device",
    "send_sms": "simulate a text message",
    "shake": "shake the device",
    "terminate_app": "close the app",
    "toggle_data": "toggle mobile data",
    "toggle_wifi": "toggle Wi-Fi",
    "unlock": "unlock the device",
    "zoom": "zoom in",
}
_SUBMITTING_KEYS = frozenset({"enter", "search", "go", "done"})


def going_back(evidence: Evidence) -> Sentence:
    left, here = evidence.step.screen, evidence.name(evidence.step.screen)
    if left and left.is_overlay:
        kind = "the dialog" if left.kind is ScreenKind.DIALOG else "the menu"
        return Sentence(f"go back to close {here or kind}", Weight.PASSING)
    to = evidence.destination
    details = (here and f"from {here}", to and to != here and f"to {to}")
    return Sentence("go back", Weight.PASSING, tuple(detail or None for detail in details))


def running_search(query: str) -> Sentence:
    return Sentence(f"run the search for {quote(query)}", Weight.PASSING)


def pressing_key(evidence: Evidence) -> Sentence:
    words = without(split(evidence.step.operation.content), ("keycode",))
    if evidence.query and set(words) & _SUBMITTING_KEYS:
        return running_search(evidence.query)
    if words == ("code",):
        return Sentence(f"press the key with {evidence.step.operation.content}", Weight.PASSING)
    name = " ".join(words).title()
    weight = Weight.PREPARING if name == "Delete" else Weight.PASSING
    return Sentence(f"press the {name} key" if name else "press a key", weight)


def swiping(evidence: Evidence) -> Sentence:
    direction = evidence.step.operation.content
    verb = f"swipe {direction}" if direction in ("up", "down", "left", "right") else "swipe"
    if evidence.label and verb not in ("swipe left", "swipe right"):
        return Sentence(f"scroll to {quote(evidence.label)}", Weight.PREPARING)
    if evidence.label:
        return Sentence(f"{verb} on {quote(evidence.label)}", Weight.CHOOSING)
    return Sentence(verb, Weight.PREPARING, (evidence.at or "on the screen",))


def launching(evidence: Evidence) -> Sentence:
    where = evidence.destination and f"on {evidence.destination}"
    return Sentence("start the app", Weight.PASSING, (where,))


def commanding_device(evidence: Evidence) -> Sentence:
    name = (evidence.step.operation.content or "").replace(HOLE, "")
    verb, *rest = split(name) or ("control", "device")
    if verb == "rotate" and rest:
        return Sentence(f"rotate the device to {rest[-1]}", Weight.CHOOSING)
    core = _DEVICE_COMMANDS.get(name) or f"{verb} {noun_phrase(rest)}".strip()
    return Sentence(core, Weight.PREPARING if name == "hide_keyboard" else Weight.CHOOSING)
