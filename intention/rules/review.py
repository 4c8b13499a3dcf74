"""What the rules may ask about one run. Each answer is worked out when it is first needed."""

from __future__ import annotations

import re
from functools import cache, cached_property

from msgspec import Struct

from atg.app import App
from atg.model import HOLE
from atg.predict import Predictor
from intention.flavours import choose_flavour
from intention.locators.query import ID, Compare, Op
from intention.model import Action, Locator, Script, Step, Suite, Test
from intention.walk import Walker
from intention.walk.arrivals import Arrivals
from intention.walk.bearings import Bearings, Outlook

from .asked import failing, literals, split_id
from .inventory import Inventory
from .pins import pin_of

_VARIANT = re.compile(r"debug|dev|alpha|beta|staging|stage|release|test|qa|prod|nightly")


class Version:
    """One version of the app."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.inventory = Inventory(app)
        self.bearings = Bearings(app)
        self.arrivals = Arrivals(app, self.bearings)

    def is_driven_by(self, script: Script) -> bool:
        """Whether a test's session is in this app, if perhaps under another package."""
        package, activity = map(script.capabilities.get, ("appPackage", "appActivity"))
        is_own = package is None or self.inventory.is_own_package(package)
        return is_own or self.app.project.manifest.activity(activity or "") is not None

    def is_sibling(self, package: str | None, script: Script) -> bool:
        """Whether it is another app that a test visits, though its name may be like this one's."""
        own = self.app.project.application_ids
        if package is None or package in own or _VARIANT.fullmatch(package.rpartition(".")[2]):
            return False
        if script.capabilities.get("appPackage") not in own:
            return False
        operations = (*script.setup, *script.operations)
        return any(it.action is Action.LAUNCH and it.package == package for it in operations)


class Lookup(Struct, eq=False, dict=True):
    """A step that fails unless its locator finds a native widget, as read in one version."""

    version: Version
    script: Script
    steps: list[Step]  # the set-up's, then the test's own
    index: int
    locator: Locator
    before: Lookup | None = None  # the same step in the base

    @property
    def step(self) -> Step:
        return self.steps[self.index]

    @cached_property
    def outlook(self) -> Outlook:
        return self.version.bearings.outlook(self.script, self.steps, self.index)

    def own_id(self, compare: Compare) -> str | None:
        """The bare name, if this asks for an id in the package of the app under test."""
        package, name = split_id(compare)
        if compare.attribute != ID or compare.op not in (Op.NAMES, Op.EQUALS):
            return None
        if not package:
            is_completed = self.script.capabilities.get("disableIdLocatorAutocompletion") != "true"
            return name if compare.op is Op.NAMES and is_completed else None
        is_own = package in (HOLE, self.script.capabilities.get("appPackage"))
        is_own = is_own or self.version.inventory.is_own_package(package)
        return name if is_own and not self.version.is_sibling(package, self.script) else None


class Review:
    def __init__(self, suite: Suite, app: App, base: App | None) -> None:
        self.suite = suite
        self.app = app
        self.now = app.part(Version)
        if base:
            choose_flavour(base, (test.script for test in suite.tests))
        self.base = base.part(Version) if base else None
        self.is_comparable = True  # false once the app proves unreadable or another one
        self.pin_of = cache(pin_of)
        self._lookups = cache(self._find_lookups)
        self._tests = {id(test): test for test in suite.tests}
        self._by_file: dict[str, list[Test]] = {}
        for test in suite.tests:
            self._by_file.setdefault(test.script.file, []).append(test)
        self._walked = cache(self._walk_in_base)
        self._is_typed = cache(self._fits_typed)
        self.maybe_typed: set[str] = set()  # what `is_typed` was asked, so that it can be again

    def lookups(self, test: Test) -> list[Lookup]:
        """None where the test drives another app, or the app's widgets cannot be read."""
        return self._lookups(id(test))

    def _find_lookups(self, key: int) -> list[Lookup]:
        test = self._tests[key]
        if not (self.is_comparable and self.now.is_driven_by(test.script)):
            return []
        steps, found = [*test.setup, *test.steps], []
        for index, step in enumerate(steps):
            locator = step.operation.locator
            if locator and must_find(step) and not self._has_way_out(locator):
                lookup = Lookup(self.now, test.script, steps, index, locator)
                if self.base:
                    before = self._walked(test.script.file)[key]
                    lookup.before = Lookup(self.base, test.script, before, index, locator)
                found.append(lookup)
        return found

    def _has_way_out(self, locator: Locator) -> bool:
        """Whether the test may ask for something else in its place, which the app may have."""
        asked = {it.value for it in literals(locator)}
        others = (it for it in locator.others if {each.value for each in literals(it)} != asked)
        if any(not failing(it, self._is_gone) for it in others):
            return True
        return locator.within is not None and self._has_way_out(locator.within)

    def _is_gone(self, compare: Compare) -> bool:
        package, name = split_id(compare)
        is_own = not package or self.now.inventory.is_own_package(package)
        return compare.attribute == ID and is_own and not self.now.inventory.may_declare(name)

    def _walk_in_base(self, file: str) -> dict[int, list[Step]]:
        """The steps of each test of a file. A test may start where the one before it ended."""
        assert self.base is not None
        walker = Walker(self.base.app)
        walks = {id(test): walker.walk(test.script) for test in self._by_file[file]}
        return {key: [*setup, *steps] for key, (setup, steps) in walks.items()}

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(self.app)

    def is_typed(self, text: str) -> bool:
        """Whether it may be made of something that the suite itself enters."""
        self.maybe_typed.add(text)
        return self._is_typed(text.casefold())

    def _fits_typed(self, wanted: str) -> bool:
        return any(wanted in it or (len(it) > 2 and it in wanted) for it in self._typed)

    @cached_property
    def _typed(self) -> set[str]:
        operations = (step.operation for it in self.suite.tests for step in (*it.setup, *it.steps))
        texts = (it.content for it in operations if it.action is Action.TYPE and it.content)
        return {part.strip().casefold() for text in texts for part in text.split(HOLE)} - {""}

    @cached_property
    def asked_ids(self) -> set[str]:
        """The bare ids that the suite looks for."""
        operations = (step.operation for it in self.suite.tests for step in (*it.setup, *it.steps))
        locators = {it.locator for it in operations if it.locator}
        return {split_id(it)[1] for one in locators for it in literals(one) if it.attribute == ID}


def must_find(step: Step) -> bool:
    operation = step.operation
    may_miss = operation.locator is not None and operation.locator.may_miss
    return not (operation.is_optional or operation.in_webview or may_miss or is_absence(step))


def is_absence(step: Step) -> bool:
    expected = step.operation.expectation
    return expected is not None and (expected.is_negated or _allows_none(step))


def _allows_none(step: Step) -> bool:
    expected = step.operation.expectation
    assert expected is not None
    return expected.subject == "count" and (
        expected.relation == "less than" or (expected.relation == "is" and expected.value == "0")
    )
