"""From a widget's picture, of any size and padding, to the squares that the captioner sees."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .images import Drawing, find_drawing, flatten

SIDE = 64
_LONGEST = 384
_MARGINS = (1.15, 1.5)  # a view's side, as a multiple of the drawing's


def views_of(image: Image.Image) -> NDArray[np.float32] | None:
    """The drawing with less and more room around it, as (view, row, column, colour) from 0 to 1.

    None if the picture is blank.
    """
    image = flatten(image)
    image.thumbnail((_LONGEST, _LONGEST))
    drawing = find_drawing(image)
    if drawing is None:
        return None
    squares = [_square(image, drawing, margin) for margin in _MARGINS]
    return np.stack(squares).astype(np.float32) / np.float32(255)


def _square(image: Image.Image, drawing: Drawing, margin: float) -> Image.Image:
    box = drawing.box
    side = round(max(box.width, box.height) * margin)
    square = Image.new("RGB", (side, side), drawing.ground)
    square.paste(image, ((side - box.left - box.right) // 2, (side - box.top - box.bottom) // 2))
    return square.resize((SIDE, SIDE), Image.Resampling.BILINEAR)
