"""Stale ids that fail no test, because no test needs to find them."""

import re
from collections.abc import Iterator
from pathlib import Path

from atg.model import Place
from intention.model import Locator, Severity, Step, Test

from .asked import failing, split_id
from .inventory import Inventory
from .review import Review, is_absence
from .rule import Fault

_FULL_ID = re.compile(rb"""["']([\w.]+):id/(\w+)\\?["']""")
_COMMENT = (b"#", b"//", b"/*", b"*")


def empty_checks(test: Test, review: Review) -> Iterator[Fault]:
    """The checks for the absence of an id that exists nowhere."""
    if review.is_comparable and review.now.is_driven_by(test.script):
        for step in filter(is_absence, test.steps):
            if name := _gone_id(step, review.now.inventory):
                message = f"the app has no id `{name}`, so this check for its absence cannot fail"
                yield Fault(step, Severity.NOTE, message)


def _gone_id(step: Step, inventory: Inventory) -> str | None:
    locator = step.operation.locator
    if locator is None or step.operation.in_webview:
        return None
    compare = failing(locator, lambda it: _is_gone(*split_id(it), inventory))
    return split_id(compare)[1] if compare else None


def unused_locators(review: Review) -> Iterator[tuple[Test, Fault]]:
    """Those in the files that the tests rest on, each with the first such test."""
    readers = {file: test for test in review.suite.tests[::-1] for file in test.script.files}
    for file, test in sorted(readers.items()):
        for line, package, name in _ids_in(Path(file)):
            if _is_gone(package, name, review.now.inventory) and name not in review.asked_ids:
                message = f"the app has no id `{name}`, but no checked test uses this locator"
                unused = Locator("id", f"{package}:id/{name}", place=Place(file, line))
                yield test, Fault(None, Severity.NOTE, message, unused=unused)


def _ids_in(path: Path) -> Iterator[tuple[int, str, str]]:
    source = path.read_bytes() if path.is_file() else b""
    for number, line in enumerate(source.splitlines() if b":id/" in source else (), 1):
        for package, name in () if line.lstrip().startswith(_COMMENT) else _FULL_ID.findall(line):
            yield number, package.decode(), name.decode()


def _is_gone(package: str, name: str, inventory: Inventory) -> bool:
    # An id that ends with "_" is the start of one that the suite completes.
    is_own = inventory.is_own_package(package) and not name.endswith("_")
    return is_own and not inventory.may_declare(name)
