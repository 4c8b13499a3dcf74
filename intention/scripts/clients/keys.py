"""Hardware and keyboard keys."""

import re
from collections.abc import Iterable

from intention.model import Action
from intention.scripts.values import Element, Found, Table, Term, concatenate, known_text
from intention.scripts.vocabulary import CONSTANTS, DECLINED, Invocation, is_driver, word

_KEY_CODES = {
    3: "home", 4: "back", 19: "dpad_up", 20: "dpad_down", 21: "dpad_left", 22: "dpad_right",
    23: "dpad_center", 24: "volume_up", 25: "volume_down", 26: "power", 27: "camera", 61: "tab",
    62: "space", 66: "enter", 67: "del", 82: "menu", 84: "search", 85: "media_play_pause",
    111: "escape", 112: "forward_del", 122: "move_home", 123: "move_end", 187: "app_switch",
    279: "paste",
    **{7 + digit: str(digit) for digit in range(10)},
    **{29 + offset: chr(ord("a") + offset) for offset in range(26)},
}  # fmt: skip


# Selenium sends these keys as private-use characters within a text.
_CHARACTERS = {
    "\ue003": "backspace", "\ue004": "tab", "\ue006": "return", "\ue007": "enter",
    "\ue009": "control", "\ue00c": "escape", "\ue010": "end", "\ue011": "home", "\ue017": "delete",
}  # fmt: skip
_CHARACTER = re.compile("([\ue000-\ue03d])")
CONSTANTS |= {f"Keys.{name.upper()}": character for character, name in _CHARACTERS.items()}
CONSTANTS["Keys.BACK_SPACE"] = CONSTANTS["Keys.BACKSPACE"]


def send(call: Invocation, target: Found | None, parts: Iterable[object]) -> None:
    """Type a text, pressing the keys that are written within it."""
    text = concatenate(parts)
    pieces = _CHARACTER.split(text)
    is_shortcut = CONSTANTS["Keys.CONTROL"] in pieces
    typed = "".join(pieces[::2])
    if len(pieces) == 1 or (typed and not is_shortcut):
        call.act(Action.TYPE, target, text.rewritten(typed))
    for character in dict.fromkeys(pieces[1::2]):
        call.act(Action.KEY, target, _CHARACTERS.get(character))


def _key_name(key: object) -> str | None:
    if isinstance(key, Table):
        return _key_name(key.entries.get("keycode", key.entries.get("action")))
    if isinstance(key, Term):
        if key.args:  # new KeyEvent(AndroidKey.BACK)
            return _key_name(key.args[-1])
        return key.last.lower().removeprefix("keycode_") if key.last.isupper() else None
    text = str(key) if isinstance(key, int) else known_text(key)
    if text and text.isdecimal():
        return _KEY_CODES.get(int(text), f"code {text}")
    return text.lower().removeprefix("keycode_") if text else None


def press(call: Invocation, key: object, target: Found | None = None) -> None:
    name = _key_name(key)
    if name == "back":
        call.act(Action.BACK)
    else:
        call.act(Action.KEY, target, name)


@word("press_keycode long_press_keycode press_key long_press_key send_key_event keyevent")
def _press_key(call: Invocation) -> object:
    if call.name == "KeyEvent":
        return DECLINED
    press(call, call.arg(0, "keycode"))
    return call.receiver


@word("press_enter press_tab press_escape", on=Element)
def _press_named(call: Invocation) -> object:
    assert isinstance(call.receiver, Element)
    press(call, call.key.removeprefix("press"), call.receiver)
    return call.receiver


@word("back")
def _back(call: Invocation) -> object:
    if call.args or not (is_driver(call.receiver) or call.owner in {"navigate", "Selenide", ""}):
        return DECLINED
    call.act(Action.BACK)
    return call.receiver


@word("chord")
def _chord(call: Invocation) -> object:
    return concatenate(call.args)
