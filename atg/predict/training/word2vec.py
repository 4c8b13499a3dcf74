"""Word vectors from the words that apps show and the names that they declare."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from atg.errors import InputError
from atg.source.project import Project
from atg.vectors import Vectors, unit
from atg.words import split_words

SIZE = 64
MOST_WORDS = 12_000
# A word of fewer apps is a product's name, or has too few uses to be learned.
FEWEST_APPS = 3
MOST_SENTENCES_AN_APP = 3000
COMMON_SHARE = 0.003  # a word with this share of all text counts half
_STRING = re.compile(r'<string name="([^"]*)"[^>]*>([^<]*)<')
_VIEW_NAME = re.compile(r'"@\+?(?:id|string|drawable)/(\w+)"')
_DECLARED = re.compile(r"\b(?:class|fun|void) (\w+)")


def train_words(
    apps: Sequence[Path], epochs: int, seed: int, progress: Callable[[int, int], None]
) -> Vectors:
    from gensim.models import Word2Vec

    sentences: list[list[str]] = []
    spread: Counter[str] = Counter()
    for done, path in enumerate(apps, 1):
        own = _sentences(path)
        sentences += own
        spread.update({word for sentence in own for word in sentence})
        progress(done, len(apps))
    ranked = sorted(spread, key=lambda word: (-spread[word], word))[:MOST_WORDS]
    words = [word for word in ranked if spread[word] >= FEWEST_APPS]
    if not words:
        raise InputError(f"word vectors need words that {FEWEST_APPS} Android projects share")
    kept = set(words)
    corpus = [
        [word for word in sentence if word in kept] for sentence in sorted(sentences, key=_mix)
    ]
    # More than one worker would make the result depend on timing.
    model = Word2Vec(
        corpus,
        vector_size=SIZE,
        sg=1,
        min_count=1,
        sample=1e-4,
        epochs=epochs,
        seed=seed,
        workers=1,
    )
    rows = model.wv[words]
    # Skip-gram vectors share one direction, which would make every two texts look alike.
    rows = unit(rows - rows.mean(axis=0))
    # A vector's length is its weight in a text, and the commonest words say the least.
    shares = np.array([model.wv.get_vecattr(word, "count") for word in words], np.float32)
    shares /= shares.sum()
    return Vectors(words, rows * (COMMON_SHARE / (COMMON_SHARE + shares))[:, None])


def _sentences(path: Path) -> list[list[str]]:
    try:
        texts = set(_texts(Project.load(path)))
    except InputError:
        return []
    sentences = sorted(map(split_words, texts), key=_mix)[:MOST_SENTENCES_AN_APP]
    return [[word for word in words if word.isascii() and len(word) > 1] for words in sentences]


def _mix(sentence: list[str]) -> tuple[int, list[str]]:
    """A fixed order that has nothing to do with the sentence's app or meaning."""
    return zlib.crc32(" ".join(sentence).encode()), sentence


def _texts(project: Project) -> Iterator[str]:
    for file in project.source_files:
        folder = Path(file).parent.name
        if folder == "values":
            for name, text in _STRING.findall(project.files.text(file)):
                yield " ".join([name, re.sub(r"\\.|%[\d$]*\w|&\w+;", " ", text)])
        elif folder in ("layout", "menu"):
            yield from map(" ".join, map(_VIEW_NAME.findall, project.files.text(file).split(">")))
    for file in project.code_files:
        yield from (f"{Path(file).stem} {n}" for n in _DECLARED.findall(project.files.text(file)))
