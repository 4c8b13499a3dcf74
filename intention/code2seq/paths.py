"""A piece of code as the model sees it: a bag of paths between the leaves of its syntax tree."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_PATHS = 100
PATH_NODES = 9
LEAF_WORDS = 4
ANSWER_WORDS = 5

# The decoder starts from NAME to name a method, and from LABEL to label a handler's widget.
RESERVED = ("<pad>", "<unknown>", "<end>", "<name>", "<label>")
PAD, UNKNOWN, END, NAME, LABEL = range(len(RESERVED))

Ids = NDArray[np.int16]


class Snippet(NamedTuple):
    """A syntax tree in document order. Only leaves have words."""

    depths: Sequence[int]
    kinds: Sequence[str]
    words: Sequence[str]  # with spaces between them


class Vocabulary:
    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = list(tokens)
        self._ids = {token: at for at, token in enumerate(tokens)}

    def ids(self, tokens: Sequence[str], length: int = 0) -> list[int]:
        """With a length, the ids are cut or padded to it."""
        ids = [self._ids.get(token, UNKNOWN) for token in tokens]
        return (ids + [PAD] * length)[:length] if length else ids


def paths_of(snippet: Snippet, kinds: Vocabulary, words: Vocabulary) -> Ids:
    """One row a path: the kinds of its nodes, then the words of its first and its last leaf."""
    lineages = _lineages(snippet.depths)
    depths = np.array([len(lineage) for lineage in lineages])
    nodes = np.array([lineage + [-1] * (depths.max() - len(lineage)) for lineage in lineages])
    first, last = np.triu_indices(len(lineages), 1)
    shared = (nodes[first] == nodes[last]).argmin(axis=1)
    lengths = depths[first] + depths[last] - 2 * shared + 1
    kept = _spread(np.flatnonzero(lengths <= PATH_NODES))
    first, last, shared, lengths = (it[kept, None] for it in (first, last, shared, lengths))

    steps = np.arange(PATH_NODES)
    climb = depths[first] - shared
    levels = shared - 1 + np.abs(steps - climb)
    route = nodes[np.where(steps <= climb, first, last), levels.clip(max=depths.max() - 1)]
    route_kinds = np.where(steps < lengths, np.array(kinds.ids(snippet.kinds))[route], PAD)
    leaves = np.array([words.ids(snippet.words[it[-1]].split(), LEAF_WORDS) for it in lineages])
    return np.hstack([route_kinds, leaves[first[:, 0]], leaves[last[:, 0]]]).astype(np.int16)


def _lineages(depths: Sequence[int]) -> list[list[int]]:
    """For each leaf, the nodes from the root down to it."""
    lineages, lineage = [], list[int]()
    for at, (depth, following) in enumerate(zip(depths, [*depths[1:], 0], strict=True)):
        lineage[depth:] = [at]
        if following <= depth:
            lineages.append(lineage.copy())
    return lineages


def _spread(paths: NDArray[np.intp]) -> NDArray[np.intp]:
    """An even sample, since a random one would change the answer from run to run."""
    if len(paths) <= MOST_PATHS:
        return paths
    return paths[np.arange(MOST_PATHS) * len(paths) // MOST_PATHS]
