"""From a widget's picture, of any size and padding, to the squares that the captioner sees."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from .images import Box, Drawing, find_drawing, flatten

SIDE = 64
_LONGEST = 384
_RIM = 6  # the middle of a picture leaves out one part in so many on each side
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
    close, wide = _MARGINS
    squares = [_square(image, drawing, close), _square(image, drawing, wide)]
    if _touches_edge(drawing.box, image):
        # That may be a button's plate or a neighbour, with the icon itself in the middle.
        middle = ImageOps.crop(image, (image.width // _RIM, image.height // _RIM))
        inner = find_drawing(middle)
        if inner and not _touches_edge(inner.box, middle):
            whole = Drawing(Box(0, 0, *image.size), drawing.ground)
            squares = [_square(image, whole, 1), _square(middle, inner, wide)]
    return np.array(squares, dtype=np.float32) / np.float32(255)


def _touches_edge(box: Box, image: Image.Image) -> bool:
    return min(box.left, box.top, image.width - box.right, image.height - box.bottom) == 0


def _square(image: Image.Image, drawing: Drawing, margin: float) -> Image.Image:
    box = drawing.box
    side = round(max(box.width, box.height) * margin)
    square = Image.new("RGB", (side, side), drawing.ground)
    square.paste(image, ((side - box.left - box.right) // 2, (side - box.top - box.bottom) // 2))
    return square.resize((SIDE, SIDE), Image.Resampling.BILINEAR)
