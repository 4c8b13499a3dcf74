"""The captioner in torch: a VGG encoder, and an LSTM whose output is merged with it."""

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from atg.weights import Arrays

from ..captioner import LEAST_SPREAD, POOL
from ..views import SIDE

_BLOCKS = {
    "small": ((24,), (48,), (96, 96), (192, 192), (256,)),
    "medium": ((32, 32), (64, 64), (128, 128, 128), (256, 256, 256), (256,)),
}
_FEATURES = 256
_EMBEDDING = 64


class Network(nn.Module):
    def __init__(self, encoder: str, words: int) -> None:
        super().__init__()
        self.encoder = _vgg16() if encoder == "vgg16" else _convolutions(encoder)
        self.layers = [
            layer.out_channels if isinstance(layer, nn.Conv2d) else POOL
            for layer in self._shaping_layers().values()
        ]
        side = SIDE >> self.layers.count(POOL)
        self.project = nn.Linear(max(self.layers) * side * side, _FEATURES)
        self.embed = nn.Embedding(words, _EMBEDDING)
        self.lstm = nn.LSTM(_EMBEDDING, _FEATURES, batch_first=True)
        self.merge = nn.Linear(2 * _FEATURES, _FEATURES)
        self.choose = nn.Linear(_FEATURES, words)
        self.dropout = nn.Dropout(0.2)

    def forward(self, images: Tensor, words: Tensor) -> Tensor:
        """For each picture, the scores of the word that follows each of its words."""
        return self.decode(self.encode(images), self.remember(words))

    def encode(self, images: Tensor) -> Tensor:
        images = images - images.mean((2, 3), keepdim=True)
        images = images / (images.square().mean((1, 2, 3), keepdim=True).sqrt() + LEAST_SPREAD)
        maps = self.encoder(images.contiguous(memory_format=torch.channels_last))
        return torch.relu(self.project(self.dropout(maps.flatten(1))))

    def remember(self, words: Tensor) -> Tensor:
        said: Tensor = self.lstm(self.embed(words))[0]
        return said

    def decode(self, features: Tensor, said: Tensor) -> Tensor:
        joined = torch.cat([features[:, None].expand(-1, said.shape[1], -1), said], 2)
        scores: Tensor = self.choose(torch.relu(self.merge(joined)))
        return scores

    def arrays(self) -> Arrays:
        """Half-precision weights, with each normalisation folded into its convolution."""
        self.eval()
        state = {k: v for k, v in self.state_dict().items() if not k.startswith("encoder.")}
        for number, (index, layer) in enumerate(self._shaping_layers().items()):
            if isinstance(layer, nn.Conv2d):
                fused = fuse_conv_bn_eval(layer, self.encoder[index + 1])  # type: ignore[arg-type]
                state[f"conv{number}.weight"] = fused.weight.permute(0, 2, 3, 1).flatten(1)
                state[f"conv{number}.bias"] = fused.bias
        return {k: v.detach().half().contiguous().cpu().numpy() for k, v in state.items()}

    def _shaping_layers(self) -> dict[int, nn.Module]:
        layers = enumerate(self.encoder)
        return {i: layer for i, layer in layers if isinstance(layer, nn.Conv2d | nn.MaxPool2d)}


def _vgg16() -> nn.Sequential:
    from torchvision.models import vgg16_bn

    features: nn.Sequential = vgg16_bn().features
    return features


def _convolutions(encoder: str) -> nn.Sequential:
    layers, depth = nn.Sequential(), 3
    for block in _BLOCKS[encoder]:
        for width in block:
            layers.append(nn.Conv2d(depth, width, 3, padding=1, bias=False))
            layers.append(nn.BatchNorm2d(width)).append(nn.ReLU(inplace=True))
            depth = width
        layers.append(nn.MaxPool2d(2))
    return layers
