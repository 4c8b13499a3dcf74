"""Reading pictures, and cutting widgets out of screenshots."""

import warnings
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from PIL import Image, UnidentifiedImageError

from atg.errors import InputError
from intention.screens.bounds import Box as Box

MAX_PIXELS = 25_000_000
# Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_FAINTEST = 12  # of 255: the least difference from the background that counts as drawn


class Drawing(NamedTuple):
    box: Box
    ground: tuple[int, ...]  # the colour around it


def load_image(source: Path | IO[bytes]) -> Image.Image:
    """An RGBA picture. The message of an InputError does not name the file."""
    too_large = InputError(f"larger than the limit of {MAX_PIXELS // 1_000_000} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, "r", _FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError("not a PNG, JPEG, WebP, GIF or BMP image") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(getattr(error, "strerror", None) or f"broken image: {error}") from None


def crop(screenshot: Image.Image, box: Box) -> Image.Image | None:
    """What can be seen of the box, if anything."""
    seen = box.within(Box(0, 0, *screenshot.size))
    return screenshot.crop(seen) if seen.area else None


def flatten(image: Image.Image) -> Image.Image:
    """An RGB picture: what was transparent is black or white, whichever shows the rest best."""
    image = image.convert("RGBA")
    shade, opacity = np.moveaxis(np.asarray(image.convert("LA")), 2, 0)
    is_light = opacity.any() and np.average(shade, weights=opacity) > 160
    ground = Image.new("RGBA", image.size, "black" if is_light else "white")
    return Image.alpha_composite(ground, image).convert("RGB")


def find_drawing(image: Image.Image) -> Drawing | None:
    """The part of an RGB picture that differs from its rim. None if it is blank."""
    pixels = np.asarray(image, dtype=np.int16)
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground = np.median(rim, axis=0).astype(np.int16)
    difference = np.abs(pixels - ground).max(axis=2)
    # Dividers and the edges of bars run right across, and are no part of the drawing.
    is_drawn = difference > _FAINTEST
    inner = difference * np.outer(~is_drawn.all(axis=1), ~is_drawn.all(axis=0))
    if inner.max() <= _FAINTEST:
        inner = difference
    box = Image.fromarray(inner > max(_FAINTEST, inner.max() // 5)).getbbox()
    return Drawing(Box(*box), tuple(ground.tolist())) if box else None
