"""The two ways in which bad input is reported."""

from dataclasses import dataclass
from importlib.util import find_spec


class InputError(Exception):
    """Input that stops the run. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    """One file that could not be read or written. The rest of the run goes on."""

    file: str
    message: str


def require(extra: str, *modules: str) -> None:
    """Stop with advice unless the modules that an extra brings are installed."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(f"{module} is missing: install pytest-atg-intent with [{extra}]")
