"""A training set: one sample a line, extracted from a folder of apps."""

from __future__ import annotations

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from atg.app import App
from atg.errors import InputError, Problem
from atg.llm import Chat, ServerError
from atg.predict.extract import activities_of, launches_of, sample_of
from atg.predict.sample import Launch, Sample
from atg.predict.summaries import Summariser

GRAPHS = "graphs.jsonl"
SKIPPED = "skipped.tsv"
# In an app's folder: real transitions, in the JSON form of `atg-intent graph`.
KNOWN_GRAPH = "atg-graph.json"
# Training holds all the pairs of a batch's apps at once.
MOST_ACTIVITIES = 300


class _Edge(msgspec.Struct):
    source: str = msgspec.field(name="from")
    target: str = msgspec.field(name="to")
    kind: str = "launch"
    origin: str = msgspec.field(name="source", default="observed")


class _KnownGraph(msgspec.Struct):
    activity_transitions: list[_Edge]


@dataclass(frozen=True)
class Extractor:
    cache: Path | None
    server: tuple[str, str] | None  # an LLM's address and model
    seconds: float

    def collect(
        self, apps: Path, folder: Path, progress: Callable[[int, int], None]
    ) -> list[Problem]:
        """Add the apps that the set in `folder` has not met. Returns those that were skipped."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in (GRAPHS, SKIPPED):
            (folder / name).touch()
        lines = (folder / SKIPPED).read_text(encoding="utf-8").splitlines()
        met = {line.partition("\t")[0] for line in lines} | {s.app for s in read_set(folder)}
        paths = [path for path in app_folders(apps) if path.name not in met and path != folder]
        skipped = []
        for done, (path, result) in enumerate(self._results(paths), 1):
            if isinstance(result, Sample):
                name, line = GRAPHS, msgspec.json.encode(result)
            else:
                name, line = SKIPPED, f"{path.name}\t{' '.join(result.split())}".encode()
                skipped.append(Problem(path.name, f"skipped: {result}"))
            with (folder / name).open("ab") as file:
                file.write(line + b"\n")
            progress(done, len(paths))
        return skipped

    def _results(self, paths: list[Path]) -> Iterator[tuple[Path, Sample | str]]:
        """Each app's sample, or why it has none. Only a process can be stopped at a time limit."""
        pending = deque(paths)
        while pending:
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=20) as worker:
                while pending:
                    path = pending.popleft()
                    try:
                        yield path, worker.apply_async(self._attempt, [path]).get(self.seconds)
                    except multiprocessing.TimeoutError:
                        yield path, f"took more than {self.seconds:g} seconds"
                        break

    def _attempt(self, path: Path) -> Sample | str:
        chat = Chat(*self.server, self.cache) if self.server else None
        try:
            return self._extract(path, Summariser(chat, None))
        except ServerError:
            raise
        except InputError as error:
            return str(error).replace(str(path), "its folder")
        except Exception as error:  # one app must not end hours of work
            return f"failed: {error!r}"

    def _extract(self, path: Path, summariser: Summariser) -> Sample:
        app = App.load(path, cache=self.cache)
        names = [screen.name for screen in activities_of(app)]
        if not 2 <= len(names) <= MOST_ACTIVITIES:
            raise InputError(f"it needs 2 to {MOST_ACTIVITIES} activities, and has {len(names)}")
        confirmed = _confirmed(path / KNOWN_GRAPH, names)
        transitions = launches_of(app, with_triggers=True)
        launches = tuple(
            Launch(*ends, t.trigger.cls.rpartition(".")[2], summariser.widget(t.trigger))
            if t.trigger
            else Launch(*ends)
            for ends, t in transitions.items()
        )
        sample = sample_of(app, summariser)
        return msgspec.structs.replace(
            sample, app=path.name, launches=launches, confirmed=confirmed
        )


def app_folders(apps: Path) -> list[Path]:
    return sorted(path for path in apps.iterdir() if path.is_dir() and path.name[0] != ".")


def read_set(folder: Path) -> list[Sample]:
    path = folder / GRAPHS
    samples = []
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
        try:
            if line.strip():
                samples.append(msgspec.json.decode(line, type=Sample))
        except msgspec.DecodeError as error:
            raise InputError(f"{path}:{number}: {error}") from error
    return sorted(samples, key=lambda sample: sample.app)


def _confirmed(path: Path, names: list[str]) -> tuple[Launch, ...]:
    if not path.exists():
        return ()
    try:
        graph = msgspec.json.decode(path.read_text("utf-8-sig", "replace"), type=_KnownGraph)
    except msgspec.DecodeError as error:
        raise InputError(f"{path.name}: {error}") from error
    return tuple(
        Launch(names.index(edge.source), names.index(edge.target))
        for edge in graph.activity_transitions
        if edge.kind == "launch"
        and edge.origin != "predicted"
        and {edge.source, edge.target} <= set(names)
    )
