"""A suite and an app that cannot be compared, which is said once and not at every step."""

from atg.source.project import Project
from intention.locators.query import ID, Op
from intention.locators.values import is_system_package
from intention.model import Severity, Test

from .asked import is_whole, literals, split_id
from .inventory import Presence
from .phrases import listed
from .review import Review
from .rule import Fault

FEWEST_MISSING = 4
MOST_MISSING = 0.6  # of the ids that no known library declares


def mismatch(review: Review) -> tuple[Test, Fault] | None:
    """With the first test that it concerns."""
    if (toolkit := review.app.project.foreign_toolkit) and review.suite.tests:
        message = (
            f"this is a {toolkit} app, whose widgets cannot be read from Android source, "
            "so locators are checked only for their form"
        )
        return review.suite.tests[0], Fault(None, Severity.NOTE, message)
    return _another_app(review)


def _another_app(review: Review) -> tuple[Test, Fault] | None:
    asked, inventory = _asked_ids(review), review.now.inventory
    presences = {name: inventory.of_id(name) for name in asked}
    own = [name for name, it in presences.items() if it is not Presence.LIBRARY]
    missing = [name for name in own if presences[name] in (Presence.ABSENT, Presence.CANNOT_TELL)]
    missing = [name for name in missing if not (inventory.has_tags and inventory.may_be_tag(name))]
    # Ids that the base has were removed by the change, and each deserves its own finding.
    missing = [
        it for it in missing if not (review.base and review.base.inventory.of_id(it).is_there)
    ]
    if len(missing) < FEWEST_MISSING or len(missing) <= MOST_MISSING * len(own):
        return None
    is_proved = presences[missing[0]] is Presence.ABSENT
    message = (
        f"{len(missing)} of the {len(own)} ids that the suite uses are not in the app "
        f"({listed(f'`{name}`' for name in missing)}), so it is probably for another app or version"
    )
    fault = Fault(None, Severity.ERROR if is_proved else Severity.WARNING, message)
    return asked[missing[0]], fault.fixed(_advice(review.app.project))


def _advice(project: Project) -> str:
    """A repository may hold several apps, of which one is read."""
    if not project.modules or project.modules[0].folder == project.root:
        return "check which app is given"
    module = project.files.relative(project.modules[0].folder)
    return f"check which app is given, and whether `{module}` is the module under test"


def _asked_ids(review: Review) -> dict[str, Test]:
    """The ids of the app that the suite is written for, whatever its package."""
    asked: dict[str, Test] = {}
    for test in review.suite.tests:
        running = test.script.capabilities.get("appPackage")
        if (
            running
            and is_system_package(running)
            and not review.now.inventory.is_own_package(running)
        ):
            continue
        for step in (it for it in (*test.setup, *test.steps) if not it.operation.in_webview):
            compares = literals(step.operation.locator) if step.operation.locator else ()
            for compare in (it for it in compares if it.attribute == ID and is_whole(it)):
                package, name = split_id(compare)
                is_bare = not package and compare.op is Op.NAMES
                is_app = bool(package) and not is_system_package(package)
                if is_bare or is_app or review.now.inventory.is_own_package(package):
                    asked.setdefault(name, test)
    return asked
