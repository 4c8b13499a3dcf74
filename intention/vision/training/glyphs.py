"""The training set: small colourless shapes, each with its caption."""

from __future__ import annotations

from dataclasses import dataclass, fields
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from atg.errors import InputError

GLYPH_SIDE = 48
_STEP = 17  # sixteen levels are enough, and compress well


@dataclass(frozen=True)
class Glyphs:
    pixels: NDArray[np.uint8]  # glyph, (shade, opacity), row, column
    captions: NDArray[np.str_]  # empty for what is no icon
    weights: NDArray[np.float32]  # how often training shows each
    is_held_out: NDArray[np.bool_]
    is_text: NDArray[np.bool_]

    @classmethod
    def read(cls, path: Path) -> Glyphs:
        try:
            with np.load(path) as file:
                return cls(*(file[field.name] for field in fields(cls)))
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise InputError(f"{path} holds no glyphs") from None

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, **vars(self))


def glyph_of(image: Image.Image) -> NDArray[np.uint8] | None:
    """The picture cut to its shape and centred. None if it is blank."""
    image = image.convert("LA")
    box = image.getchannel("A").point(lambda opacity: opacity > 24).getbbox()
    if box is None:
        return None
    image = image.crop(box)
    scale = GLYPH_SIDE / max(image.size)
    width, height = (max(round(side * scale), 1) for side in image.size)
    square = Image.new("LA", (GLYPH_SIDE, GLYPH_SIDE))
    corner = (GLYPH_SIDE - width) // 2, (GLYPH_SIDE - height) // 2
    square.paste(image.resize((width, height), Image.Resampling.BICUBIC), corner)
    shade, opacity = np.moveaxis(np.asarray(square, dtype=np.float32), 2, 0)
    opacity *= 255 / max(opacity.max(), 1)
    # Shade is the distance from the rim's tone, so that a flat icon has none in any colour.
    solid = opacity > 128
    if not solid.any():
        return None
    rim = shade[solid & ~(np.roll(solid, 2, 1) & np.roll(solid, -2, 1))]
    shade = np.abs(shade - np.median(rim if rim.size else shade[solid])) * (opacity > 40)
    shade *= 0 if shade[solid].max() < 32 else 255 / max(shade[solid].max(), 128)
    levels = np.rint(np.stack([shade.clip(0, 255), opacity]) / _STEP)
    return np.asarray(levels * _STEP, dtype=np.uint8)
