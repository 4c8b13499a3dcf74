"""The words for the numbers in the framework's attributes, which an APK does not hold."""

_TEXT, _NUMBER = 0x1, 0x2
_GRAVITY = {
    "start": 0x800003, "end": 0x800005, "center": 0x11, "left": 0x3, "right": 0x5,
    "top": 0x30, "bottom": 0x50, "center_vertical": 0x10, "center_horizontal": 0x1,
}  # fmt: skip
_SIZES = {"match_parent": 0xFFFFFFFF, "wrap_content": 0xFFFFFFFE}


def _enum(words: str) -> tuple[bool, dict[str, int]]:
    return True, {word: number for number, word in enumerate(words.split())}


# For each attribute, whether it takes one word (or else several), and the words.
FRAMEWORK_SYMBOLS: dict[str, tuple[bool, dict[str, int]]] = {
    "visibility": _enum("visible invisible gone"),
    "orientation": _enum("horizontal vertical"),
    "launchMode": _enum("standard singleTop singleTask singleInstance"),
    "choiceMode": _enum("none singleChoice multipleChoice multipleChoiceModal"),
    "spinnerMode": _enum("dialog dropdown"),
    "importantForAccessibility": _enum("auto yes no - noHideDescendants"),
    "fillType": _enum("nonZero evenOdd"),
    "strokeLineCap": _enum("butt round square"),
    "strokeLineJoin": _enum("miter round bevel"),
    "layout_width": (True, _SIZES),
    "layout_height": (True, _SIZES),
    "gravity": (False, _GRAVITY),
    "layout_gravity": (False, _GRAVITY),
    "showAsAction": (
        False,
        {"never": 0, "ifRoom": 1, "always": 2, "withText": 4, "collapseActionView": 8},
    ),
    "imeOptions": _enum(
        "actionUnspecified actionNone actionGo actionSearch actionSend actionNext actionDone"
    ),
    "inputType": (
        False,
        {
            "none": 0,
            "text": _TEXT,
            "textUri": 0x11,
            "textEmailAddress": 0x21,
            "textPersonName": 0x61,
            "textPostalAddress": 0x71,
            "textPassword": 0x81,
            "textVisiblePassword": 0x91,
            "textFilter": 0xB1,
            "textWebEmailAddress": 0xD1,
            "textWebPassword": 0xE1,
            "textShortMessage": 0x41,
            "textMultiLine": 0x20001,
            "number": _NUMBER,
            "numberPassword": 0x12,
            "numberDecimal": 0x2002,
            "phone": 0x3,
            "datetime": 0x4,
            "date": 0x14,
            "time": 0x24,
        },
    ),
}


def spelt(number: int, is_enum: bool, words: dict[str, int]) -> str:
    """The word for a number, or else the fewest flags that make it up."""
    exact = next((word for word, value in words.items() if value == number), "")
    if exact or is_enum:
        return exact
    found, covered = [], 0
    for word, value in sorted(words.items(), key=lambda it: -it[1].bit_count()):
        if value & number == value and value & ~covered:
            found.append(word)
            covered |= value
    return "|".join(found)
