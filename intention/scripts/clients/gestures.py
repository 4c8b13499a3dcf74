"""Touch gestures: the driver's shortcuts, TouchAction, ActionChains and W3C sequences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from intention.model import Action
from intention.scripts import naming
from intention.scripts.clients.keys import send
from intention.scripts.values import Driver, Found, Items, Reading, Term
from intention.scripts.vocabulary import DECLINED, Invocation, word

LONG_PRESS_SECONDS = 0.5
# Each call of a chain by what the finger does.
_MOVES = {
    "tap": "tap click double_click double_tap single_tap",
    "hold": "long_press context_click",
    "down": "press pointer_down click_and_hold tap_and_hold down create_pointer_down",
    "move": "move_to move_to_location move_to_element move_to_element_with_offset move "
    "create_pointer_move",
    "shift": "move_by move_by_offset",
    "up": "release pointer_up up create_pointer_up",
    "pause": "wait wait_action pause create_pause",
    "drag": "drag_and_drop drag_and_drop_by_offset drag_and_drop_by scroll flick flick_element "
    "scroll_from_element",
    "keys": "send_keys send_keys_to_element",
}
_MOVE_BY_KEY = naming.by_key(_MOVES)


@dataclass(eq=False)
class Gesture:
    api: str
    moves: tuple[tuple[str, Term], ...] = ()


def _leaves(values: Iterable[object], depth: int = 0) -> Iterator[object]:
    """The arguments, with options such as `point(x, y)` opened up."""
    for value in values if depth < 6 else ():
        if isinstance(value, Items):
            yield from _leaves(value.items, depth + 1)
        elif isinstance(value, Term) and not value.last.startswith("of"):  # not a Duration
            yield from _leaves([value.receiver, *value.args, *value.keywords.values()], depth + 1)
        else:
            yield value


def _element(values: Iterable[object]) -> Found | None:
    """The element given, or the one whose position is."""
    sources = (leaf.source if isinstance(leaf, Reading) else leaf for leaf in _leaves(values))
    return next((source for source in sources if isinstance(source, Found)), None)


def _numbers(values: Iterable[object]) -> list[float]:
    return [leaf for leaf in _leaves(values) if isinstance(leaf, int | float)]


def _direction(points: list[float]) -> str | None:
    if len(points) < 4:
        return None
    across, down = points[2] - points[0], points[3] - points[1]
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return ("down" if down > 0 else "up") if down else None


def _seconds(pause: Term) -> float:
    for value in (*pause.args, *pause.keywords.values()):
        if isinstance(value, Term) and (seconds := _seconds(value)):
            return seconds
        if isinstance(value, int | float):
            is_millis = "illis" in pause.last or (value > 20 and "econds" not in pause.last)
            return value / 1000 if is_millis else value
    return 0


@word("swipe flick scroll drag_and_drop", on=Driver)
def _swipe(call: Invocation) -> object:
    points = [call.arg(i, n) for i, n in enumerate(("start_x", "start_y", "end_x", "end_y"))]
    call.act(Action.SWIPE, _element(call.values), _direction(_numbers(points)))
    return call.receiver


@word("tap", on=Driver)
def _tap(call: Invocation) -> object:
    is_java = not isinstance(call.arg(0, "positions"), Items) and len(call.args) > 2
    duration = call.args[-1] if is_java else call.arg(1, "duration")
    is_long = isinstance(duration, int) and duration > LONG_PRESS_SECONDS * 1000
    call.act(Action.LONG_PRESS if is_long else Action.TAP, _element(call.values))
    return call.receiver


@word("TouchAction AndroidTouchAction TouchActions MultiAction MultiTouchAction")
@word("ActionChains Actions ActionBuilder Sequence")
def _begin(call: Invocation) -> object:
    return Gesture(call.name) if call.name[0].isupper() else DECLINED


@word("w3c_actions pointer_action key_action", on=Gesture, is_property=True)
@word("build add_pointer_input set_w3c_actions", on=Gesture)
def _same_gesture(call: Invocation) -> object:
    return call.receiver


def _extend(call: Invocation, *moves: tuple[str, Term]) -> object:
    assert isinstance(call.receiver, Gesture)
    call.run.heap.set(vars(call.receiver), "moves", call.receiver.moves + moves)
    return call.receiver


@word(" ".join(_MOVE_BY_KEY), on=Gesture)
def _move(call: Invocation) -> object:
    return _extend(call, (_MOVE_BY_KEY[call.key], call.as_term()))


@word("add_action add", on=Gesture)
def _add(call: Invocation) -> object:
    assert isinstance(call.receiver, Gesture)
    given = call.arg(0)
    if isinstance(given, Gesture):  # several fingers make one gesture
        return call.receiver if call.receiver.moves else _extend(call, *given.moves)
    if isinstance(given, Term) and (kind := _MOVE_BY_KEY.get(given.last.lower())):
        return _extend(call, (kind, given))
    return call.receiver


@word("perform", on=(Gesture, Term))
@word("perform_touch_action perform_multi_touch_action")
def _perform(call: Invocation) -> object:
    gestures = [each for each in _leaves([call.receiver, *call.args]) if isinstance(each, Gesture)]
    if not gestures:
        call.trace.lose_track()
        return None
    call.name = gestures[0].api
    _replay(call, gestures[0].moves)
    call.run.heap.set(vars(gestures[0]), "moves", ())
    return call.receiver


@dataclass
class _Finger:
    target: Found | None = None
    point: tuple[float, ...] = ()
    start: tuple[float, ...] = ()
    action: Action | None = None  # what lifting it now would amount to


def _replay(call: Invocation, moves: tuple[tuple[str, Term], ...]) -> None:
    finger = _Finger()
    last_tap: list[object] = []
    for kind, move in (*moves, ("up", Term())):
        given = [*move.args, *move.keywords.values()]
        point = tuple(_numbers(given)[-2:])
        if finger.action is None and kind != "pause":
            finger.target = _element(given) or finger.target
        if kind == "keys":
            send(call, finger.target, (each for each in given if not isinstance(each, Found)))
        elif kind in {"move", "shift"}:
            finger.point = point
            if finger.action:
                finger.action = Action.SWIPE
                finger.start = (0, 0) if kind == "shift" else finger.start
        elif kind == "pause":
            if finger.action is Action.TAP and _seconds(move) > LONG_PRESS_SECONDS:
                finger.action = Action.LONG_PRESS
        elif kind != "up":
            finger.start = point if len(point) == 2 else finger.point
            finger.action = {"hold": Action.LONG_PRESS, "drag": Action.SWIPE}.get(kind, Action.TAP)
        if finger.action and kind in {"tap", "drag", "up"}:
            is_swipe = finger.action is Action.SWIPE
            this_tap: list[object] = [finger.action, finger.target, finger.start]
            if is_swipe or this_tap != last_tap:  # a double tap is one step
                direction = _direction([*finger.start, *finger.point]) if is_swipe else None
                call.act(finger.action, finger.target, direction)
            finger.action, last_tap = None, this_tap
