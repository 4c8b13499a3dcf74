"""The OCR libraries, behind one interface."""

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from PIL import Image

from atg.errors import InputError, require

from .images import Box


class Piece(NamedTuple):
    """A line of text, or a part of one."""

    text: str
    box: Box
    confidence: float


class Engine(Protocol):
    def find(self, image: Image.Image) -> list[Piece]:
        """All text in an RGB picture."""

    def read(self, image: Image.Image) -> list[Piece]:
        """The picture taken as one line. This sees lone characters, which `find` overlooks."""


class Rapid:
    """RapidOCR, whose models are part of its package."""

    def __init__(self) -> None:
        require("vision", "rapidocr", "onnxruntime")
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is first imported
        import onnxruntime
        from rapidocr import RapidOCR

        onnxruntime.disable_telemetry_events()
        self._ocr = RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_vertical_padding": False,
                # By default a small picture is blown up, which takes ten times as long.
                "Det.limit_type": "max",
                "Det.limit_side_len": 960,
                # Threads cost more than they save on pictures of a widget's size.
                "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            }
        )

    def find(self, image: Image.Image) -> list[Piece]:
        found = self._ocr(image, use_det=True, use_cls=False)
        if not getattr(found, "txts", None):
            return []
        return list(map(Piece, found.txts, map(_box, found.boxes), found.scores))

    def read(self, image: Image.Image) -> list[Piece]:
        found = self._ocr(image, use_det=False, use_cls=False)
        pairs = zip(found.txts or (), found.scores, strict=False)
        return [Piece(text, Box(0, 0, *image.size), score) for text, score in pairs]


class Easy:
    """EasyOCR, with the English models that the user has already downloaded."""

    def __init__(self) -> None:
        require("easyocr", "easyocr")
        from easyocr import Reader

        try:
            with warnings.catch_warnings(action="ignore"):  # torch's, on how EasyOCR uses it
                self._ocr = Reader(["en"], download_enabled=False, verbose=False)
        except FileNotFoundError:
            download = "python -c \"import easyocr; easyocr.Reader(['en'])\""
            raise InputError(
                f"EasyOCR's models are missing: download them with {download}"
            ) from None

    def find(self, image: Image.Image) -> list[Piece]:
        return self._pieces(self._ocr.readtext, image)

    def read(self, image: Image.Image) -> list[Piece]:
        return self._pieces(self._ocr.recognize, image.convert("L"))

    @staticmethod
    def _pieces(method: Callable[..., Any], image: Image.Image) -> list[Piece]:
        with warnings.catch_warnings(action="ignore"):
            found = method(np.asarray(image))
        return [Piece(text, _box(corners), score) for corners, text, score in found]


ENGINES: dict[str, Callable[[], Engine]] = {"rapidocr": Rapid, "easyocr": Easy}
DEFAULT_ENGINE = "rapidocr"


def _box(corners: Iterable[Sequence[float]]) -> Box:
    xs, ys = zip(*corners, strict=True)
    return Box(int(min(xs)), int(min(ys)), int(max(xs)), int(max(ys)))
