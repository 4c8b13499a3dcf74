"""A cursor over the tokens of a selector."""

import re


class Tokens:
    def __init__(self, pattern: re.Pattern[str], source: str) -> None:
        self._tokens: list[str] = pattern.findall(source)
        self.offset = 0

    def peek(self, ahead: int = 0) -> str:
        """The next token, or "" at the end."""
        index = self.offset + ahead
        return self._tokens[index] if index < len(self._tokens) else ""

    def take(self) -> str:
        token = self.peek()
        self.offset += 1
        return token

    def accept(self, *sequence: str) -> bool:
        """Pass these tokens if they come next."""
        if any(self.peek(ahead) != token for ahead, token in enumerate(sequence)):
            return False
        self.offset += len(sequence)
        return True
