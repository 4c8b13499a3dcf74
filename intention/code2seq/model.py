"""The trained network, run with numpy alone. `training.network` is its twin in torch."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atg.weights import Arrays, Card, read_weights

from .paths import (
    ANSWER_WORDS,
    LABEL,
    LEAF_WORDS,
    PATH_NODES,
    RESERVED,
    Snippet,
    Vocabulary,
    paths_of,
)

KIND = "code2seq"

Floats = NDArray[np.float64]


class Guess(NamedTuple):
    word: str
    confidence: float  # of the answer up to and with this word


class Model:
    def __init__(self, arrays: Arrays, card: Card) -> None:
        self.card = card
        self.kinds, self.words = Vocabulary(card["kinds"]), Vocabulary(card["words"])
        # Double precision and rounding keep an answer the same on every processor.
        self._weights = {name: array.astype(np.float64) for name, array in arrays.items()}

    @classmethod
    def read(cls, path: Path) -> Model:
        return cls(*read_weights(path, KIND))

    def label(self, handler: Snippet) -> tuple[str, ...]:
        """As much of the label of the handler's widget as the model is sure of."""
        return self.sure_command(list(self.guesses(handler, LABEL)), self.card["threshold"])

    def sure_command(self, guesses: list[Guess], threshold: float) -> tuple[str, ...]:
        """An answer must start with one of the card's verbs: others are too often wrong."""
        words = tuple(it.word for it in guesses if it.confidence >= threshold)
        return words if words and words[0] in self.card["verbs"] else ()

    def guesses(self, snippet: Snippet, task: int) -> Iterator[Guess]:
        """The likeliest word at each step, until the answer ends."""
        paths = self._encode(snippet)
        keys = self._linear("keys", paths)
        embedding = self._weights["words.weight"]
        state = cell = paths.mean(axis=0)
        token, confidence = task, 1.0
        for _ in range(ANSWER_WORDS):
            state, cell = self._lstm("decoder.{}_l0", embedding[token], state, cell)
            energy = self._linear("energy", np.tanh(keys + self._linear("query", state)))
            seen = _softmax(energy[:, 0]) @ paths
            output = self._linear("output", np.tanh(self._linear("mix", np.hstack([state, seen]))))
            chances = _softmax(embedding @ output + self._weights["prior"])
            token = int(chances.argmax())
            if token < len(RESERVED):
                return
            confidence *= float(chances[token])
            yield Guess(self.words.tokens[token], round(confidence, 4))

    def _encode(self, snippet: Snippet) -> Floats:
        paths = paths_of(snippet, self.kinds, self.words)
        nodes = self._weights["kinds.weight"][paths[:, :PATH_NODES].T]
        words = self._weights["words.weight"][paths[:, PATH_NODES:]]
        leaves = words.reshape(len(paths), 2, LEAF_WORDS, -1).sum(axis=2).reshape(len(paths), -1)
        forward = self._read("encoder.{}_l0", nodes)
        backward = self._read("encoder.{}_l0_reverse", nodes[::-1])
        return np.tanh(self._linear("merge", np.hstack([forward, backward, leaves])))

    def _read(self, layer: str, steps: Floats) -> Floats:
        width = self._weights[layer.format("weight_hh")].shape[1]
        state = cell = np.zeros((steps.shape[1], width))
        for step in steps:
            state, cell = self._lstm(layer, step, state, cell)
        return state

    def _lstm(
        self, layer: str, given: Floats, state: Floats, cell: Floats
    ) -> tuple[Floats, Floats]:
        names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        of_given, of_state, *biases = (self._weights[layer.format(name)] for name in names)
        gates = given @ of_given.T + state @ of_state.T + sum(biases)
        admit, keep, fresh, show = np.split(gates, 4, axis=-1)
        cell = _sigmoid(keep) * cell + _sigmoid(admit) * np.tanh(fresh)
        return _sigmoid(show) * np.tanh(cell), cell

    def _linear(self, layer: str, given: Floats) -> Floats:
        result: Floats = given @ self._weights[f"{layer}.weight"].T + self._weights[f"{layer}.bias"]
        return result


def _sigmoid(values: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * values)


def _softmax(values: Floats) -> Floats:
    powers: Floats = np.exp(values - values.max())
    return powers / float(powers.sum())
