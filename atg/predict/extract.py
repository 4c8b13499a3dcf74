"""An app becomes a sample."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from atg.model import Screen, Transition, TransitionKind
from atg.predict.mentions import find_mentions
from atg.predict.sample import Activity, Launch, Sample
from atg.predict.summaries import Summariser

if TYPE_CHECKING:
    from atg.app import App

_LINKING_RESOURCE = re.compile(r"(?:^|/)(?:layout|menu|navigation|xml)(?:-[^/]*)?/[^/]*\.xml$")
# Most intents with these actions are meant for other apps.
_COMMON_ACTIONS = {f"android.intent.action.{name}" for name in ("MAIN", "VIEW", "SEND")}


def activities_of(app: App) -> list[Screen]:
    screens = map(app.screens.named, sorted(app.project.manifest.activities))
    return [screen for screen in screens if screen]


def sample_of(app: App, summariser: Summariser) -> Sample:
    """Trigger widgets are left out: only training needs them, and adds them."""
    screens = activities_of(app)
    return Sample(
        app=app.project.root.name,
        activities=tuple(_activity(app, screen, summariser) for screen in screens),
        launches=tuple(Launch(*ends) for ends in launches_of(app, with_triggers=False)),
        mentions=_mentions(app, [screen.name for screen in screens]),
    )


def launches_of(app: App, *, with_triggers: bool) -> dict[tuple[int, int], Transition]:
    """A transition for each launch between two activities, by their positions in the sample."""
    positions = {screen: position for position, screen in enumerate(activities_of(app))}
    launches = {
        (positions[t.source], positions[t.target]): t
        for t in app.graph.activity_transitions(with_triggers)
        if t.kind is TransitionKind.LAUNCH
        and t.source != t.target
        and {t.source, t.target} <= positions.keys()
    }
    return dict(sorted(launches.items()))


def _activity(app: App, screen: Screen, summariser: Summariser) -> Activity:
    manifest = app.project.manifest
    declared = manifest.activities[screen.name]
    widgets = list(app.screens.tree(screen).walk())
    return Activity(
        name=screen.name,
        summary=summariser.activity(screen.name, app.screens.title(screen), widgets),
        parent=declared.parent,
        is_launcher=declared in manifest.launchers,
        is_exported=declared.is_exported,
        has_filter=bool(declared.filters),
    )


def _mentions(app: App, activities: list[str]) -> dict[str, tuple[str, ...]]:
    project = app.project
    actions: defaultdict[str, set[str]] = defaultdict(set)
    for entry in (*project.manifest.activities.values(), *project.manifest.aliases.values()):
        for intent_filter in entry.filters:
            actions[entry.target or entry.name] |= set(intent_filter.actions) - _COMMON_ACTIONS
    paths = [*project.code_files, *filter(_LINKING_RESOURCE.search, project.source_files)]
    return find_mentions(((path, project.files.text(path)) for path in paths), activities, actions)
