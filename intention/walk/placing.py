"""The widgets that a step may mean in a state, each with the cost of believing it.

A cost counts what would have to have happened unseen. Only the order of the sums matters.
"""

from functools import cache, lru_cache
from math import log2
from operator import attrgetter, itemgetter

from msgspec import Struct
from msgspec.structs import replace

from atg.app import App
from atg.model import CONTENT, HOLE, Role, Screen, ScreenKind, Widget
from intention.model import PLACED, Action, Locator, Operation, Reach

from .finder import Finder, Found, asked_ids, asked_texts
from .naming import agreement, name_words, suite_words
from .states import State

READINGS = 4  # of one step, for each path

COVERED = 0.7  # under an overlay that may have gone
REPLACED = 1.0  # a fragment that another has probably replaced
MODAL = 2.2  # under an overlay that is known to be open
POPUP = 1.0  # in a menu that may be showing as actions, or a drawer that is open
AUTOMATIC = 0.9  # a screen that the app opens by itself
PER_DOUBT = 0.06  # for each thing that the matcher had to assume
GUESSED = 1.0  # for a match that nothing in the source supports
COINCIDENCE = 1.5  # for taking the app's own words to be the user's data
NEXT = 1.6  # one transition away
LEFT = 2.0  # lower on the back stack
SAME_HOST = 2.6
JUMP = 3.2
PER_RIVAL = 0.5  # for each doubling of the screens that a jump could go to
NAMED = 0.6  # saved where the suite's names agree with the screen's
UNPLACED = 4.6
STOCK = 1.8  # saved by a widget of the framework, which any screen may show
AGAIN = 0.5  # for being on the very screen that the step before set out from
UNOPENED = 1.5  # a menu of a screen that is not even showing
HIDDEN = 0.15  # a widget that code must first make visible
MISFIT = 0.8  # typing into what is no field
LATER = 0.03  # of the fragments that a screen may start with, the first is the usual one
RUNNER_UP = 0.3  # the driver takes the first match


_cost = attrgetter("cost")


class Placing(Struct, frozen=True):
    cost: float
    found: Found | None
    reach: Reach
    locator: Locator | None = None  # as it was matched: in the default locale
    is_passing: bool = False  # the activity in front has moved on by itself, and is gone


class _View(Struct, frozen=True, cache_hash=True):
    """All of a state that bears on what is showing. Many differ only behind the foreground."""

    front: tuple[tuple[str, bool, bool], ...]
    is_sure: bool
    adrift_from: Screen | None


