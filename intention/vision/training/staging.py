"""Shows glyphs as screens do: in colours, on buttons, among neighbours, and compressed.

Everything is done to a whole batch on the training device. Positions run from -1 to 1.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ..views import SIDE

_LUMA = (0.3, 0.59, 0.11)
_BLOCK = 8


class Stage:
    def __init__(self, texts: Tensor, generator: torch.Generator) -> None:
        self._texts = texts  # glyphs of words, to stand next to icons
        self._generator = generator
        self._device = generator.device
        self._count = 0
        line = (torch.arange(SIDE, device=self._device) + 0.5) * 2 / SIDE - 1
        self._x, self._y = line.view(1, 1, 1, SIDE), line.view(1, 1, SIDE, 1)
        self._luma = torch.tensor(_LUMA, device=self._device).view(1, 3, 1, 1)
        steps = torch.arange(_BLOCK, device=self._device)
        cosines = torch.cos(math.pi * steps[:, None] * (steps + 0.5) / _BLOCK) * (2 / _BLOCK) ** 0.5
        cosines[0] /= 2**0.5
        self._cosines = torch.block_diag(*[cosines] * (SIDE // _BLOCK))  # type: ignore[no-untyped-call]

    def show(self, glyphs: Tensor) -> Tensor:
        """RGB pictures with values from 0 to 1."""
        self._count = len(glyphs)
        ground = self._colour()
        image = self._backdrop(ground)
        has_plate = self._chance(0.35)
        drift = torch.where(self._chance(0.15), 3, 1)
        x, y = self._near(0.12) * drift, self._near(0.12) * drift
        radius = self._between(0.65, 1.15)
        size = torch.where(
            has_plate,
            radius * self._between(0.28, 0.68),
            torch.where(self._chance(0.7), self._between(0.55, 0.92), self._between(0.25, 0.6)),
        )
        image = self._with_word(image, self._against(ground), x, y, size)
        image, ground = self._with_plate(image, ground, has_plate, radius, x, y)
        image = self._with_glyph(image, ground, glyphs, x, y, size)
        corner = size * self._between(0.65, 1)
        badge = self._shape(x + corner, y - corner, size * self._between(0.2, 0.5))
        image = image.lerp(self._random(3, 1, 1), _inside(badge) * self._chance(0.06))
        return self._worn(image)

    def _backdrop(self, ground: Tensor) -> Tensor:
        """Plain, shaded, striped or like a photo, and sometimes crossed by an edge or a line."""
        slope = self._x * self._near(0.1) + self._y * self._near(0.15)
        blots = self._random(3, 5, 5) * 0.5 + self._random(1, 5, 5) - 0.75
        photo = functional.interpolate(blots, SIDE, mode="bilinear") * self._between(0.1, 0.6)
        image = ground + slope * self._chance(0.2) + photo * self._chance(0.08)
        stripes = torch.sin(self._x * self._between(-50, 50) + self._y * self._between(0, 50))
        image = image + stripes * self._between(0.01, 0.07) * self._chance(0.06)
        for axis in (self._x, self._y):
            side = torch.where(self._chance(0.5), axis, -axis)
            across = torch.where(self._chance(0.4), side.abs(), side) - self._between(0.6, 1)
            thickness = torch.where(self._chance(0.5), self._between(0.02, 0.08), 1)
            band = (across > 0) & (across < thickness) & self._chance(0.1)
            image = image.lerp(self._colour(), band * self._between(0.2, 1))
        return image

    def _with_word(self, image: Tensor, ink: Tensor, x: Tensor, y: Tensor, size: Tensor) -> Tensor:
        """A label under the icon, or a stray word beside it or behind its button."""
        words = self._texts[(self._random(1, 1, 1).flatten() * len(self._texts)).long()]
        width = self._between(0.4, 1.2)
        is_below = self._chance(0.45)
        x = torch.where(is_below, x, x + (size + width + 0.15) * self._near(1).sign())
        y = torch.where(is_below, y + size + width * 0.45 + 0.1, self._between(-1, 1))
        opacity = self._placed(words[:, 1:] / 255, x, y, width)
        return image.lerp(ink, opacity * self._chance(0.15))

    def _with_plate(
        self, image: Tensor, ground: Tensor, has_plate: Tensor, radius: Tensor, x: Tensor, y: Tensor
    ) -> tuple[Tensor, Tensor]:
        """A round or square button, its outline or a ripple, and the colour under the icon."""
        is_round = self._chance(0.55)
        corners = torch.where(is_round, 2, self._between(3, 14))
        squash = torch.where(is_round | self._chance(0.5), 1, self._between(0.7, 1.3))
        distance = self._shape(x, y, radius, corners, squash)
        shadow = (1 - distance / 0.15).clamp(0, 1) * self._between(0, 0.3) * self._chance(0.5)
        image = image * (1 - shadow.roll(1, 2) * has_plate)
        is_outline = self._chance(0.12)
        hole = _inside(distance + self._between(0.03, 0.1)) * is_outline
        colour = ground.lerp(self._colour(), torch.where(self._chance(0.25), 0.25, 1.0))
        gloss = self._y * self._near(0.15) * self._chance(0.25)
        image = image.lerp(colour + gloss, (_inside(distance) - hole) * has_plate)
        return image, torch.where(has_plate & ~is_outline, colour, ground)

    def _with_glyph(
        self, image: Tensor, ground: Tensor, glyphs: Tensor, x: Tensor, y: Tensor, size: Tensor
    ) -> Tensor:
        layers = functional.pad(glyphs / 255, (2, 2, 2, 2))
        thick, thin = (sign * functional.max_pool2d(sign * layers, 3, 1, 1) for sign in (1, -1))
        layers = layers.lerp(thick, self._between(0, 1) * self._chance(0.2))
        layers = layers.lerp(thin, self._between(0, 0.8) * self._chance(0.15))
        layers = layers.lerp(_blurred(layers), (size < 0.5).float())
        shade, opacity = self._placed(layers, x, y, size * 1.08).split(1, 1)  # type: ignore[no-untyped-call]
        ink = self._against(ground)
        second = torch.where(self._chance(0.5), ground, self._against(ink))
        paint = ink.lerp(second, shade * self._between(0.5, 1))
        paint = paint + self._y * self._near(0.3) * self._chance(0.15)
        # Older styles drew a shadow or a rim around the shape.
        halo = _blurred(functional.max_pool2d(opacity, 3, 1, 1)) * self._between(0.2, 0.9)
        image = image.lerp(self._random(1, 1, 1).round().expand_as(image), halo * self._chance(0.1))
        return image.lerp(
            paint, opacity * torch.where(self._chance(0.12), self._between(0.3, 1), 1)
        )

    def _worn(self, image: Tensor) -> Tensor:
        """Scaled up from few pixels, noisy, and rounded as JPEG rounds."""
        for side, share in ((SIDE // 2, 0.2), (SIDE * 3 // 8, 0.06)):
            small = functional.interpolate(image, side, mode="area")
            coarse = functional.interpolate(small, SIDE, mode="bilinear")
            image = torch.where(self._chance(share), coarse, image)
        image = image + (self._random(1, SIDE, SIDE) - 0.5) * 0.05 * self._chance(0.1)
        step = self._between(0.01, 0.12)
        waves = (self._cosines @ image @ self._cosines.T / step).round() * step
        compressed = self._cosines.T @ waves @ self._cosines
        return torch.where(self._chance(0.25), compressed, image).clamp(0, 1)

    def _placed(self, layers: Tensor, x: Tensor, y: Tensor, size: Tensor) -> Tensor:
        """Moved, scaled, and now and then a little stretched, turned or bent."""
        stretch = 1 + self._near(0.2) * self._chance(0.4)
        turn = self._near(0.08) * self._chance(0.2)
        across, down = (self._x - x) / size * stretch, (self._y - y) / size
        grid = torch.cat([across - turn * down, down + turn * across], 1)
        bend = functional.interpolate(self._random(2, 4, 4) - 0.5, SIDE, mode="bilinear")
        grid = grid + bend * 0.2 * self._chance(0.25)
        return functional.grid_sample(layers, grid.permute(0, 2, 3, 1), align_corners=False)

    def _shape(
        self,
        x: Tensor,
        y: Tensor,
        radius: Tensor,
        corners: Tensor | int = 2,
        squash: Tensor | int = 1,
    ) -> Tensor:
        """How far each pixel lies outside a circle or a rounded rectangle."""
        powers = (self._x - x).abs() ** corners + ((self._y - y) * squash).abs() ** corners
        distance: Tensor = powers ** (1 / corners) - radius
        return distance

    def _colour(self) -> Tensor:
        """Near white, near black, grey or any hue, about as often as on screens."""
        kind, any_hue = self._between(0, 1), self._random(3, 1, 1)
        grey = torch.where(kind < 0.28, 1 - self._between(0, 0.1), self._between(0, 0.25))
        grey = torch.where(kind < 0.5, grey, self._between(0, 1))
        return torch.where(kind < 0.58, grey, any_hue)

    def _against(self, ground: Tensor) -> Tensor:
        """A colour that can be seen on this one."""
        colour = self._colour()
        ours, theirs = ((each * self._luma).sum(1, keepdim=True) for each in (colour, ground))
        is_faint = ((ours - theirs).abs() < 0.15) & ((colour - ground).abs().amax(1, True) < 0.5)
        return torch.where(
            is_faint, ground.lerp((theirs < 0.6).float(), self._between(0.4, 1)), colour
        )

    def _random(self, *shape: int) -> Tensor:
        return torch.rand((self._count, *shape), generator=self._generator, device=self._device)

    def _between(self, low: float, high: float) -> Tensor:
        return self._random(1, 1, 1) * (high - low) + low

    def _near(self, most: float) -> Tensor:
        """Either side of zero, and more often close to it."""
        return self._between(-most, most) * self._between(0, 1)

    def _chance(self, share: float) -> Tensor:
        return self._random(1, 1, 1) < share


def _inside(distance: Tensor) -> Tensor:
    return (0.5 - distance * SIDE / 2).clamp(0, 1)


def _blurred(layers: Tensor) -> Tensor:
    return functional.avg_pool2d(layers, 3, 1, 1)
