"""What there is to explore: the activities, how they connect, and which adb can start."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from atg.errors import InputError
from atg.model import Transition, TransitionKind
from atg.source.manifest import Activity, Manifest

Edge = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Territory:
    activities: tuple[str, ...]
    launcher: str
    edges: frozenset[Edge]  # launches and returns
    launches: frozenset[Edge]
    entries: Mapping[str, Activity]  # for each activity that can be started: it, or its alias

    @classmethod
    def of(
        cls, manifest: Manifest, transitions: Iterable[Transition], *, as_root: bool = False
    ) -> Territory:
        """Android lets only root start an activity that is not exported."""
        if not manifest.launchers:
            raise InputError("the app has no launcher activity, so no explorer can run in it")
        declared = [*manifest.activities.values(), *manifest.aliases.values()]
        usable = [
            it
            for it in declared
            if (it.target or it.name) in manifest.activities
            and (it.is_exported or as_root)
            and it.attributes.get("enabled") != "false"
        ]
        launcher = manifest.launchers[0]
        entries = {launcher.name: launcher}
        entries |= {it.target or it.name: it for it in sorted(usable, key=_preference)}
        kinds = {
            (it.source.name, it.target.name, it.kind)
            for it in transitions
            if it.source != it.target and {it.source.name, it.target.name} <= {*manifest.activities}
        }
        return cls(
            activities=tuple(sorted(manifest.activities)),
            launcher=launcher.name,
            edges=frozenset(it[:2] for it in kinds),
            launches=frozenset(it[:2] for it in kinds if it[2] is TransitionKind.LAUNCH),
            entries=entries,
        )


def _preference(entry: Activity) -> tuple[bool, bool]:
    return entry.is_launcher, entry.target is None
