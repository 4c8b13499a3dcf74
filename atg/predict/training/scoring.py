"""How well hidden launches are found among all pairs, by the network and by plain rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from atg.predict.features import Pairs
from atg.predict.training.batches import FOLDS, Example, Question, join
from atg.predict.training.network import Network

Scores = NDArray[Any]
Figures = dict[str, float]
THRESHOLDS = np.linspace(0.001, 0.999, 999)


def _degree(question: Question) -> Scores:
    launching, launched = question.visible.sum(axis=1) + 1, question.visible.sum(axis=0) + 1
    shares: Scores = np.outer(launching, launched) / len(launched) ** 2
    return shares


def _literal(question: Question) -> Scores:
    rows = question.example.sample.mentions.get("literal")
    if not rows:
        return np.zeros_like(question.visible)
    return np.array([[digit == "0" for digit in row] for row in rows])


BASELINES: dict[str, Callable[[Question], Scores]] = {
    "Degree of both ends": _degree,
    "Add the reverse edges": lambda question: question.visible.T,
    "`X.class` in the activity's file": _literal,
}


class Exam:
    """The same hidden launches for every model and baseline that is given the same seed."""

    def __init__(self, examples: Sequence[Example], seed: int, device: str) -> None:
        random = np.random.default_rng(seed)
        self._questions = [q for example in examples for q in example.for_scoring(random)]
        self.batch = join(self._questions, device)
        self._labels: Pairs = self.batch.labels.cpu().numpy() > 0
        self._ends = np.cumsum([question.asked.sum() for question in self._questions])[:-1]

    def answer(self, network: Network) -> Scores:
        network.eval()
        with torch.no_grad():
            return network.decode(self.batch, network.encode(self.batch)).sigmoid().cpu().numpy()

    def answer_by(self, rule: Callable[[Question], Scores]) -> Scores:
        return np.concatenate([rule(q)[q.asked] for q in self._questions]).astype(np.float64)

    def ranking(self, scores: Scores) -> float:
        """Average precision within an app, averaged over the questions that have an answer."""
        parts = zip(np.split(scores, self._ends), np.split(self._labels, self._ends), strict=True)
        values = [average_precision(part, labels) for part, labels in parts if labels.any()]
        return float(np.mean(values)) if values else 0.0

    def best_threshold(self, scores: Scores, missing: float = 1 / FOLDS) -> float:
        """The middle of the thresholds with the best F1, were that share of launches hidden."""
        f1 = self._at(scores, THRESHOLDS, missing * FOLDS)[2]
        best = np.flatnonzero(f1 == f1.max())
        return round(float(THRESHOLDS[best[len(best) // 2]]), 3)

    def figures(self, scores: Scores, threshold: float) -> Figures:
        precision, recall, f1 = self._at(scores, np.array([threshold, 0.5]))
        figures = {
            "average_precision": self.ranking(scores),
            "precision": precision[0],
            "recall": recall[0],
            "f1": f1[0],
            "f1_at_half": f1[1],
            "threshold": threshold,
        }
        return {name: round(float(value), 4) for name, value in figures.items()}

    def _at(self, scores: Scores, thresholds: Scores, weight: float = 1) -> list[Scores]:
        """Precision, recall and F1 at each threshold. A hidden launch counts `weight` times."""
        right = weight * _reaching(scores[self._labels], thresholds)
        said = right + _reaching(scores[~self._labels], thresholds)
        true = weight * self._labels.sum()
        return [right / np.maximum(total, 1e-9) for total in (said, true, (said + true) / 2)]


def average_precision(scores: Scores, labels: Pairs) -> float:
    """Tied pairs share the precision of their whole group, so their order earns nothing."""
    true = scores[labels]
    return float(np.mean(_reaching(true, true) / _reaching(scores, true)))


def _reaching(scores: Scores, thresholds: Scores) -> Scores:
    return len(scores) - np.searchsorted(np.sort(scores), thresholds)
