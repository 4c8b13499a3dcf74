"""A sample as numbers. Training and inference share this, so they cannot drift apart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from atg.predict.encoders import Encoders, TextKind
from atg.predict.mentions import simple_name
from atg.predict.sample import FAR, MENTION_KINDS, Launch, Sample
from atg.vectors import Floats, unit
from atg.words import split_words

Pairs = NDArray[np.bool_]  # [source, target]
Plane = NDArray[Any]  # one feature of every pair


class Design(Struct, frozen=True):
    """The choices that inference must share with training."""

    text: TextKind = "word2vec"
    network: Literal["gin", "gcn"] = "gin"
    name: Literal["simple", "qualified", "no-suffix", "none"] = "simple"
    summaries: bool = True
    signals: bool = True  # without them, this is the paper's model


def activity_texts(sample: Sample, design: Design) -> tuple[list[str], list[str]]:
    names = [activity.name for activity in sample.activities]
    if design.name != "qualified":
        names = [simple_name(name) for name in names]
    if design.name == "no-suffix":
        names = [name.removesuffix("Activity") for name in names]
    return names, [activity.summary for activity in sample.activities]


def adjacency(size: int, launches: Iterable[Launch]) -> Pairs:
    edges = np.zeros((size, size), np.bool_)
    for launch in launches:
        edges[launch.source, launch.target] = launch.source != launch.target
    return edges


def unknown_pairs(visible: Pairs) -> Pairs:
    return ~visible & ~np.eye(len(visible), dtype=np.bool_)


class Features:
    """Whatever depends on edges is computed from the `visible` ones alone."""

    def __init__(self, sample: Sample, design: Design, encoders: Encoders) -> None:
        names, summaries = activity_texts(sample, design)
        self.names = encoders.names(names) * (design.name != "none")
        self.summaries = encoders.summaries(summaries) * design.summaries
        self._uses_signals = design.signals
        self._flags = np.array(
            [
                (a.is_launcher, a.is_exported, a.has_filter, bool(a.parent))
                for a in sample.activities
            ]
        )
        self._distances = [_distances(sample, kind) for kind in MENTION_KINDS]
        self._fixed = [*_mention_planes(self._distances), *_naming_planes(sample)]

    def nodes(self, visible: Pairs) -> Floats:
        incoming, outgoing = visible.sum(axis=0), visible.sum(axis=1)
        size = len(visible)
        columns = [
            *self._flags.T,
            incoming == 0,
            outgoing == 0,
            np.log1p(incoming),
            np.log1p(outgoing),
            incoming / size,
            outgoing / size,
            np.full(size, 1 / size),
        ]
        return np.stack(columns, axis=1, dtype=np.float32) * self._uses_signals

    def planes(self, visible: Pairs) -> list[Plane]:
        edges = visible.astype(np.float32)
        peers = _without_diagonal(unit(edges) @ unit(edges).T)
        planes = [
            *self._fixed,
            visible.T,
            edges @ edges > 0,
            edges.T @ edges > 0,
            # How many of the activities that launch what the source does also launch the target.
            peers @ edges / (peers.sum(axis=1, keepdims=True) + 1),
            *(_found_share(distances, visible) for distances in self._distances),
        ]
        return planes if self._uses_signals else [np.zeros_like(visible)] * len(planes)


def pair_rows(planes: Sequence[Plane], sources: slice = slice(None)) -> Floats:
    """[source, target, feature] for some sources: a large app's pairs do not fit at once."""
    return np.stack([plane[sources] for plane in planes], axis=-1, dtype=np.float32)


def _distances(sample: Sample, kind: str) -> NDArray[np.uint8]:
    size = len(sample.activities)
    digits = "".join(sample.mentions.get(kind, ())) or str(FAR) * size**2
    distances = np.frombuffer(digits.encode(), np.uint8).reshape(size, size) - np.uint8(ord("0"))
    np.fill_diagonal(distances, FAR)
    return distances


def _mention_planes(kinds: list[NDArray[np.uint8]]) -> Iterable[Plane]:
    for distances in kinds:
        yield from (distances <= limit for limit in range(FAR))
        nearest = (distances == distances.min(axis=0)) & (distances < FAR)
        yield (nearest / np.maximum(nearest.sum(axis=0), 1)).astype(np.float32)
        yield distances.T == 0


def _found_share(distances: NDArray[np.uint8], visible: Pairs) -> Floats:
    """Of the activities that mention the target from as far, the share known to launch it."""
    shares = np.zeros((FAR + 1, len(visible)), np.float32)
    for distance in range(FAR):
        alike = distances == distance
        shares[distance] = (alike & visible).sum(axis=0) / np.maximum(alike.sum(axis=0), 1)
    return np.take_along_axis(shares, np.minimum(distances, FAR), axis=0)


def _naming_planes(sample: Sample) -> Iterable[Plane]:
    names = np.array([activity.name for activity in sample.activities])
    is_parent = names[:, None] == np.array([a.parent or "" for a in sample.activities])
    yield is_parent
    yield is_parent.T
    packages = np.array([name.rpartition(".")[0] for name in names])
    yield packages[:, None] == packages
    words = [set(split_words(simple_name(name))) - {"activity"} for name in names]
    vocabulary = sorted(set().union(*words))
    bags = unit(np.array([[word in own for word in vocabulary] for own in words], np.float32))
    yield bags @ bags.T


def _without_diagonal(square: Floats) -> Floats:
    np.fill_diagonal(square, 0)
    return square
