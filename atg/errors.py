"""The two ways in which bad input is reported."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec


class InputError(Exception):
    """Input that stops the run. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    """One file that could not be read or written. The rest of the run goes on."""

    file: str
    message: str


def unexpected(error: Exception) -> str:
    """Describes a fault of ours, or raises it again if ATG_INTENT_DEBUG is set.

    The error's own message is left out, since it may quote a secret.
    """
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if os.environ.get("ATG_INTENT_DEBUG"):
        raise error
    name = type(error).__name__
    return f"internal {name}; please report it (ATG_INTENT_DEBUG=1 shows the traceback)"


@contextmanager
def contained(report: Callable[[Problem], object], file: str, loss: str) -> Iterator[None]:
    """What goes wrong with one file or one test becomes a problem, and the rest goes on."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        report(Problem(file, f"{loss}: {unexpected(error)}"))


def require(extra: str, *modules: str) -> None:
    """Stop with advice unless the modules that an extra brings are installed."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(f"{module} is missing: install pytest-atg-intent with [{extra}]")
