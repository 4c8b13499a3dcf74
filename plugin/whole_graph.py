"""The app's graph with all that is known of it: stated, predicted and observed."""

from collections.abc import Sequence

from atg.app import App
from atg.model import Transition
from intention.screens.observed import joined, observed

from .inputs import Inputs
from .output import progress
from .reports.graph import GraphReport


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


def predictions(app: App) -> list[Transition]:
    """Those of the shipped predictor."""
    from atg.predict import Predictor

    return [] if app.is_empty else Predictor(app).transitions()


def activity_graph(inputs: Inputs, *, predicts: bool) -> list[Transition]:
    """Only the transitions between activities, without triggers, which takes far less reading."""
    app = inputs.app
    between = app.graph.activity_transitions(with_triggers=False)
    seen = observed(app, inputs.library, between) if inputs.library else []
    return joined([*between, *(predictions(app) if predicts else ())], seen)
