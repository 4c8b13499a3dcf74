"""Fits code2seq to a set of examples, and writes the weights with their card."""

import copy
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from atg.weights import Card, write_weights

from ..model import KIND, Model
from ..paths import (
    ANSWER_WORDS,
    END,
    LABEL,
    LEAF_WORDS,
    MOST_PATHS,
    NAME,
    PAD,
    PATH_NODES,
    RESERVED,
    Vocabulary,
    paths_of,
)
from . import scoring
from .examples import Example, split_by_app
from .network import Network

MOST_WORDS = 8000
HANDLER_REPEATS = 2  # they are few, and what the product asks about
PATH_DROPOUT = 0.3


@dataclass(frozen=True)
class Settings:
    epochs: int
    batch: int
    seed: int
    device: str
    dropout: float = 0.25
    rate: float = 3e-3
    decay: float = 0.1


class _Tensors(NamedTuple):
    paths: Tensor
    answers: Tensor  # the task, the words, END and padding


class Training:
    def __init__(self, examples: list[Example], settings: Settings) -> None:
        self.settings = settings
        self.split = split_by_app(examples)
        training = self.split.training
        self.kinds = _vocabulary((it.app, it.snippet.kinds) for it in training)
        self.words = _vocabulary(
            (it.app, " ".join((*it.words, *it.snippet.words)).split()) for it in training
        )
        self._training, self._validation = map(self._tensors, (training, self.split.validation))

    def fit(self, progress: Callable[[int, int], None]) -> Network:
        """The network of the epoch that did best on the validation apps."""
        settings = self.settings
        torch.manual_seed(settings.seed)
        network = Network(len(self.kinds.tokens), len(self.words.tokens), settings.dropout)
        network.to(settings.device)
        is_handler = self._training.answers[:, 0] == LABEL
        rows = torch.repeat_interleave(torch.where(is_handler, HANDLER_REPEATS, 1))
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.decay)
        steps = settings.epochs * math.ceil(len(rows) / settings.batch)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, settings.rate, steps + 1)
        best, lowest = network, math.inf
        for epoch in range(settings.epochs):
            network.train()
            for batch in torch.split(rows[torch.randperm(len(rows))], settings.batch):
                optimiser.zero_grad()
                torch.autograd.backward(_loss(network, self._training, batch))
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.step()
                schedule.step()
            if (loss := self._validation_loss(network)) < lowest:
                best, lowest = copy.deepcopy(network), loss
            progress(epoch + 1, settings.epochs)
        return best

    def write(self, network: Network, verbs: Iterable[str], path: Path) -> Card:
        """The figures are those of the weights as written, in half precision."""
        arrays = {name: it.half().cpu().numpy() for name, it in network.state_dict().items()}
        card: Card = {
            "kinds": self.kinds.tokens,
            "words": self.words.tokens,
            "verbs": sorted(verbs),
        }
        model = Model(arrays, card)
        card["threshold"] = scoring.choose_threshold(model, self.split.validation)
        card["test"] = scoring.figures(model, self.split.training, self.split.test)
        card["settings"] = asdict(self.settings)
        card["sizes"] = {name: _size(part) for name, part in self.split._asdict().items()}
        write_weights(path, KIND, arrays, card)
        return card

    def _tensors(self, examples: Sequence[Example]) -> _Tensors:
        paths = np.full((len(examples), MOST_PATHS, PATH_NODES + 2 * LEAF_WORDS), PAD, np.int16)
        answers = np.full((len(examples), ANSWER_WORDS + 2), PAD, np.int16)
        for row, example in enumerate(examples):
            own = paths_of(example.snippet, self.kinds, self.words)
            answer = [LABEL if example.is_handler else NAME, *self.words.ids(example.words), END]
            paths[row, : len(own)], answers[row, : len(answer)] = own, answer
        return _Tensors(*(torch.from_numpy(it).to(self.settings.device) for it in (paths, answers)))

    @torch.no_grad()
    def _validation_loss(self, network: Network) -> float:
        """Methods and handlers count alike, however many there are of each."""
        network.eval()
        tasks, losses = self._validation.answers[:, 0], []
        for task in torch.unique(tasks):
            batches = torch.split((tasks == task).nonzero()[:, 0], self.settings.batch)
            total = sum(float(_loss(network, self._validation, it)) * len(it) for it in batches)
            losses.append(total / sum(map(len, batches)))
        return sum(losses) / len(losses)


def _loss(network: Network, tensors: _Tensors, rows: Tensor) -> Tensor:
    paths, answers = tensors.paths[rows].long(), tensors.answers[rows].long()
    if network.training:
        is_dropped = torch.rand(paths.shape[:2], device=paths.device) < PATH_DROPOUT
        is_dropped[:, 0] = False  # it may be the only one
        paths = paths.masked_fill(is_dropped[..., None], PAD)
    logits = network(paths, answers[:, :-1])
    return cross_entropy(logits.flatten(0, 1), answers[:, 1:].flatten(), ignore_index=PAD)


def _vocabulary(uses: Iterable[tuple[str, Sequence[str]]]) -> Vocabulary:
    """The tokens that the most apps use: what one app alone repeats is of no use on another."""
    by_app: dict[str, set[str]] = {}
    for app, tokens in uses:
        by_app.setdefault(app, set()).update(tokens)
    counts = Counter(token for tokens in by_app.values() for token in tokens)
    return Vocabulary([*RESERVED, *sorted(counts, key=lambda it: (-counts[it], it))[:MOST_WORDS]])


def _size(examples: Sequence[Example]) -> Card:
    handlers = sum(example.is_handler for example in examples)
    apps = len({example.app for example in examples})
    return {"apps": apps, "handlers": handlers, "methods": len(examples) - handlers}
