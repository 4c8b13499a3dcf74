"""A call that the pinned version of the client no longer has."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from intention.model import Severity, Test

from .review import Review
from .rule import Fault, Rule

HELP = """\
The call is gone from the version of the Appium or Selenium client that the suite pins.

The version is read from requirements files, pyproject.toml, Pipfile, lock files, pom.xml and \
Gradle scripts. Of a range, the oldest version counts, and nothing is reported without a pin.

Use the call that the finding names.\
"""


def _find(test: Test, review: Review) -> Iterator[Fault]:
    for step in (*test.setup, *test.steps):
        operation = step.operation
        file = operation.place.file if operation.place else test.script.file
        is_java = file.endswith(".java")
        for call, entry in _removed(operation.apis, "java" if is_java else "python"):
            for library, version in entry["gone"].items():
                pin = review.pin_of(library, Path(file).absolute().parent, is_java=is_java)
                if pin and pin.is_from(version):
                    pinned = (
                        f"{library} {pin.version}, which {pin.place.file}:{pin.place.line} pins"
                    )
                    use = entry["use"].format(strategy=call.partition("_by_")[2].upper())
                    # A suite that serves several versions tries the call, or asks for it first.
                    severity = Severity.NOTE if operation.is_optional else Severity.ERROR
                    message = f"`{call}` is gone from {pinned}"
                    fault = Fault(step, severity, message, place=operation.place)
                    yield fault.fixed(f"use {use}")
                    break


@cache
def _removed(calls: tuple[str, ...], language: str) -> list[tuple[str, Any]]:
    return [
        (call, entry)
        for call in dict.fromkeys(calls)
        for entry in _table()
        if entry["language"] == language and re.fullmatch(entry["calls"], call)
    ]


@cache
def _table() -> Any:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["removed"]


RULE = Rule(
    "removed-api", "The call is gone from the client version that the suite pins", HELP, _find
)
