"""Words for a widget that has none, from its pixels. Used only where a setting asks for it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from atg.app import App
from atg.errors import InputError, require
from atg.model import Role, Widget
from intention.model import Action, Step
from intention.wording.grammar import command_in, meaningful
from intention.wording.labels import own_label

from .bounds import Box
from .library import Library
from .shots import Shot, in_copy

if TYPE_CHECKING:
    from PIL.Image import Image

    from intention.vision.ocr import TextReader

_OCR_MODULES = {"rapidocr": ("vision", "rapidocr", "onnxruntime"), "easyocr": ("easyocr",) * 2}
_NOT_LABELLED_BY_PIXELS = (Role.LIST, Role.PAGER, Role.WEB, Role.TOOLBAR, Role.FIELD, Role.SLIDER)
_LABELLED_BY_NEIGHBOUR = (Role.TOGGLE, Role.RADIO, Role.DROPDOWN)


@dataclass(frozen=True)
class Sight:
    ocr: str | None = None  # the engine
    icons: bool = False  # caption icons in screenshots
    drawables: bool = False  # caption those in the app's source

    def require(self) -> None:
        if self.ocr:
            require(*_OCR_MODULES[self.ocr], "PIL")
        if self.icons or self.drawables:
            require("vision", "PIL", *(["resvg_py"] if self.drawables else []))


def needs_words(step: Step) -> bool:
    """Whether neither the widget, its children nor its neighbour label it."""
    widget = step.widget
    if widget is None or step.text or widget.role in _NOT_LABELLED_BY_PIXELS:
        return False
    siblings = widget.parent.children if widget.parent else [widget]
    before = siblings[: siblings.index(widget)][-1:]
    near = before if widget.role in _LABELLED_BY_NEIGHBOUR else []
    return not any(map(own_label, (*widget.walk(), *near)))


class Looker:
    def __init__(self, sight: Sight, app: App, library: Library) -> None:
        self._sight = sight
        self._app = app
        self._library = library
        self._picture = lru_cache(maxsize=4)(self._load)
        self._words = cache(self._words_at)
        self._drawn = cache(self._caption_drawable)

    def label_from_picture(self, step: Step, shot: Shot, seen: Widget) -> None:
        box = Box.parse(seen.attributes.get("bounds"))
        is_asked = self._sight.ocr or self._sight.icons
        if not (is_asked and box and needs_words(step) and (picture := shot.picture)):
            return
        text, caption = self._words(picture, box)
        # What a check reads is a value, and no name for the widget.
        if text and step.operation.action is not Action.CHECK and step.widget:
            step.widget = in_copy(step.widget)
            step.widget.text = text
        _name(step, caption)

    def label_from_drawable(self, step: Step) -> None:
        if self._sight.drawables and step.widget and needs_words(step):
            icon = next(filter(None, (it.icon for it in step.widget.walk())), None)
            _name(step, self._drawn(icon) if icon else None)

    def _words_at(self, picture: Path, box: Box) -> tuple[str | None, str | None]:
        """The text in the box or, failing that, its caption."""
        from intention.vision.captioner import shipped_captioner

        if (image := self._picture(picture)) is None:
            return None, None
        if self._reader and (text := self._reader.text_at(image, box)):
            return text, None
        return None, shipped_captioner().caption_at(image, box).text if self._sight.icons else None

    def _caption_drawable(self, name: str) -> str | None:
        from intention.vision.captioner import shipped_captioner

        return shipped_captioner().caption_drawable(self._app.project, name).text

    def _load(self, picture: Path) -> Image | None:
        from intention.vision.images import load_image

        try:
            return load_image(picture)
        except InputError as error:
            self._library.report(picture, str(error))
            return None

    @cached_property
    def _reader(self) -> TextReader | None:
        from intention.vision.ocr import TextReader

        return TextReader(self._sight.ocr) if self._sight.ocr else None


def _name(step: Step, caption: str | None) -> None:
    """A caption is a guess, so it ranks below the names that the app's authors chose."""
    if caption is None or step.widget is None or command_in(meaningful(step.widget.icon)):
        return
    step.widget = widget = in_copy(step.widget)
    if meaningful(widget.id) or (step.handler and step.handler.name):
        widget.icon = caption
    else:
        widget.description = caption
