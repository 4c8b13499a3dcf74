"""code2seq: a few words for what a piece of Java or Kotlin does."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from atg.app import App
    from atg.model import Handler

    from .model import Model


def guesser_for(app: App) -> Callable[[Handler], tuple[str, ...]]:
    """What a handler's widget would be labelled, as far as the model is sure."""
    return cache(partial(_guess, app))


def _guess(app: App, handler: Handler) -> tuple[str, ...]:
    from .source import Source

    file = handler.place.file
    if not file.endswith((".java", ".kt")):
        return ()
    source = Source(file, app.project.files.read(file))
    unit = source.unit_at(handler.place.line)
    snippet = unit and source.handler(unit)
    return shipped_model().label(snippet) if snippet else ()


@cache
def shipped_model() -> Model:
    from atg.weights import shipped

    from .model import KIND, Model

    return Model.read(shipped(KIND))
