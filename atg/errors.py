"""The two ways in which bad input is reported."""

from dataclasses import dataclass


class InputError(Exception):
    """Input that stops the run. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    """One file that could not be read or written. The rest of the run goes on."""

    file: str
    message: str
