"""Memoising for methods whose questions may lead back to themselves."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

MAX_OPEN_QUESTIONS = 60  # keeps a chain of declarations within Python's stack


class Memoised:
    def __init__(self) -> None:
        self.answers: dict[tuple[object, ...], Any] = {}
        self.open_questions = 0


def memoised(fallback: Callable[[], object]) -> Callable[[F], F]:
    """Keep each answer. A question that is circular or too deep gets the fallback."""

    def decorate(method: F) -> F:
        @wraps(method)
        def ask(self: Memoised, *args: object) -> Any:
            key = (method, args)
            if (answer := self.answers.get(key, key)) is not key:
                return answer
            if self.open_questions > MAX_OPEN_QUESTIONS:
                return fallback()
            self.answers[key] = fallback()
            self.open_questions += 1
            try:
                answer = self.answers[key] = method(self, *args)
            finally:
                self.open_questions -= 1
            return answer

        return cast("F", ask)

    return decorate


def nothing() -> None:
    return None
