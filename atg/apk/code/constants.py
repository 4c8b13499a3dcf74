"""Names for the framework's constants that tell what code means. Compilers leave only numbers."""

from atg.apk.code.dex import MethodRef
from atg.apk.code.values import Number, Value

_BUTTONS = {
    -1: "DialogInterface.BUTTON_POSITIVE",
    -2: "DialogInterface.BUTTON_NEGATIVE",
    -3: "DialogInterface.BUTTON_NEUTRAL",
}
_KEYS = {4: "KeyEvent.KEYCODE_BACK"}
_AS_ACTION = {1: "MenuItem.SHOW_AS_ACTION_IF_ROOM", 2: "MenuItem.SHOW_AS_ACTION_ALWAYS"}
_CLEARING = {0x8000: "Intent.FLAG_ACTIVITY_CLEAR_TASK", 0x4000000: "Intent.FLAG_ACTIVITY_CLEAR_TOP"}

_CHOICES = {"getButton": _BUTTONS, "setButton": _BUTTONS}
_FLAGS = {
    "setShowAsAction": _AS_ACTION,
    "setShowAsActionFlags": _AS_ACTION,
    "addFlags": _CLEARING,
    "setFlags": _CLEARING,
}


def named_argument(ref: MethodRef, value: Value) -> Value:
    if not isinstance(value, Number):
        return value
    if name := _CHOICES.get(ref.name, {}).get(value.number):
        return Value([name], "I")
    flags = _FLAGS.get(ref.name, {}) if "Window" not in ref.owner else {}
    names = [name for bit, name in flags.items() if value.number & bit]
    return Value([" | ".join(names)], "I") if names else value


def names_for_parameter(ref: MethodRef) -> dict[int, str]:
    """The constants that a callback compares its int with."""
    if "Landroid/view/KeyEvent;" in ref.params:
        return _KEYS if ref.name.startswith("onKey") else {}
    return _BUTTONS if ref.params == ("Landroid/content/DialogInterface;", "I") else {}
