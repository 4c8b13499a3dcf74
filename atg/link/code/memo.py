"""Memoising for methods whose questions may lead back to themselves."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

MAX_OPEN_QUESTIONS = 60  # keeps a chain of declarations within Python's stack


class Memoised:
    open_questions = 0


class _Answers(dict[Any, Any]):
    def __init__(
        self, asked: Memoised, method: Callable[..., Any], fallback: Callable[[], object]
    ) -> None:
        self._asked = asked
        self._method = method
        self._fallback = fallback
        self.has_one_argument = method.__code__.co_argcount == 2

    def __missing__(self, key: Any) -> Any:
        asked = self._asked
        if asked.open_questions > MAX_OPEN_QUESTIONS:
            return self._fallback()
        self[key] = self._fallback()
        asked.open_questions += 1
        try:
            answer = (
                self._method(asked, key) if self.has_one_argument else self._method(asked, *key)
            )
        finally:
            asked.open_questions -= 1
        self[key] = answer
        return answer


def memoised(fallback: Callable[[], object]) -> Callable[[F], F]:
    """Keep each answer. A question that is circular or too deep gets the fallback."""

    def decorate(method: F) -> F:
        def bind(asked: Memoised) -> Callable[..., Any]:
            answers = _Answers(asked, method, fallback)
            # Most questions have been asked before, and a dict answers without running Python.
            return answers.__getitem__ if answers.has_one_argument else lambda *key: answers[key]

        return cast("F", cached_property(bind))

    return decorate


def nothing() -> None:
    return None
