"""code2seq in torch: a bidirectional LSTM reads each path, and a decoder attends to the paths."""

import torch
from torch import Tensor, nn

from ..paths import LEAF_WORDS, PAD, PATH_NODES

KIND_WIDTH, PATH_WIDTH, WORD_WIDTH, WIDTH = 64, 128, 160, 256


class Network(nn.Module):
    def __init__(self, kinds: int, words: int, dropout: float) -> None:
        super().__init__()
        self.kinds = nn.Embedding(kinds, KIND_WIDTH)
        # One table serves the code, the answer so far and the next word: most answers copy words.
        self.words = nn.Embedding(words, WORD_WIDTH, padding_idx=PAD)
        nn.init.normal_(self.words.weight[PAD + 1 :], std=0.1)
        self.encoder = nn.LSTM(KIND_WIDTH, PATH_WIDTH // 2, bidirectional=True, batch_first=True)
        self.merge = nn.Linear(PATH_WIDTH + 2 * WORD_WIDTH, WIDTH)
        self.decoder = nn.LSTM(WORD_WIDTH, WIDTH, batch_first=True)
        self.keys = nn.Linear(WIDTH, PATH_WIDTH)
        self.query = nn.Linear(WIDTH, PATH_WIDTH)
        self.energy = nn.Linear(PATH_WIDTH, 1)
        self.mix = nn.Linear(2 * WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, WORD_WIDTH)
        self.prior = nn.Parameter(torch.zeros(words))
        self.dropout = nn.Dropout(dropout)

    def forward(self, paths: Tensor, answers: Tensor) -> Tensor:
        """Logits of the word after each of `answers`. A path of PAD alone is not there."""
        is_there = paths[..., :1] != PAD
        encoded = self._encode(paths) * is_there
        start = (encoded.sum(1) / is_there.sum(1))[None]
        states, _ = self.decoder(self.dropout(self.words(answers)), (start, start))
        energy = self.energy(
            torch.tanh(self.keys(encoded)[:, None] + self.query(states)[:, :, None])
        )
        attention = energy[..., 0].masked_fill(~is_there.mT, -torch.inf).softmax(-1)
        mixed = torch.tanh(self.mix(torch.cat([states, attention @ encoded], -1)))
        logits: Tensor = self.output(self.dropout(mixed)) @ self.words.weight.T + self.prior
        return logits

    def _encode(self, paths: Tensor) -> Tensor:
        flat = paths.flatten(0, 1)
        _, (ends, _) = self.encoder(self.kinds(flat[:, :PATH_NODES]))
        leaves = self.words(flat[:, PATH_NODES:]).view(len(flat), 2, LEAF_WORDS, -1).sum(2)
        parts = torch.cat([ends[0], ends[1], leaves.flatten(1)], -1)
        return torch.tanh(self.merge(self.dropout(parts))).view(*paths.shape[:2], -1)
