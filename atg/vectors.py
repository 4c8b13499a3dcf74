"""A table of vectors by word or by text, stored in one byte a number."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from atg.weights import read_weights, write_weights
from atg.words import split_words

Floats = NDArray[np.float32]


class Vectors:
    def __init__(self, keys: Sequence[str], rows: Floats) -> None:
        self.index = {key: row for row, key in enumerate(keys)}
        self.rows = rows

    @classmethod
    def read(cls, path: Path) -> Vectors:
        arrays, card = read_weights(path, "vectors")
        return cls(card["keys"], arrays["rows"].astype(np.float32) * arrays["scales"])

    def write(self, path: Path) -> None:
        scales = np.abs(self.rows).max(axis=1, keepdims=True, initial=1e-9) / np.float32(127)
        arrays = {"rows": np.rint(self.rows / scales).astype(np.int8), "scales": scales}
        write_weights(path, "vectors", arrays, {"keys": list(self.index)})

    def embed(self, text: str) -> Floats:
        """The direction of a text's known words, or zeros where it has none."""
        known = [self.index[word] for word in split_words(text) if word in self.index]
        return unit(self.rows[known].sum(axis=0))

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two texts: 1 for the same words, about 0 for unrelated or unknown ones."""
        return float(self.embed(first) @ self.embed(second))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
