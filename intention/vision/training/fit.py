"""Trains the captioner, and chooses on held-out glyphs when it should abstain."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from atg.errors import InputError
from atg.hardware import trained_on
from atg.weights import Card, write_weights

from ..captioner import EDGE, KIND, MAX_WORDS
from .glyphs import Glyphs
from .labels import NO_CAPTION
from .network import Network
from .staging import Stage

_PAST_THE_END = -100
_RATE = 2e-3
_COST_OF_A_WRONG_CAPTION = 1.5  # where a right one earns 1 and silence nothing
_THRESHOLDS = [step / 20 for step in range(4, 20)]
_STAGINGS = 4  # of each held-out glyph


class Settings(NamedTuple):
    encoder: str
    steps: int
    batch: int
    seed: int
    device: str


class Training:
    def __init__(self, glyphs: Glyphs, settings: Settings) -> None:
        self.settings = settings
        torch.manual_seed(settings.seed)
        device = settings.device
        self._generator = torch.Generator(device).manual_seed(settings.seed)
        self.captions = sorted({NO_CAPTION, *glyphs.captions.tolist()})
        self.words = ["", *sorted({word for each in self.captions for word in each.split()})]
        self._sentences = torch.tensor(list(map(self._spelt, self.captions)), device=device)
        numbers = {caption: number for number, caption in enumerate(self.captions)}
        self._labels = torch.tensor([numbers[each] for each in glyphs.captions], device=device)
        self._pixels = torch.tensor(glyphs.pixels, device=device)
        self._weights = torch.tensor(glyphs.weights * ~glyphs.is_held_out, device=device)
        self._held_out = torch.tensor(glyphs.is_held_out.nonzero()[0], device=device)
        if not (self._weights.any() and len(self._held_out) and glyphs.is_text.any()):
            raise InputError("too few glyphs to hold some out: add more icon sets or apps")
        self._stage = Stage(
            torch.tensor(glyphs.pixels[glyphs.is_text], device=device), self._generator
        )
        self.network = Network(settings.encoder, len(self.words)).to(device)
        self.network.encoder.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def fit(self, advance: Callable[[int, int], None]) -> None:
        _, steps, batch, _, device = self.settings
        torch.backends.cudnn.benchmark = True
        optimiser = torch.optim.AdamW(self.network.parameters(), weight_decay=0.1, fused=True)
        # The schedule needs a few steps to rise in.
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, _RATE, max(steps, 20), pct_start=0.15
        )
        self.network.train()
        scaler = torch.GradScaler(device, enabled=device == "cuda")
        order = torch.multinomial(self._weights, steps * batch, True, generator=self._generator)
        for step, chosen in enumerate(order.view(steps, batch)):
            images = self._stage.show(self._pixels[chosen])
            sentences = self._sentences[self._labels[chosen]]
            with torch.autocast(device, torch.float16, enabled=scaler.is_enabled()):
                features = self.network.encode(images)
            said = self.network.remember(sentences[:, :-1].clamp(min=EDGE))
            loss = _surprise(self.network.decode(features.float(), said), sentences).mean()
            optimiser.zero_grad()
            scaler.scale(loss).backward()  # type: ignore[no-untyped-call]
            scaler.unscale_(optimiser)
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2)
            scaler.step(optimiser)
            scaler.update()
            schedule.step()
            advance(step + 1, steps)

    @torch.no_grad()
    def probabilities(self, images: Tensor) -> Tensor:
        """Of each of `captions`, for each picture."""
        network = self.network.eval()
        said = network.remember(self._sentences[:, :-1].clamp(min=EDGE))
        scores = (network.decode(row.expand(len(said), -1), said) for row in network.encode(images))
        return torch.stack([(-_surprise(each, self._sentences)).exp() for each in scores])

    def write(self, path: Path) -> Card:
        card = self.settings._asdict() | self._calibrated()
        card |= {
            "layers": self.network.layers,
            "words": self.words,
            "captions": len(self.captions) - 1,
            "glyphs": len(self._pixels),
            **trained_on(self.settings.device),
        }
        write_weights(path, KIND, self.network.arrays(), card)
        return card

    def _calibrated(self) -> Card:
        """The threshold that earns most on the held-out glyphs, and how they fare with it."""
        self._generator.manual_seed(0)  # so that all models are compared on the same pictures
        chosen = self._held_out.repeat(_STAGINGS)
        shown = (self._stage.show(self._pixels[part]) for part in chosen.split(256))  # type: ignore[no-untyped-call]
        # The first caption is the empty one.
        confidence, best = torch.cat(list(map(self.probabilities, shown)))[:, 1:].max(1)
        is_right, is_icon = best + 1 == self._labels[chosen], self._labels[chosen] > 0
        earnings = torch.where(is_right, 1, -_COST_OF_A_WRONG_CAPTION)
        threshold = max(_THRESHOLDS, key=lambda least: float(earnings[confidence >= least].sum()))
        is_given = confidence >= threshold
        figures = {
            "glyphs": len(self._held_out),
            "right": _share(is_given & is_right, is_icon),
            "wrong": _share(is_given & ~is_right, is_icon),
            "non_icons_captioned": _share(is_given, ~is_icon),
        }
        return {"threshold": threshold, "held_out": figures}

    def _spelt(self, caption: str) -> list[int]:
        words = [EDGE, *map(self.words.index, caption.split()[:MAX_WORDS]), EDGE]
        return words + [_PAST_THE_END] * (MAX_WORDS + 2 - len(words))


def _surprise(scores: Tensor, sentences: Tensor) -> Tensor:
    """Minus the logarithm of each sentence's probability."""
    following = sentences[:, 1:]
    each = functional.cross_entropy(
        scores.flatten(0, 1), following.flatten(), ignore_index=_PAST_THE_END, reduction="none"
    )
    return each.view_as(following).sum(1)


def _share(chosen: Tensor, among: Tensor) -> float:
    return round(int((chosen & among).sum()) / max(int(among.sum()), 1), 3)