class Placer:
    def __init__(self, app: App) -> None:
        self._app = app
        self.finder = Finder(app)
        self.shown_by = cache(self._shown_by)
        self._views: dict[_View, dict[Screen, float]] = {}
        self._seen: dict[tuple[_View, Locator], list[Placing]] = {}
        self._placed: dict[object, list[Placing]] = {}

    def place(
        self, operation: Operation, state: State, chosen: str | None, may_move: bool
    ) -> list[Placing]:
        """The likeliest readings of a step, cheapest first.

        `chosen` is the label of the step before. Screens that are not showing are considered only
        with `may_move`.
        """
        if operation.locator is None or operation.in_webview:
            return [Placing(0, None, Reach.UNKNOWN, operation.locator)]
        names = suite_words(operation) | name_words(chosen if state.is_adrift else None)
        is_edit = operation.action in (Action.TYPE, Action.CLEAR)
        front = [(it.screen.name, it.is_stacked, it.opener is None) for it in state.front]
        view = _View(tuple(front), state.is_sure, state.adrift_from)
        behind = may_move and frozenset([it.screen.name for it in state.layers])
        key = (view, behind, operation.locator, names, is_edit)
        if (placed := self._placed.get(key)) is None:
            priced = [
                (it.cost + _unlikeliness(it.found, is_edit, names), it)
                for locator in self.finder.translations(operation.locator)
                for it in self._anywhere(locator, state, view, may_move)
            ]
            cheapest = sorted(priced, key=itemgetter(0))[:READINGS]
            placed = self._placed[key] = [replace(it, cost=cost) for cost, it in cheapest]
        return placed

    def arrived(self, placing: Placing, state: State) -> State:
        """With the widget's screen in front."""
        if placing.reach not in PLACED or not placing.found or not placing.found.screen:
            return state
        move = self._on if placing.reach is Reach.SHOWN else self._moved
        return move(state.finishing() if placing.is_passing else state, placing.found.screen)

    def _anywhere(
        self, locator: Locator, state: State, view: _View, may_move: bool
    ) -> list[Placing]:
        if (showing := self._views.get(view)) is None:
            showing = self._views[view] = self._showing(state)
        if (placings := self._seen.get((view, locator))) is None:
            placings = self._seen[view, locator] = self._nearby(locator, state, showing)
        if placings and min(map(_cost, placings)) < COVERED:
            return placings
        unplaced = self.finder.unplaced(locator)
        # Every dialog has an OK button, so one that is not showing is no evidence.
        is_anywhere = unplaced and unplaced.widget.role in (Role.CONFIRM, Role.CANCEL)
        is_anywhere = is_anywhere and _is_stock(unplaced)
        further = [] if is_anywhere or not may_move else self._further(locator, state, showing)
        if asked_texts(locator) and (further or unplaced):
            placings = [_as_coincidence(it) for it in placings]
        reach = Reach.UNPLACED if unplaced else Reach.UNKNOWN
        nowhere = Placing(UNPLACED - STOCK * _is_stock(unplaced), unplaced, reach, locator)
        return [*placings, *further, nowhere]

    def _shown_by(self, screen: Screen) -> list[Screen]:
        """A screen and all the content that it shows by itself."""
        shown = [screen]
        for parent in shown:
            shown += [it for it in self._app.graph.shown_with(parent) if it not in shown]
        return shown

    def _showing(self, state: State) -> dict[Screen, float]:
        costs: dict[Screen, float] = {}
        cover = 0.0
        used: Screen | None = None  # the content in front, which hides all that is not around it
        for layer in reversed(state.front):
            for rank, screen in enumerate(self.shown_by(layer.screen)):
                is_replaced = used is not None and used not in self.shown_by(screen)
                is_hidden = (is_replaced or state.is_adrift) and screen.kind in CONTENT
                cost = cover + REPLACED * is_hidden + LATER * log2(rank + 1)
                costs.setdefault(screen, cost + AGAIN * (screen == state.adrift_from))
            if layer.screen.is_overlay:
                cover = _cover(state)
            if used is None and layer.screen.kind in CONTENT:
                used = layer.screen
        for screen, cost in list(costs.items()):
            for popup in self._app.screens.popups(screen):
                for part in self.shown_by(popup) if popup.kind is ScreenKind.DRAWER else [popup]:
                    costs.setdefault(part, cost + POPUP)
        return costs

    def _nearby(self, locator: Locator, state: State, costs: dict[Screen, float]) -> list[Placing]:
        is_structural = not asked_ids(locator) and not asked_texts(locator)
        if is_structural and state.activity and state.top and not state.top.is_overlay:
            inner = tuple(it for it, cost in costs.items() if it.kind in CONTENT and cost < COVERED)
            found = [self.finder.in_window(locator, state.activity, inner)]
        else:
            found = self.finder.on_each(locator, costs)
        placings = []
        for matches in found:
            for rank, it in enumerate(matches[:3]):
                assert it.screen is not None
                cost = costs.get(it.screen, 0) + _doubt(it) + RUNNER_UP * rank
                placings.append(Placing(cost, it, Reach.SHOWN, locator))
        return placings

    def _on(self, state: State, screen: Screen) -> State:
        """The state in which a screen of the foreground activity is being used."""
        if state.holds(screen):
            return state.returning_to(screen)
        front = reversed(state.front)
        holder = next((it.screen for it in front if screen in self.shown_by(it.screen)), None)
        if holder is None:
            drawers = self._app.screens.popups(state.activity) if state.activity else []
            drawers = [it for it in drawers if it.kind is ScreenKind.DRAWER]
            return state.opening(
                next((it for it in drawers if screen in self.shown_by(it)), screen), None
            )
        if holder.is_overlay:
            return state.returning_to(holder)
        return state.without_overlays().opening(screen, None, is_stacked=False)

    def _further(
        self, locator: Locator, state: State, showing: dict[Screen, float]
    ) -> list[Placing]:
        holders = self.finder.holders(locator) or self._onward(locator, state)
        screens = [screen for screen in holders if screen not in showing]
        matches = [found[0] for screen in screens if (found := self.finder.on(locator, screen))]
        matches = [it for it in matches if not it.match.is_guess]
        rivals = PER_RIVAL * log2(len({it.widget.place for it in matches}) or 1)
        placings = []
        for it in matches:
            assert it.screen is not None
            cost, reach = self._distance(state, showing, it.screen)
            # A screen that moves on by itself, such as a splash screen, does not stay behind.
            is_passing = cost == AUTOMATIC and self._is_passed(state.activity, it.screen)
            cost += rivals * (1 if cost >= SAME_HOST else 0.2) + _doubt(it) + _cover(state)
            cost += UNOPENED * (it.screen.kind is ScreenKind.MENU)
            placings.append(Placing(cost, it, reach, locator, is_passing))
        return placings

    def _onward(self, locator: Locator, state: State) -> list[Screen]:
        """No search finds the toolbar's own buttons, so they are sought after a splash screen."""
        stock, activity = self.finder.unplaced(locator), state.activity
        if not stock or stock.widget.role not in (Role.OVERFLOW, Role.DRAWER_BUTTON):
            return []
        return self._app.graph.started_by(activity) if activity and self._is_bare(activity) else []

    def _is_passed(self, activity: Screen | None, target: Screen) -> bool:
        if activity is None or target.is_overlay or activity in self._app.graph.hosts(target):
            return False
        return self._is_bare(activity)

    def _is_bare(self, activity: Screen) -> bool:
        roles = {widget.role for widget in self._app.screens.tree(activity).walk()}
        return len(self.shown_by(activity)) == 1 and roles.isdisjoint((Role.BUTTON, Role.LIST))

    def _distance(
        self, state: State, showing: dict[Screen, float], screen: Screen
    ) -> tuple[float, Reach]:
        graph = self._app.graph
        entries = [it for it in graph.into(screen) if it.source in showing]
        hosts = graph.hosts(screen)
        if state.is_adrift and state.activity in hosts and screen.kind in CONTENT:
            is_next = any(it.source in (state.adrift_from, state.activity) for it in entries)
            return (REPLACED if is_next else NEXT), Reach.NEAR
        if not entries and state.activity not in hosts and screen.kind in CONTENT:
            opening = (host for host in hosts[:3] if screen in self.shown_by(host))
            entries = [it for host in opening for it in graph.into(host) if it.source in showing]
        if any(it.is_automatic for it in entries):
            return AUTOMATIC, Reach.NEAR
        reach = Reach.ELSEWHERE if state.is_sure else Reach.NEAR
        if entries:
            return (REPLACED if state.is_adrift else NEXT), reach
        if any(screen in self.shown_by(layer.screen) for layer in state.layers):
            return LEFT, reach
        return (SAME_HOST if state.activity in hosts else JUMP), reach

    def _moved(self, state: State, screen: Screen) -> State:
        """The state after an unseen move to a screen."""
        if state.holds(screen):
            return state.returning_to(screen)
        hosts = self._app.graph.hosts(screen)
        if screen.kind is not ScreenKind.ACTIVITY and hosts and state.activity not in hosts:
            known = (it.screen for it in reversed(state.layers) if it.screen in hosts)
            host = next(known, hosts[0])
            state = state.returning_to(host) if state.holds(host) else state.opening(host, None)
            return self._on(state, screen)
        return state.without_overlays(ScreenKind.MENU, ScreenKind.DRAWER).opening(screen, None)


