"""Where a pytest run keeps what it has read, for the recorder and the failure report."""

from collections.abc import Callable

import pytest

from intention.model import Test

EXPLAINED = pytest.StashKey[Test]()  # on an item
CONCEAL = pytest.StashKey[Callable[[str], str]]()  # on the config: hides the suite's secrets
TYPED = pytest.StashKey[Callable[[str], str]]()  # the same, for those that the recorder has seen
