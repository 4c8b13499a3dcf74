"""The app's graph with all that is known of it: stated, predicted and observed."""

from collections.abc import Sequence
from pathlib import Path

from atg.app import App
from atg.model import Transition
from intention.screens.observed import joined, observed

from .inputs import Inputs
from .llm import Server
from .output import progress
from .reports.graph import GraphReport
from .settings import cache_folder


def whole_graph(inputs: Inputs, predicted: Sequence[Transition]) -> GraphReport:
    app = inputs.app
    with progress("screens") as advance:
        stated = app.graph.transitions(advance)
    between = app.graph.activity_transitions()
    seen = observed(app, inputs.library, between) if inputs.library else []
    transitions = joined([*stated, *predicted], seen)
    ends = (screen for it in transitions for screen in (it.source, it.target))
    return GraphReport(
        screens=sorted({*app.screens.all(), *ends}),
        transitions=transitions,
        activity_transitions=joined([*between, *predicted], seen),
        runtime_names={it.name: it.runtime_name for it in app.project.manifest.activities.values()},
    )


def predictions(
    app: App, weights: Path | None = None, server: Server | None = None
) -> list[Transition]:
    from atg.llm import Chat
    from atg.predict import Predictor

    if app.is_empty:
        return []
    return Predictor(app, weights, Chat(*server, cache_folder()) if server else None).transitions()


def activity_graph(inputs: Inputs, *, predicts: bool) -> list[Transition]:
    """Only the transitions between activities, without triggers, which takes far less reading."""
    app = inputs.app
    between = app.graph.activity_transitions(with_triggers=False)
    seen = observed(app, inputs.library, between) if inputs.library else []
    return joined([*between, *(predictions(app) if predicts else ())], seen)