def _cover(state: State) -> float:
    """The cost of reaching past the overlay in front, if there is one."""
    if state.top is None or not state.top.is_overlay:
        return 0
    return MODAL if state.is_sure else COVERED


def _is_stock(found: Found | None) -> bool:
    return found is not None and found.widget.place is None


def _doubt(found: Found) -> float:
    is_template = HOLE in (found.widget.id or "") and found.match.doubt > 0
    is_astray = found.match.is_guess and found.widget.role is Role.FIELD
    return PER_DOUBT * found.match.doubt + GUESSED * (
        found.match.is_guess + is_template + is_astray
    )


def _as_coincidence(placing: Placing) -> Placing:
    is_guess = placing.found is not None and placing.found.match.is_guess
    return replace(placing, cost=placing.cost + COINCIDENCE * is_guess)


@lru_cache(maxsize=4096)
def _is_gone(widget: Widget) -> bool:
    return any(it.attributes.get("visibility") == "gone" for it in widget.lineage())


def _unlikeliness(found: Found | None, is_edit: bool, names: frozenset[str]) -> float:
    """What speaks for or against a widget, wherever it is."""
    if found is None:
        return 0
    is_misfit = is_edit and found.widget.role != Role.FIELD
    # A page object is usually named after its screen, and so is a drawer's entry.
    return (
        MISFIT * is_misfit
        + HIDDEN * _is_gone(found.widget)
        - NAMED * agreement(found.screen, names)
    )
