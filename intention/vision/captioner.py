"""Captions an icon with a trained network, in numpy alone."""

from __future__ import annotations

import heapq
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from atg.weights import read_weights, shipped

from .images import Box, crop
from .views import views_of

if TYPE_CHECKING:
    from atg.source.project import Project

KIND = "captioner"
MAX_WORDS = 4
EDGE = 0  # the word that starts and ends every caption
POOL = 0  # in an encoder's list of widths
LEAST_SPREAD = 0.02  # keeps noise on a blank picture from being stretched into a shape
_LEAST_LIKELY = 0.02  # of the beginnings of a caption that are followed up

Floats = NDArray[np.float32]
# Of a caption: minus its probability, its words, each view's probability, the LSTM's state.
_Beginning = tuple[float, tuple[int, ...], Floats, Floats]


class Caption(NamedTuple):
    text: str | None  # None when unsure, or for what is no icon
    confidence: float  # the probability of the likeliest caption, whether or not it is given


_NOTHING = Caption(None, 0.0)


class Captioner:
    def __init__(self, weights: Path | None = None) -> None:
        arrays, self.card = read_weights(weights or shipped(KIND), KIND)
        self._arrays = {name: array.astype(np.float32) for name, array in arrays.items()}

    def caption(self, image: Image.Image) -> Caption:
        views = views_of(image)
        if views is None:
            return _NOTHING
        text, confidence = self.likeliest(views)
        return Caption(text if confidence >= self.card["threshold"] else None, round(confidence, 3))

    def caption_at(self, screenshot: Image.Image, box: Box) -> Caption:
        """For the widget with these bounds."""
        image = crop(screenshot, box)
        return self.caption(image) if image else _NOTHING

    def caption_drawable(self, project: Project, name: str) -> Caption:
        """For a vector or bitmap of the app, by its bare name."""
        from .drawables import draw_drawable

        image = draw_drawable(project, name)
        return self.caption(image) if image else _NOTHING

    def likeliest(self, views: Floats) -> Caption:
        """The best caption however unlikely, by a best-first search. The views vote equally."""
        features = self._encode(views)
        start = np.zeros((2, len(self._arrays["lstm.weight_hh_l0"].T)), np.float32)
        pending: list[_Beginning] = [(-1.0, (EDGE,), np.ones(len(views), np.float32), start)]
        while pending:
            cost, words, so_far, state = heapq.heappop(pending)
            if len(words) > 1 and words[-1] == EDGE:
                if len(words) > 2:
                    return Caption(" ".join(self.card["words"][w] for w in words[1:-1]), -cost)
            elif len(words) <= MAX_WORDS + 1:
                state = self._remember(words[-1], state)
                each = so_far[:, None] * self._next_word(features, state[0])
                mean = each.mean(axis=0)
                for word in np.flatnonzero(mean >= _LEAST_LIKELY).tolist():
                    heapq.heappush(
                        pending, (-float(mean[word]), (*words, word), each[:, word], state)
                    )
        return _NOTHING

    def _encode(self, views: Floats) -> Floats:
        maps = views - views.mean(axis=(1, 2), keepdims=True)
        maps /= np.sqrt(np.square(maps).mean(axis=(1, 2, 3), keepdims=True)) + LEAST_SPREAD
        for number, width in enumerate(self.card["layers"]):
            count, side, _, depth = maps.shape
            if width == POOL:
                maps = maps.reshape(count, side // 2, 2, side // 2, 2, depth).max(axis=(2, 4))
            else:
                padded = np.pad(maps, ((0, 0), (1, 1), (1, 1), (0, 0)))
                patches = sliding_window_view(padded, (3, 3, depth), axis=(1, 2, 3))
                sums = self._linear(f"conv{number}", patches.reshape(count * side * side, -1))
                maps = np.maximum(sums, 0).reshape(count, side, side, width)
        flat = maps.transpose(0, 3, 1, 2).reshape(len(views), -1)
        return np.maximum(self._linear("project", flat), 0)

    def _remember(self, word: int, state: Floats) -> Floats:
        """One step of the LSTM. Its state is its output, then its memory."""
        arrays = self._arrays
        gates = arrays["lstm.weight_ih_l0"] @ arrays["embed.weight"][word]
        gates += arrays["lstm.weight_hh_l0"] @ state[0]
        gates = (gates + arrays["lstm.bias_ih_l0"] + arrays["lstm.bias_hh_l0"]).reshape(4, -1)
        enter, keep, _, show = (np.tanh(gates / 2) + 1) / 2
        memory = keep * state[1] + enter * np.tanh(gates[2])
        return np.stack([show * np.tanh(memory), memory])

    def _next_word(self, features: Floats, said: Floats) -> Floats:
        joined = np.hstack([features, np.tile(said, (len(features), 1))])
        scores = self._linear("choose", np.maximum(self._linear("merge", joined), 0))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def _linear(self, name: str, values: Floats) -> Floats:
        result: Floats = values @ self._arrays[f"{name}.weight"].T + self._arrays[f"{name}.bias"]
        return result


@cache
def shipped_captioner() -> Captioner:
    return Captioner()
