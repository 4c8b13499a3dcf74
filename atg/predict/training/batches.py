"""Apps with some launches hidden, joined into tensors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor

from atg.predict.encoders import Encoders
from atg.predict.features import Features, Pairs, adjacency, pair_rows, unknown_pairs
from atg.predict.sample import Launch, Sample
from atg.predict.training.settings import Settings

FOLDS = 5  # a fifth of the launches are hidden at a time
# An analysis that misses one launch of a target often misses them all.
HIDDEN_TARGETS = 0.05


class Example:
    """A sample's features and labels."""

    def __init__(self, sample: Sample, settings: Settings, encoders: Encoders) -> None:
        self.sample = sample
        self.features = Features(sample, settings.design, encoders)
        self.found = adjacency(len(sample.activities), sample.launches)
        self.confirmed = adjacency(len(sample.activities), sample.confirmed)
        self.launches = np.array([(x.source, x.target) for x in sample.launches], int).reshape(
            -1, 2
        )
        types, summaries = widget_texts(sample)
        self.widget_types = encoders.names(types)[1:] * (settings.widgets != "summary")
        self.widget_summaries = encoders.summaries(summaries)[1:] * (settings.widgets != "type")

    def corrupt(self, settings: Settings, random: Generator) -> None:
        """The paper's two noise tests: add false launches, or flip any pair."""
        if settings.noise == "flip":
            flips = random.random(self.found.shape) < settings.noise_rate
            self.found = self.found ^ (flips & ~np.eye(len(flips), dtype=np.bool_))
        else:
            count = round(settings.noise_rate * self.found.sum())
            self.found = self.found | _draw(unknown_pairs(self.found), count, random)

    def for_training(self, settings: Settings, random: Generator) -> Question:
        hidden = random.random(self.found.shape) < 1 / FOLDS
        hidden |= random.random(len(hidden)) < HIDDEN_TARGETS
        question = self._without(hidden)
        if settings.sampling == "balanced":
            true = question.asked & question.truth
            false = _draw(question.asked & ~true, max(int(true.sum()), 1), random)
            return question._replace(asked=true | false)
        return question

    def for_scoring(self, random: Generator) -> list[Question]:
        """One question for each fifth, so that every launch is hidden exactly once."""
        folds = np.full(self.found.shape, -1)
        folds[self.found] = random.permutation(int(self.found.sum())) % FOLDS
        return [self._without(folds == fold) for fold in range(max(folds.max(), 0) + 1)]

    def _without(self, hidden: Pairs) -> Question:
        visible = self.found & ~hidden
        return Question(self, visible, unknown_pairs(visible), self.found | self.confirmed)


class Question(NamedTuple):
    """Messages pass over `visible` edges, and `asked` pairs are predicted. No pair is both."""

    example: Example
    visible: Pairs
    asked: Pairs
    truth: Pairs


@dataclass(frozen=True)
class Batch:
    names: Tensor
    summaries: Tensor
    nodes: Tensor
    visible: Tensor
    pairs: Tensor
    signals: Tensor
    labels: Tensor
    weights: Tensor
    launches: Tensor
    widget_types: Tensor
    widget_summaries: Tensor


def widget_texts(sample: Sample) -> tuple[list[str], list[str]]:
    """The placeholder comes first, so that an app with no launch still has a text to encode."""
    launches = (Launch(0, 0), *sample.launches)
    return [launch.widget for launch in launches], [launch.summary for launch in launches]


def join(questions: Sequence[Question], device: str) -> Batch:
    parts = []
    offset = 0
    for question in questions:
        parts.append(_arrays(question, offset))
        offset += len(question.visible)
    tensors = {
        name: torch.from_numpy(np.concatenate([part[name] for part in parts])).to(device)
        for name in parts[0]
    }
    for name in ("visible", "pairs", "launches"):
        tensors[name] = tensors[name].T.contiguous()
    return Batch(**tensors)


def _arrays(question: Question, offset: int) -> dict[str, NDArray[Any]]:
    example, visible, asked, truth = question
    features = example.features
    return {
        "names": features.names,
        "summaries": features.summaries,
        "nodes": features.nodes(visible),
        "visible": np.argwhere(visible) + offset,
        "pairs": np.argwhere(asked) + offset,
        "signals": pair_rows(features.planes(visible))[asked],
        "labels": truth[asked].astype(np.float32),
        # Pairs grow with the square of an app's size, and a few large apps must not decide all.
        "weights": np.full(asked.sum(), 1 / len(visible), np.float32),
        "launches": example.launches + offset,
        "widget_types": example.widget_types,
        "widget_summaries": example.widget_summaries,
    }


def _draw(candidates: Pairs, count: int, random: Generator) -> Pairs:
    drawn = np.zeros_like(candidates)
    drawn.flat[random.permutation(np.flatnonzero(candidates))[:count]] = True
    return drawn
