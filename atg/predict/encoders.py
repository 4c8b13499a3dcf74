"""Names and summaries as vectors: the shipped Word2Vec, or the paper's BERT and MiniLM."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

import numpy as np

from atg.errors import InputError, require
from atg.vectors import Floats, Vectors, unit
from atg.words import shipped_vectors

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

TextKind = Literal["word2vec", "paper"]
NAME_MODEL = "google-bert/bert-base-cased"
SUMMARY_MODEL = "sentence-transformers/all-MiniLM-L12-v2"


class Encoder(Protocol):
    def __call__(self, texts: Sequence[str]) -> Floats: ...


class Encoders(NamedTuple):
    names: Encoder
    summaries: Encoder


def load_encoders(kind: TextKind, store: Path | None = None) -> Encoders:
    """`store` is a folder that keeps the paper's vectors, so that each text is encoded once."""
    if kind == "word2vec":
        return Encoders(_by_words, _by_words)
    return Encoders(_Transformer(NAME_MODEL, store), _Transformer(SUMMARY_MODEL, store))


def _by_words(texts: Sequence[str]) -> Floats:
    return np.stack([shipped_vectors().embed(text) for text in texts])


class _Transformer:
    def __init__(self, name: str, store: Path | None) -> None:
        self._name = name
        self._file = store / f"{name.rpartition('/')[2]}.safetensors" if store else None
        self._known: dict[str, Floats] = {}
        if self._file and self._file.exists():
            stored = Vectors.read(self._file)
            self._known = dict(zip(stored.index, stored.rows, strict=True))

    def __call__(self, texts: Sequence[str]) -> Floats:
        if new := sorted(set(texts) - self._known.keys()):
            rows = np.asarray(self._model.encode(new, show_progress_bar=False), np.float32)
            self._known.update(zip(new, rows, strict=True))
            if self._file:
                Vectors(list(self._known), np.stack(list(self._known.values()))).write(self._file)
        return unit(np.stack([self._known[text] for text in texts]))

    @cached_property
    def _model(self) -> SentenceTransformer:
        require("train", "sentence_transformers")
        from sentence_transformers import SentenceTransformer

        try:
            model: SentenceTransformer = SentenceTransformer(self._name)
        except OSError as error:
            raise InputError(f"cannot load {self._name} from the Hugging Face hub") from error
        return model
