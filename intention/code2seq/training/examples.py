"""A training set: code with the words that its authors chose for it, one example a line."""

import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from atg.errors import InputError

from ..paths import Snippet


class Example(NamedTuple):
    app: str
    is_handler: bool  # the words are its widget's label, and not a method's name
    words: list[str]
    snippet: Snippet


class Split(NamedTuple):
    training: list[Example]
    validation: list[Example]
    test: list[Example]


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    lines = (
        json.dumps([app, is_handler, words, depths, " ".join(kinds), ",".join(leaves)]) + "\n"
        for app, is_handler, words, (depths, kinds, leaves) in examples
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("".join(lines).encode(), compresslevel=6, mtime=0))


def read_examples(path: Path) -> list[Example]:
    try:
        with gzip.open(path) as file:
            return [
                Example(app, is_handler, words, Snippet(depths, kinds.split(), leaves.split(",")))
                for app, is_handler, words, depths, kinds, leaves in map(json.loads, file)
            ]
    except (OSError, EOFError, zlib.error, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"cannot read {path} as code2seq examples: {error}") from error


def split_by_app(examples: list[Example]) -> Split:
    """A tenth each for validation and test. Apps named `owner+name` stay with their owner's."""
    owners = sorted({_owner(it) for it in examples}, key=lambda it: (zlib.crc32(it.encode()), it))
    if len(owners) < len(Split._fields):
        raise InputError(f"training needs apps of 3 owners or more, and has {len(owners)}")
    split = Split([], [], [])
    held_out = {1: split.validation, 2: split.test}
    parts = {owner: held_out.get(at % 10, split.training) for at, owner in enumerate(owners)}
    for example in examples:
        parts[_owner(example)].append(example)
    return split


def _owner(example: Example) -> str:
    return example.app.partition("+")[0]
