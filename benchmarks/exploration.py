"""Guided against unguided exploration, simulated on labelled graphs.

The simulated app behaves as the labels say. The guide knows only the graph that we build.
"""

import random
from collections.abc import Iterator
from statistics import mean

from atg.explore.schedule import Schedule
from atg.explore.session import Arrival, Progress, play
from atg.explore.territory import Territory
from pytest_atg_intent.inputs import Inputs
from pytest_atg_intent.whole_graph import activity_graph

from harness import Bench, Json

BUDGETS = {"10m": 600, "1h": 3600}
EPISODE = 60
SEEDS = 10
START_SECONDS = 3
ONWARD = 0.02  # the median chance, each second, that the explorer sets off a given transition
SPREAD = 1.5  # of that chance's logarithm: some transitions are far harder than others
BACK = 0.05  # the chance, each second, that it goes back
NEEDS_EXTRAS = 0.3  # the share of activities that close at once if they are started directly


class Simulated:
    """An app and a random explorer. Going back from the first activity opens the launcher."""

    def __init__(self, case: Json, launcher: str, seed: int) -> None:
        app, self._explorer = random.Random(f"app {seed}"), random.Random(f"explorer {seed}")
        self._onward: dict[str, list[tuple[str, float]]] = {}
        for source, target in sorted(case["edges"]):
            chance = min(ONWARD * app.lognormvariate(0, SPREAD), 0.5)
            self._onward.setdefault(_dotted(source), []).append((_dotted(target), chance))
        names = map(_dotted, case["activities"])
        self._startable = {launcher, *(name for name in names if app.random() >= NEEDS_EXTRAS)}
        self._launcher = launcher
        self._stack: list[str] = []
        self._clock = 0.0

    def now(self) -> float:
        return self._clock

    def start(self, activity: str) -> list[Arrival]:
        self._clock += START_SECONDS
        self._stack = [activity]
        return [Arrival(None, activity)] if activity in self._startable else []

    def explore(self, seconds: float) -> Iterator[Arrival]:
        ends, draw = self._clock + seconds, self._explorer.random
        while self._clock < ends:
            self._clock += 1
            here = self._stack[-1]
            if hit := [to for to, chance in self._onward.get(here, ()) if draw() < chance]:
                target = self._explorer.choice(hit)
                goes_back = target in self._stack
                kept = self._stack.index(target) if goes_back else len(self._stack)
                self._stack[kept:] = [target]
                yield Arrival(here, target, goes_back)
            elif draw() < BACK:
                source = here if len(self._stack) > 1 else None
                self._stack = self._stack[:-1] or [self._launcher]
                yield Arrival(source, self._stack[-1], goes_back=True)


def _dotted(name: str) -> str:
    return name.replace("$", ".")


def covered(
    case: Json, territory: Territory, budget: int, seed: int, *, is_guided: bool
) -> tuple[float, float]:
    """The shares of the labelled activities and transitions."""
    device, progress = Simulated(case, territory.launcher, seed), Progress(territory)
    if is_guided:
        list(play(Schedule(territory, budget, EPISODE), device, progress, budget))
    else:
        for arrival in (*device.start(territory.launcher), *device.explore(budget - device.now())):
            progress.note(arrival, 0)
    activities = set(map(_dotted, case["activities"]))
    edges = {(_dotted(source), _dotted(target)) for source, target in case["edges"]}
    return len(progress.seen & activities) / len(activities), len(progress.edges & edges) / len(
        edges
    )


def run(bench: Bench) -> dict[str, float]:
    scores: dict[str, list[tuple[float, float]]] = {}
    for name, case in bench.cases("graphs"):
        inputs = Inputs(bench.corpus.folder(case["app"]))
        manifest, graph = inputs.app.project.manifest, activity_graph(inputs, predicts=True)
        if not manifest.launchers:
            print(f"{name}: left out, as it has no launcher")
            continue
        for label, budget in BUDGETS.items():
            for mode in ("unguided", "guided", "guided_as_root"):
                territory = Territory.of(manifest, graph, as_root=mode == "guided_as_root")
                runs = [
                    covered(case, territory, budget, seed, is_guided=mode != "unguided")
                    for seed in range(SEEDS)
                ]
                activities, transitions = map(mean, zip(*runs, strict=True))
                scores.setdefault(f"{mode}_{label}", []).append((activities, transitions))
            if scores[f"guided_{label}"][-1][0] < scores[f"unguided_{label}"][-1][0]:
                bench.miss(f"{name} is covered less with the guide in {label}")
    return _report(scores)


def _report(scores: dict[str, list[tuple[float, float]]]) -> dict[str, float]:
    figures = {}
    print(f"{'simulated':24} activities  transitions  apps ahead  behind")
    for name, rows in scores.items():
        activities, transitions = map(mean, zip(*rows, strict=True))
        rival = scores[f"unguided_{name.rpartition('_')[2]}"]
        leads = [round(own[0] - other[0], 6) for own, other in zip(rows, rival, strict=True)]
        ahead, behind = sum(it > 0 for it in leads), sum(it < 0 for it in leads)
        print(f"{name:24} {activities:10.3f}  {transitions:11.3f}  {ahead:10}  {behind:6}")
        figures[f"{name}_activities"] = round(activities, 3)
        figures[f"{name}_transitions"] = round(transitions, 3)
    return figures
