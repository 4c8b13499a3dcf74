"""The predictor's answers about one app. Nothing is loaded until one is asked for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import Problem
from atg.model import Origin, Screen, Transition, TransitionKind

if TYPE_CHECKING:
    from atg.app import App
    from atg.llm import Chat
    from atg.predict.inference import Model
    from atg.predict.sample import Sample
    from atg.vectors import Floats

# Memory grows with the square of the activities.
MOST_ACTIVITIES = 1500


class Predictor:
    def __init__(self, app: App, weights: Path | None = None, chat: Chat | None = None) -> None:
        self._app = app
        self._weights = weights
        self._chat = chat

    @property
    def threshold(self) -> float:
        """The least probability of a reported launch."""
        return self._model.card.threshold

    def probability(self, source: str, target: str) -> float | None:
        """How likely one activity is to launch another, by their qualified names.

        It is 1 for a launch in the static graph, and None where there is no answer.
        """
        if (source, target, TransitionKind.LAUNCH) in self._static:
            return 1.0
        positions = self._positions
        if source == target or source not in positions or target not in positions:
            return None
        return float(self._probabilities[positions[source], positions[target]])

    def transitions(self) -> list[Transition]:
        """Likely launches, each with its way back, that the static graph lacks."""
        if len(self._positions) < 2:
            return []
        found = []
        for row, column in self._likely_pairs():
            source, target = self._activities[row], self._activities[column]
            probability = round(float(self._probabilities[row, column]), 3)
            ways = [(source, target, TransitionKind.LAUNCH)]
            if self._stays_behind(source):
                ways.append((target, source, TransitionKind.RETURN))
            found += [
                Transition(start, end, kind, Origin.PREDICTED, probability)
                for start, end, kind in ways
                if (start.name, end.name, kind) not in self._static
            ]
        return found

    def _likely_pairs(self) -> Iterator[tuple[int, int]]:
        """Pairs past the threshold that two facts also support.

        The static graph misses so little that most high scores are launches which it ruled out
        on purpose. So nothing may be known to launch the target, and the source or a base class
        must name the target beside a call that starts an activity.
        """
        launched = {launch.target for launch in self._sample.launches}
        started = self._sample.mentions["started"]
        for row, column in zip(*(self._probabilities >= self.threshold).nonzero(), strict=True):
            if row != column and column not in launched and started[row][column] in "01":
                yield row, column

    def _stays_behind(self, activity: Screen) -> bool:
        return not self._app.project.manifest.activities[activity.name].has_no_history

    @cached_property
    def _static(self) -> set[tuple[str, str, TransitionKind]]:
        transitions = self._app.graph.activity_transitions(with_triggers=False)
        return {(t.source.name, t.target.name, t.kind) for t in transitions}

    @cached_property
    def _activities(self) -> list[Screen]:
        from atg.predict.extract import activities_of

        activities = activities_of(self._app)
        if len(activities) > MOST_ACTIVITIES:
            message = f"nothing is predicted for more than {MOST_ACTIVITIES} activities"
            self._app.project.problems.append(Problem("AndroidManifest.xml", message))
            return []
        return activities

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {activity.name: position for position, activity in enumerate(self._activities)}

    @cached_property
    def _model(self) -> Model:
        from atg.predict.inference import KIND, Model
        from atg.weights import shipped

        return Model(self._weights or shipped(KIND))

    @cached_property
    def _probabilities(self) -> Floats:
        return self._model.probabilities(self._sample)

    @cached_property
    def _sample(self) -> Sample:
        from atg.predict.extract import sample_of
        from atg.predict.summaries import Summariser

        return sample_of(self._app, Summariser(self._chat, self._app.project.problems))
