"""The text that a screenshot shows within a widget's bounds."""

from functools import cached_property

from PIL import Image, ImageOps

from atg.errors import InputError

from .captioner import shipped_captioner
from .engines import DEFAULT_ENGINE, ENGINES, Engine, Piece
from .images import Box, crop, find_drawing, flatten

_LONGEST = 1280
_MARGIN = 12  # the finders miss text that touches the edge
_LEAST_CONFIDENCE = 0.3
_LEAST_FOR_ONE_CHARACTER = 0.9
_WIDEST_ICON = 1.6  # times its height
# What plain icons are read as: a magnifier, a cross, a ring, an arrow, a row of dots.
_LOOKALIKES = frozenset("QqXxOoCcDGIiLlVv")


class TextReader:
    """Loads its engine on first use. Only the widget's own pixels are read."""

    def __init__(self, engine: str = DEFAULT_ENGINE) -> None:
        if engine not in ENGINES:
            raise InputError(f"unknown OCR engine {engine}: choose {' or '.join(ENGINES)}")
        self._name = engine

    def text_at(self, screenshot: Image.Image, box: Box) -> str | None:
        """The widget's lines joined by spaces, without its icons. None if it shows no text."""
        image = crop(screenshot, box)
        if image is None:
            return None
        image = flatten(image)
        image.thumbnail((_LONGEST, _LONGEST))
        drawing = find_drawing(image)
        if drawing is None:
            return None
        image = ImageOps.expand(image.crop(drawing.box), _MARGIN, drawing.ground)
        pieces = self._engine.find(image)
        if not pieces:
            pieces = self._engine.read(ImageOps.crop(image, _MARGIN * 2 // 3))
        return _joined([_without_icons(p, image) for p in pieces if _is_text(p, image)]) or None

    @cached_property
    def _engine(self) -> Engine:
        return ENGINES[self._name]()


def _is_text(piece: Piece, image: Image.Image) -> bool:
    characters = "".join(filter(str.isalnum, piece.text))
    if not characters or piece.confidence < _LEAST_CONFIDENCE:
        return False
    if len(characters) == 1 and (
        piece.confidence < _LEAST_FOR_ONE_CHARACTER
        or characters in _LOOKALIKES
        or not characters.isascii()
    ):
        return False
    is_icon_shaped = len(characters) == 1 or piece.box.width < piece.box.height * _WIDEST_ICON
    return not (is_icon_shaped and shipped_captioner().caption_at(image, piece.box).text)


def _without_icons(piece: Piece, image: Image.Image) -> Piece:
    """An icon next to a label is read as its first or last word: "Q Search"."""
    words, box = piece.text.split(), piece.box
    first, last = (
        box._replace(right=box.left + box.height),
        box._replace(left=box.right - box.height),
    )
    for index, square in ((0, first), (-1, last)):
        is_suspect = len(words) > 1 and len(words[index]) == 1 and not words[index].isdigit()
        if is_suspect and shipped_captioner().caption_at(image, square).text:
            del words[index]
    return piece._replace(text=" ".join(words))


def _joined(pieces: list[Piece]) -> str:
    """In reading order."""
    lines: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda each: each.box.top + each.box.bottom):
        if lines and (piece.box.top + piece.box.bottom) / 2 < lines[-1][0].box.bottom:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    ordered = (piece for line in lines for piece in sorted(line, key=lambda each: each.box))
    return " ".join(word for piece in ordered for word in piece.text.split())
