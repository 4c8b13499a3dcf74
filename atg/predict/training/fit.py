"""One training run: split by app, fit, choose the threshold, score and export."""

from __future__ import annotations

import hashlib
import pickle
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from torch import Tensor

from atg.errors import InputError
from atg.hardware import trained_on
from atg.predict.encoders import load_encoders
from atg.predict.features import activity_texts
from atg.predict.inference import KIND, Model
from atg.predict.sample import Sample
from atg.predict.training.batches import Batch, Example, join, widget_texts
from atg.predict.training.network import Network
from atg.predict.training.scoring import BASELINES, Exam, Figures
from atg.predict.training.settings import Settings
from atg.weights import write_weights

Progress = Callable[[int, int], None]
CONSISTENCY_WEIGHT = 1.0
LABEL_TRUST = 0.9  # bootstrapping takes the rest of each label from the prediction
FEWEST_APPS = 3
VALIDATION_SHARE, TEST_SHARE = 0.1, 0.2
MISS_RATE = 0.05  # the share of launches that the static analysis is taken to miss


def prepare(samples: Sequence[Sample], settings: Settings, store: Path | None) -> list[Example]:
    encoders = load_encoders(settings.design.text, store)
    if settings.design.text == "paper":  # one large call is far quicker than one an app
        texts = [activity_texts(s, settings.design) for s in samples]
        texts += map(widget_texts, samples)
        encoders.names([text for names, _ in texts for text in names])
        encoders.summaries([text for _, summaries in texts for text in summaries])
    return [Example(sample, settings, encoders) for sample in samples]


