"""The network in torch: projections, a two-layer GIN or GCN, and the gravity decoder."""

from __future__ import annotations

import math

import torch
from torch import Tensor, nn
from torch_geometric.nn import GCNConv, GINConv

from atg.predict.inference import EPSILON, LAYERS
from atg.predict.training.batches import Batch
from atg.predict.training.settings import Settings

WIDTH = 64
EVIDENCE_WIDTH = 32
LEAST_WEIGHT = 0.01
# A learned weight settles where its weighted loss is this large.
LOSS_SHARE = 0.02


class LearnedWeight(nn.Module):
    """A loss's weight. Left alone it would fall to zero, so it has a floor and a log barrier."""

    def __init__(self) -> None:
        super().__init__()
        self.raw = nn.Parameter(torch.tensor([-2.0]))

    @property
    def value(self) -> Tensor:
        return LEAST_WEIGHT + nn.functional.softplus(self.raw[0])

    def forward(self, loss: Tensor) -> Tensor:
        return self.value * loss - LOSS_SHARE * self.value.log()


class _Layer(nn.Module):
    """Messages go along and against the edges apart, so that direction is not lost."""

    def __init__(self, kind: str, inputs: int) -> None:
        super().__init__()
        self.along, self.back = (
            GINConv(_perceptron(inputs, WIDTH, WIDTH // 2))
            if kind == "gin"
            else GCNConv(inputs, WIDTH // 2)
            for _ in range(2)
        )

    def forward(self, state: Tensor, edges: Tensor) -> Tensor:
        joined = torch.cat([self.along(state, edges), self.back(state, edges.flip(0))], dim=1)
        return nn.functional.layer_norm(joined, [WIDTH])


class Network(nn.Module):
    widget_types: Tensor
    widget_summaries: Tensor

    def __init__(self, settings: Settings, like: Batch) -> None:
        super().__init__()
        name_size, summary_size = like.names.shape[1], like.summaries.shape[1]
        node_size = like.nodes.shape[1]
        self.names = nn.Linear(name_size, WIDTH)
        self.summaries = nn.Linear(summary_size, WIDTH)
        sizes = [2 * WIDTH + node_size, *[WIDTH] * (LAYERS - 1)]
        self.layers = nn.ModuleList(_Layer(settings.design.network, size) for size in sizes)
        self.dropout = nn.Dropout(settings.dropout)
        self.mass = nn.Linear(WIDTH, 1)
        self.pair = nn.Linear(like.signals.shape[1], EVIDENCE_WIDTH)
        self.source = nn.Linear(node_size, EVIDENCE_WIDTH)
        self.target = nn.Linear(node_size, EVIDENCE_WIDTH)
        self.evidence = _perceptron(EVIDENCE_WIDTH, EVIDENCE_WIDTH, 1)
        self.reconstruct = _perceptron(2 * WIDTH, WIDTH, 2 * WIDTH)
        self.link_weight = LearnedWeight()
        self.widget_weight = LearnedWeight()
        # Fixed projections: learned ones would shrink the target instead of predicting it.
        self.register_buffer("widget_types", _projection(name_size))
        self.register_buffer("widget_summaries", _projection(summary_size))

    def encode(self, batch: Batch) -> Tensor:
        texts = torch.cat([self.names(batch.names), self.summaries(batch.summaries)], dim=1)
        state = torch.cat([self.dropout(texts), batch.nodes], dim=1)
        for depth, layer in enumerate(self.layers):
            state = layer(self.dropout(state.relu()) if depth else state, batch.visible)
        return state

    def decode(self, batch: Batch, latent: Tensor) -> Tensor:
        """A logit for each pair: the target's mass, less the log distance, plus the signals."""

        def ends(values: Tensor, end: int) -> Tensor:
            return values.index_select(0, batch.pairs[end])

        distance = (ends(latent, 0) - ends(latent, 1)).square().mean(dim=1)
        gravity = ends(self.mass(latent), 1)[:, 0] - (distance + EPSILON).log()
        hidden = ends(self.source(batch.nodes), 0) + ends(self.target(batch.nodes), 1)
        logits: Tensor = gravity + self.evidence((hidden + self.pair(batch.signals)).relu())[:, 0]
        return logits

    def widget_error(self, batch: Batch, latent: Tensor) -> Tensor:
        """How badly the two ends of each launch predict its trigger widget."""
        types = batch.widget_types @ self.widget_types
        wanted = torch.cat([types, batch.widget_summaries @ self.widget_summaries], dim=1)
        ends = torch.cat([latent.index_select(0, end) for end in batch.launches], dim=1)
        error: Tensor = (self.reconstruct(ends) - wanted).square().sum()
        return error / max(len(wanted), 1)


def _perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def _projection(inputs: int) -> Tensor:
    return torch.randn(inputs, WIDTH) / math.sqrt(WIDTH)
