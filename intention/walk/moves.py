"""Where a gesture on a widget leaves the app."""

from collections.abc import Sequence

from msgspec import Struct

from atg.model import (
    CONTENT,
    STAYS_OPEN,
    Effect,
    EffectKind,
    Handler,
    Role,
    Screen,
    ScreenKind,
    Widget,
)

from .states import State

PER_CALL = 0.02  # what a handler does itself is likelier than what its helpers do
DOUBT = 0.1  # for a move that happens only under some condition
STAYING = 0.25
ASIDE = 0.3  # a dialog that only some branch shows is mostly an error or a warning

HARMLESS = frozenset({"hide_keyboard", "orientation", "rotate", "background_app"})
PASSIVE = frozenset({Role.FIELD, Role.TOGGLE, Role.RADIO, Role.SLIDER})
_CLOSING = frozenset({Role.CONFIRM, Role.CANCEL})


class Move(Struct, frozen=True):
    state: State
    cost: float = 0.0
    shows: Screen | None = None
    goes_back: bool = False
    launches: bool = False  # another activity starts


def back(state: State) -> Move:
    after = state.going_back()
    # Back may close the keyboard instead, and a replaced fragment may not be on the stack.
    is_sure = state.is_sure and state.top is not None and state.top.is_overlay
    return Move(after.sure(is_sure), shows=after.top, goes_back=True)


def showing(state: State, screen: Screen, index: int) -> Move:
    after = state.without_overlays(ScreenKind.MENU).opening(screen, index).sure(True)
    return Move(after, shows=screen, launches=screen.kind is ScreenKind.ACTIVITY)


def _dismissed(state: State, widget: Widget) -> State:
    """The framework closes a menu on any choice, and a dialog on its buttons and items."""
    if STAYS_OPEN in widget.attributes:
        return state
    if state.top and state.top.kind in (ScreenKind.MENU, ScreenKind.DRAWER):
        return state.without_overlays(ScreenKind.MENU, ScreenKind.DRAWER)
    is_choice = any(w.role in _CLOSING or w.position is not None for w in widget.lineage())
    return state.going_back() if is_choice and state.top and state.top.is_overlay else state


def _finishes(effect: Effect) -> bool:
    return effect.kind is EffectKind.CLOSE and "finish" in (effect.detail or "").lower()


def _closed(state: State, effect: Effect) -> State:
    if _finishes(effect):
        return state.finishing()
    if "dismiss" in (effect.detail or "").lower() or "close" in (effect.detail or "").lower():
        return state.going_back() if state.top and state.top.is_overlay else state
    return state.without_overlays().going_back()


def _doubt(effect: Effect) -> float:
    return PER_CALL * effect.depth + DOUBT * effect.is_conditional


def _opened(state: State, effect: Effect, effects: Sequence[Effect], index: int) -> Move:
    screen = effect.screen
    assert screen is not None
    cost = _doubt(effect) + ASIDE * (effect.is_conditional and screen.is_overlay)
    if screen.kind is ScreenKind.ACTIVITY:
        return _launched(state, effect, effects, index)
    if not screen.is_overlay and screen != state.top and state.holds(screen):
        return Move(state.returning_to(screen).settled(), cost, screen, goes_back=True)
    return Move(state.opening(screen, index).settled(), cost, screen)


def _launched(state: State, effect: Effect, effects: Sequence[Effect], index: int) -> Move:
    activity = effect.screen
    assert activity is not None
    is_relaunch, left = activity == state.activity, state.top
    if is_relaunch or any(_finishes(it) for it in effects):
        state = state.finishing()
    state = state.opening(activity, index)
    # An activity that is told what to show has that as the effect after its own.
    following = effects[effects.index(effect) + 1 :][:1]
    for told in following:
        if told.screen and told.screen.kind in CONTENT:
            after = state.opening(told.screen, index, is_stacked=False).settled()
            return Move(after, _doubt(effect) - PER_CALL, told.screen, launches=not is_relaunch)
    if is_relaunch:
        return Move(state.adrift(left), _doubt(effect) + DOUBT)
    return Move(state.settled(), _doubt(effect), activity, launches=True)


def _switches_content(state: State, widget: Widget) -> bool:
    in_drawer = any(layer.screen.kind is ScreenKind.DRAWER for layer in state.front)
    return in_drawer or any(it.role is Role.TAB for it in widget.lineage())


def after_gesture(
    state: State, widget: Widget, handler: Handler | None, popup: Screen | None, index: int
) -> list[Move]:
    """Each state that the gesture may lead to. The next steps choose among them."""
    if popup is not None:
        return [showing(state, popup, index)]
    effects = handler.effects if handler else ()
    opens = [it for it in effects if it.kind is EffectKind.OPEN and it.screen]
    closes = [it for it in effects if it.kind is EffectKind.CLOSE]
    if widget.role is Role.UP and not opens:
        return [back(state.without_overlays())]
    is_lost = any(it.kind in (EffectKind.UNKNOWN, EffectKind.LEAVE) for it in effects)
    is_followed = bool(opens or closes) or widget.role in PASSIVE | {Role.CANCEL}
    is_unseen = _switches_content(state, widget) or any(
        it.kind is EffectKind.UNKNOWN for it in effects
    )
    state = _dismissed(state, widget).sure(state.is_sure and is_followed and not is_lost)
    moves = [_opened(state, it, effects, index) for it in opens]
    staying = state.adrift(state.top) if is_unseen else state
    for effect in closes:
        after = _closed(staying, effect)
        has_left = after != staying and not (staying.top and staying.top.is_overlay)
        cost = _doubt(effect) + STAYING * bool(opens)
        moves.append(Move(after, cost, after.top if has_left else None, has_left))
    if is_unseen or all(it.is_conditional for it in (*opens, *closes)):
        moves.append(Move(staying, STAYING if moves else 0))
    cheapest: dict[State, Move] = {}
    for move in sorted(moves, key=lambda it: it.cost):
        cheapest.setdefault(move.state, move)
    return list(cheapest.values())
