"""A test's steps as a row of visits to screens, with the transitions that led to each."""

from dataclasses import dataclass, field

from atg.model import Screen, ScreenKind
from intention.locators.values import GUESS
from intention.model import PLACED, Action, Reach, Step, Test

from .atlas import Atlas, Pair


@dataclass(slots=True)
class Visit:
    screen: Screen | None
    activity: Screen | None = None
    by: list[Pair] = field(default_factory=list)
    goes_back: bool = False
    is_evident: bool = False  # a step's widget is on it, or a step's handler leads to it
    steps: list[Step] = field(default_factory=list)
    beside: list[Screen] = field(default_factory=list)  # what else its steps used or passed

    @property
    def showing(self) -> list[Screen]:
        passed = (screen for pair in self.by for screen in pair)
        return list(filter(None, (self.activity, self.screen, *self.beside, *passed)))


def trail_of(test: Test, atlas: Atlas) -> list[Visit]:
    trail = _Trail(atlas)
    for step in (*test.setup, *test.steps):
        trail.take(step)
    return [visit for visit in trail.visits if visit.screen or visit.steps]


class _Trail:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self.visits: list[Visit] = []

    def take(self, step: Step) -> None:
        if not self.visits:
            self._start(step)
        is_placed = _is_placed(step) and step.screen in self._atlas
        if is_placed and step.screen:
            self._find(step.screen, step)
        self.visits[-1].steps.append(step)
        target = step.shows or step.opens
        if target and target in self._atlas and target != self.visits[-1].screen:
            self._lead(step, target)

    def _start(self, step: Step) -> None:
        """Only a launcher is sure to have been there before the first step."""
        before = [it for it in step.stack if it in self._atlas]
        activities = [it for it in before if it.kind is ScreenKind.ACTIVITY]
        is_evident = len(before) == 1 and before[0] in self._atlas.app.screens.launchers()
        screen, activity = (next(reversed(it), None) for it in (before, activities))
        self.visits.append(Visit(screen, activity, is_evident=is_evident))

    def _find(self, screen: Screen, step: Step) -> None:
        """The step's widget shows where the app has got to, whether or not a step said so."""
        last = self.visits[-1]
        activity = step.activity if step.activity in self._atlas else None
        is_around = screen == last.activity and not (last.screen and last.screen.is_overlay)
        if screen == last.screen or is_around:
            last.is_evident = True
            return
        is_back = step.reach is Reach.SHOWN and screen in step.stack
        by = [] if is_back else self._unseen_way(last, screen, activity)
        visit = Visit(screen, activity, by, is_back, is_evident=True)
        is_empty = not last.steps and activity == last.activity
        if is_empty and not screen.is_overlay and not (last.screen and last.screen.is_overlay):
            # An activity and the fragment that it starts with are one arrival.
            visit.by, visit.goes_back = [*last.by, *by], last.goes_back
            visit.beside = last.showing if last.is_evident else []
            self.visits.pop()
        self.visits.append(visit)

    def _unseen_way(self, last: Visit, screen: Screen, activity: Screen | None) -> list[Pair]:
        """A direct transition, or else those that need no gesture."""
        starts = list(filter(None, (last.screen, last.activity)))
        goals = [screen] if activity in (None, screen, last.activity) else [activity, screen]
        found: list[Pair] = []
        for goal in filter(None, goals):
            found += self._direct(starts, goal) or self._automatic(starts, goal)
            starts = [goal, *starts]
        return found

    def _direct(self, sources: list[Screen], target: Screen) -> list[Pair]:
        return [(it, target) for it in sources if (it, target) in self._atlas.launches][:1]

    def _automatic(self, starts: list[Screen], goal: Screen) -> list[Pair]:
        route = self._atlas.ways.route(starts, [goal], lambda way: way.is_automatic) or ()
        return [pair for way in route for pair in self._direct([way.source], way.target)]

    def _lead(self, step: Step, target: Screen) -> None:
        last = self.visits[-1]
        hosts = self._atlas.app.graph.hosts(target)
        is_elsewhere = hosts and last.activity not in hosts and not target.is_overlay
        activity = step.opens or (hosts[0] if is_elsewhere and step.goes_back else last.activity)
        activity = target if target in hosts else activity
        by: list[Pair] = []
        if not step.goes_back and step.operation.action is not Action.LAUNCH:
            owner = step.screen and self._atlas.app.screens.owner(step.screen)
            near = (step.screen, owner, *reversed(step.stack), last.activity)
            sources = list(filter(None, near))
            for goal in dict.fromkeys(filter(None, (step.opens, target))):
                by += self._direct(sources, goal)
                sources = [goal, *sources]
        # Where Back leads is a belief. It counts once a step finds its widget there.
        is_evident = step.operation.action is Action.LAUNCH or _is_placed(step)
        if not is_evident:
            by = []
        self.visits.append(Visit(target, activity, by, step.goes_back, is_evident))


def _is_placed(step: Step) -> bool:
    expectation = step.operation.expectation
    if expectation and expectation.is_negated:
        return False
    is_guess = step.doubt >= GUESS and step.reach is not Reach.SHOWN
    return step.widget is not None and step.reach in PLACED and not is_guess
