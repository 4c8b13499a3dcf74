"""The trained network's forward pass in numpy. It mirrors training/network.py."""

from __future__ import annotations

from pathlib import Path

import msgspec
import numpy as np

from atg.errors import InputError
from atg.predict.encoders import load_encoders
from atg.predict.features import Design, Features, Pairs, adjacency, pair_rows
from atg.predict.sample import Sample
from atg.vectors import Floats
from atg.weights import read_weights

KIND = "predictor"
LAYERS = 2
EPSILON = 1e-2  # keeps the log of a distance finite
PAIRS_AT_ONCE = 50_000


class Card(msgspec.Struct):
    design: Design
    threshold: float


class Model:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.arrays, card = read_weights(path, KIND)
        try:
            self.card = msgspec.convert(card, Card)
        except msgspec.ValidationError as error:
            raise InputError(f"{path} has an unreadable model card: {error}") from error

    def probabilities(self, sample: Sample) -> Floats:
        """[source, target]: how likely a launch is, where the sample does not hold one."""
        features = Features(sample, self.card.design, load_encoders(self.card.design.text))
        visible = adjacency(len(sample.activities), sample.launches)
        try:
            scores = self._decode(features, visible)
        except (KeyError, ValueError) as error:
            raise InputError(f"{self._path} does not fit this version: train it again") from error
        probabilities: Floats = (1 + np.tanh(scores / 2)) / 2
        return probabilities

    def _encode(self, features: Features, visible: Pairs) -> Floats:
        names = self._linear("names", features.names)
        summaries = self._linear("summaries", features.summaries)
        state = np.hstack([names, summaries, features.nodes(visible)])
        edges = visible.astype(np.float32)
        for layer in range(LAYERS):
            along = self._pass(f"layers.{layer}.along", _relu(state) if layer else state, edges.T)
            back = self._pass(f"layers.{layer}.back", _relu(state) if layer else state, edges)
            state = np.hstack([along, back])
            state -= state.mean(axis=1, keepdims=True)
            state /= np.sqrt(state.var(axis=1, keepdims=True) + 1e-5)
        return state

    def _pass(self, name: str, state: Floats, senders: Floats) -> Floats:
        """One round of messages, where senders[node] marks those that the node hears."""
        heard = senders + np.eye(len(senders), dtype=np.float32)
        if self.card.design.network == "gin":
            return self._perceptron(f"{name}.nn", heard @ state)
        scale = heard.sum(axis=1) ** -0.5
        mixed = (scale[:, None] * heard * scale) @ state
        passed: Floats = mixed @ self.arrays[f"{name}.lin.weight"].T + self.arrays[f"{name}.bias"]
        return passed

    def _decode(self, features: Features, visible: Pairs) -> Floats:
        latent = self._encode(features, visible)
        mass = self._linear("mass", latent).T
        nodes, planes = features.nodes(visible), features.planes(visible)
        as_source, as_target = self._linear("source", nodes), self._linear("target", nodes)
        step = max(1, PAIRS_AT_ONCE // len(latent))
        blocks = []
        for start in range(0, len(latent), step):
            rows = slice(start, start + step)
            distance = np.square(latent[rows, None] - latent).mean(axis=-1)
            hidden = self._linear("pair", pair_rows(planes, rows)) + as_source[rows, None]
            evidence = self._perceptron("evidence", _relu(hidden + as_target))[..., 0]
            blocks.append(mass - np.log(distance + EPSILON) + evidence)
        return np.vstack(blocks)

    def _perceptron(self, name: str, inputs: Floats) -> Floats:
        return self._linear(f"{name}.2", _relu(self._linear(f"{name}.0", inputs)))

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self.arrays[f"{name}.weight"].T + self.arrays[f"{name}.bias"]
        return outputs


def _relu(values: Floats) -> Floats:
    return np.maximum(values, 0)