class Run:
    """A run with `holds_out` measures. One without learns from every app, and has no figures."""

    def __init__(
        self,
        samples: Sequence[Sample],
        settings: Settings,
        device: str,
        *,
        start: Model | None = None,
        store: Path | None = None,
        holds_out: bool = True,
    ) -> None:
        useful = sum(bool(sample.launches or sample.confirmed) for sample in samples)
        if useful < FEWEST_APPS:
            raise InputError(
                f"training needs {FEWEST_APPS} apps with a launch between two activities, "
                f"and has {useful}"
            )
        self.settings, self.device = settings, device
        self._examples = prepare(samples, settings, store)
        if holds_out:
            self._split()
        torch.manual_seed(settings.seed)
        like = join(self._examples[0].for_scoring(np.random.default_rng(0)), device)
        self.network = Network(settings, like).to(device)
        if start:
            self._adopt(start)
        self._optimiser = torch.optim.Adam(
            self.network.parameters(), settings.learning_rate, weight_decay=settings.weight_decay
        )
        self._is_tuned = start is not None
        self._fingerprint = hashlib.sha256(
            msgspec.json.encode([settings, holds_out, samples, start and start.card])
        ).hexdigest()
        self.epoch = 0

    def fit(self, checkpoint: Path | None = None, progress: Progress | None = None) -> None:
        """Go on from the checkpoint if it is this run's, with the result of an unbroken run."""
        if checkpoint and checkpoint.exists():
            self._resume(checkpoint)
        while self.epoch < self.settings.epochs:
            self._train_epoch()
            self.epoch += 1
            if checkpoint:
                self._save(checkpoint)
            if progress:
                progress(self.epoch, self.settings.epochs)

    def threshold(self) -> float:
        """The one to use on whole graphs, which lack far fewer launches than an exam hides."""
        return self.validation.best_threshold(self.validation.answer(self.network), MISS_RATE)

    def figures(self) -> Figures:
        threshold = self.validation.best_threshold(self.validation.answer(self.network))
        return self.test.figures(self.test.answer(self.network), threshold)

    def baselines(self) -> dict[str, Figures]:
        return {
            name: self.test.figures(
                self.test.answer_by(rule),
                self.validation.best_threshold(self.validation.answer_by(rule)),
            )
            for name, rule in BASELINES.items()
        }

    def export(self, path: Path, trial: Run) -> None:
        """Write these weights, with the threshold and figures of a run that held apps out."""
        card = {
            "design": self.settings.design,
            "threshold": trial.threshold(),
            "settings": self.settings,
            "apps": len(self._examples),
            "is_fine_tuned": self._is_tuned,
            **trained_on(self.device),
            "trial": {"apps": trial.sizes, "figures": trial.figures(), **trial.baselines()},
        }
        arrays = {name: value.cpu().numpy() for name, value in self.network.state_dict().items()}
        write_weights(path, KIND, arrays, msgspec.to_builtins(card))

    def _split(self) -> None:
        settings, count = self.settings, len(self._examples)
        random = np.random.default_rng(settings.seed)
        shuffled = [self._examples[position] for position in random.permutation(count)]
        tested = max(1, int(TEST_SHARE * count))
        held = tested + max(1, int(VALIDATION_SHARE * count))
        self.test = Exam(shuffled[:tested], settings.seed, self.device)
        self.validation = Exam(shuffled[tested:held], settings.seed, self.device)
        self._examples = shuffled[held:]
        self.sizes = {"training": count - held, "validation": held - tested, "test": tested}
        for example in self._examples:
            example.corrupt(settings, random)

    def _adopt(self, start: Model) -> None:
        arrays = {name: torch.tensor(value) for name, value in start.arrays.items()}
        try:
            self.network.load_state_dict(arrays)
        except RuntimeError as error:
            raise InputError("the weights to fine-tune do not fit this version") from error

    def _train_epoch(self) -> None:
        settings = self.settings
        # Each epoch has its own seed, so a checkpoint needs no generator's state.
        random = np.random.default_rng([settings.seed, self.epoch])
        torch.manual_seed(int(random.integers(2**31)))
        for group in self._optimiser.param_groups:
            group["lr"] = settings.learning_rate * (1 - self.epoch / settings.epochs)
        self.network.train()
        order = random.permutation(len(self._examples))
        for part in np.array_split(order, -(-len(order) // settings.apps_a_batch)):
            questions = [self._examples[at].for_training(settings, random) for at in part]
            self._optimiser.zero_grad()
            torch.autograd.backward(self._loss(join(questions, self.device)))
            self._optimiser.step()

    def _loss(self, batch: Batch) -> Tensor:
        settings, network = self.settings, self.network

        def mean(values: Tensor) -> Tensor:
            return (values * batch.weights).sum() / batch.weights.sum().clamp(min=1e-9)

        latent = network.encode(batch)
        logits = network.decode(batch, latent)
        labels = batch.labels
        if settings.bootstrapping:
            labels = LABEL_TRUST * labels + (1 - LABEL_TRUST) * logits.detach().sigmoid()
        entropy = torch.nn.functional.binary_cross_entropy_with_logits
        loss = mean(entropy(logits, labels, reduction="none"))
        if settings.consistency:
            again = network.decode(batch, network.encode(batch))  # under other dropout
            loss = loss + CONSISTENCY_WEIGHT * mean((logits.sigmoid() - again.sigmoid()).square())
        if settings.learn_link_weight:
            loss = network.link_weight(loss)
        if settings.widgets != "none":
            loss = loss + network.widget_weight(network.widget_error(batch, latent))
        return loss

    def _save(self, checkpoint: Path) -> None:
        state = {
            "run": self._fingerprint,
            "epoch": self.epoch,
            "network": self.network.state_dict(),
            "optimiser": self._optimiser.state_dict(),
        }
        partial = checkpoint.with_suffix(".partial")
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, partial)
        partial.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> None:
        try:
            state: dict[str, Any] = torch.load(checkpoint, self.device, weights_only=True)
            is_ours = state["run"] == self._fingerprint
        except (pickle.UnpicklingError, EOFError, LookupError, RuntimeError, TypeError):
            is_ours = False
        if not is_ours:
            raise InputError(f"{checkpoint} is not of these apps and settings: delete it to start")
        self.network.load_state_dict(state["network"])
        self._optimiser.load_state_dict(state["optimiser"])
        self.epoch = state["epoch"]
