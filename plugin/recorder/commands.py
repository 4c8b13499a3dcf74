"""What a WebDriver command does on the screen, if anything."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from intention.model import Action

Parameters = Mapping[str, Any]

FINDERS = ("findElement", "findElements", "findChildElement", "findChildElements")
_STRATEGIES = {"-android uiautomator": "uiautomator"}
_BACK_KEY = 4
_LONG_PRESS_MS = 500
_SLOP = 30  # pixels that a finger may move and still tap

# Commands, and the scripts of `execute_script` without their "mobile:".
_ACTIONS = {
    name: action
    for action, names in {
        Action.TAP: "clickElement clickGesture doubleClickGesture",
        Action.LONG_PRESS: "longClickGesture",
        Action.TYPE: "sendKeysToElement setImmediateValue replaceKeys replaceElementValue type",
        Action.CLEAR: "clear clearElement",
        Action.BACK: "goBack",
        Action.KEY: "pressKey pressKeyCode longPressKeyCode keyEvent performEditorAction",
        Action.SWIPE: "swipeGesture scrollGesture flingGesture dragGesture scroll",
        Action.LAUNCH: "startActivity activateApp launchApp",
        Action.DEVICE: """acceptAlert dismissAlert w3cAcceptAlert w3cDismissAlert backgroundApp
            background terminateApp closeApp reset deepLink get openNotifications
            setScreenOrientation""",
    }.items()
    for name in names.split()
}


class Deed(NamedTuple):
    action: Action
    element: str | None = None  # the server's id for it
    point: tuple[int, int] | None = None
    text: str | None = None


def strategy(using: str) -> str:
    return _STRATEGIES.get(using, using)


def deed_of(command: str, parameters: Parameters) -> Deed | None:
    if command == "actions":
        return _performed(parameters["actions"])
    if script := str(parameters.get("script", "")).partition("mobile:")[2]:
        command, parameters = script.strip(), (parameters.get("args") or [{}])[0] or {}
    action = _ACTIONS.get(command)
    if action is None:
        return None
    if action is Action.KEY and parameters.get("keycode") == _BACK_KEY:
        action = Action.BACK
    element = next(filter(None, map(parameters.get, ("id", "elementId", "element"))), None)
    point = _point(parameters) if element is None else None
    text = str(parameters.get("text", "")) if action is Action.TYPE else None
    return Deed(action, _element_id(element), point, text)


def _performed(devices: list[Parameters]) -> Deed | None:
    """W3C actions: keys are typed text, and a pointer taps, presses or swipes."""
    ticks = [tick for device in devices for tick in device["actions"]]
    if text := "".join(tick["value"] for tick in ticks if tick["type"] == "keyDown"):
        return Deed(Action.TYPE, text=text)
    for device in devices:
        moves: list[Parameters] = []
        held = 0
        for tick, is_down in _touching(device["actions"]):
            if tick["type"] == "pointerMove":
                moves = [*moves, tick] if is_down else [tick]
            held += is_down * tick.get("duration", 0)
            if tick["type"] == "pointerUp" and moves:
                return _gesture(moves, held)
    return None


def _touching(ticks: list[Parameters]) -> Iterator[tuple[Parameters, bool]]:
    is_down = False
    for tick in ticks:
        is_down |= tick["type"] == "pointerDown"
        yield tick, is_down


def _gesture(moves: list[Parameters], held: float) -> Deed:
    first, last = moves[0], moves[-1]
    element, start, end = _element_id(first.get("origin")), _point(first), _point(last)
    distance = max(abs(a - b) for a, b in zip(start or (0, 0), end or (0, 0), strict=True))
    if distance > _SLOP or element != _element_id(last.get("origin")):
        return Deed(Action.SWIPE)
    action = Action.LONG_PRESS if held >= _LONG_PRESS_MS else Action.TAP
    return Deed(action, element, None if element else start)


def _point(parameters: Parameters) -> tuple[int, int] | None:
    x, y = parameters.get("x"), parameters.get("y")
    return None if x is None or y is None else (int(x), int(y))


def _element_id(given: Any) -> str | None:
    """An element is given as its id, as a WebElement, or in the protocol's own wrapping."""
    if isinstance(given, Mapping):
        given = next(iter(given.values()), None)
    name = getattr(given, "id", given)
    return name if isinstance(name, str) and name not in ("viewport", "pointer") else None
