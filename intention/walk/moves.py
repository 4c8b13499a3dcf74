"""Where a gesture on a widget leaves the app."""

from dataclasses import dataclass

from atg.model import Effect, EffectKind, Handler, Role, Screen, ScreenKind, Widget

from .states import State

CHOICES = 4
PER_CALL = 0.02  # what a handler does itself is likelier than what its helpers do
DOUBT = 0.1  # for a move that happens only under some condition
STAYING = 0.25
ASIDE = 0.3  # a dialog that only some branch shows is mostly an error or a warning

_PASSIVE = frozenset({Role.FIELD, Role.TOGGLE, Role.RADIO, Role.SLIDER})
_CLOSING = frozenset({Role.CONFIRM, Role.CANCEL})


@dataclass(frozen=True, slots=True)
class Move:
    state: State
    cost: float = 0.0
    shows: Screen | None = None
    goes_back: bool = False


def back(state: State) -> Move:
    after = state.going_back()
    # Back may close the keyboard instead, and a replaced fragment may not be on the stack.
    is_sure = state.is_sure and state.top is not None and state.top.is_overlay
    return Move(after.sure(is_sure), shows=after.top, goes_back=True)


def _dismissed(state: State, widget: Widget) -> State:
    """The framework closes a menu on any choice, and a dialog on its buttons and items."""
    state = state.without_overlays(ScreenKind.MENU, ScreenKind.DRAWER)
    is_choice = any(w.role in _CLOSING or w.position is not None for w in widget.lineage())
    return state.going_back() if is_choice and state.top and state.top.is_overlay else state


def _closed(state: State, effect: Effect) -> State:
    if "finish" in (effect.detail or "").lower():
        return state.finishing()
    if "dismiss" in (effect.detail or "").lower() or "close" in (effect.detail or "").lower():
        return state.going_back() if state.top and state.top.is_overlay else state
    return state.without_overlays().going_back()


def _doubt(effect: Effect) -> float:
    return PER_CALL * effect.depth + DOUBT * effect.is_conditional


def _opened(state: State, effect: Effect, closes: list[Effect], index: int) -> Move:
    screen = effect.screen
    assert screen is not None
    cost = _doubt(effect) + ASIDE * (effect.is_conditional and screen.is_overlay)
    if not screen.is_overlay and screen != state.top and state.holds(screen):
        after = state.returning_to(screen)
        if after != state.without_overlays():
            return Move(after, cost, screen, goes_back=True)
    if closes and screen.kind is ScreenKind.ACTIVITY:
        state = _closed(state, closes[0])
    return Move(state.opening(screen, index), cost, screen)


def after_gesture(
    state: State, widget: Widget, handler: Handler | None, popup: Screen | None, index: int
) -> list[Move]:
    """Each state that the gesture may lead to. The next steps choose among them."""
    if popup is not None:
        under = state.without_overlays(ScreenKind.MENU)
        return [Move(under.opening(popup, index), shows=popup)]
    effects = handler.effects if handler else ()
    opens = [it for it in effects if it.kind is EffectKind.OPEN and it.screen]
    closes = [it for it in effects if it.kind is EffectKind.CLOSE]
    if widget.role is Role.UP and not opens:
        return [back(state.without_overlays())]
    is_lost = any(it.kind in (EffectKind.UNKNOWN, EffectKind.LEAVE) for it in effects)
    is_followed = bool(opens or closes) or widget.role in _PASSIVE | {Role.CANCEL}
    state = _dismissed(state, widget).sure(state.is_sure and is_followed and not is_lost)
    moves = [_opened(state, it, closes, index) for it in opens]
    for effect in closes:
        after = _closed(state, effect)
        cost = _doubt(effect) + DOUBT * bool(opens)
        moves.append(Move(after, cost, after.top if after != state else None, after != state))
    if all(it.is_conditional for it in (*opens, *closes)):
        moves.append(Move(state, STAYING if moves else 0))
    cheapest = {move.state: move for move in sorted(moves, key=lambda it: -it.cost)}
    return sorted(cheapest.values(), key=lambda it: it.cost)[:CHOICES]
