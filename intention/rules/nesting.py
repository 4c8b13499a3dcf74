"""A list's row that shows only once another row of the same list has been tapped."""

from atg.link.screens.draft import labels_of
from atg.model import NESTED_IN, Widget
from intention.locators.values import GUESS
from intention.model import Action, Step
from intention.walk.arrivals import is_plain_session
from intention.walk.bearings import LOOKING
from intention.walk.following import has_gap

from .review import Lookup


def is_nested(widget: Widget | None) -> bool:
    return widget is not None and NESTED_IN in widget.attributes


def unopened_folders(lookup: Lookup) -> list[str]:
    """The rows that lead to the step's widget, if the test has certainly tapped none of them."""
    script, earlier = lookup.script, lookup.steps[: lookup.index]
    if not is_plain_session(script) or has_gap(script, -1, lookup.index, lookup.steps):
        return []
    if script.capabilities.get("noReset") == "true":
        return []  # the driver leaves a running app where it is
    own = lookup.step.widget.attributes[NESTED_IN].split("\n") if lookup.step.widget else []
    if any(_may_open(step, own, lookup) for step in earlier):
        return []
    # A swipe in a direction that is not known leaves the walk unsure, but opens no row.
    is_untapped = all(step.operation.action in LOOKING for step in earlier)
    if not (is_untapped or lookup.outlook.is_certain):
        return []
    found = [
        it.widget for it in lookup.version.bearings.matches(lookup.locator, lookup.outlook.screens)
    ]
    if not all(map(is_nested, found)):
        return []
    folders = [name for it in found for name in it.attributes[NESTED_IN].split("\n")]
    if any(_may_open(step, folders, lookup) for step in earlier):
        return []
    return [] if _has_shortcut(lookup, folders) else list(dict.fromkeys(folders))


def _may_open(step: Step, folders: list[str], lookup: Lookup) -> bool:
    if step.operation.action in (*LOOKING, Action.BACK):
        return False
    if step.widget is None or step.screen is None or step.doubt >= GUESS:
        return True
    if step.screen != lookup.step.screen:
        return False
    names = {step.text, step.widget.attributes.get("title"), *labels_of(step.widget)}
    return step.text is None or not names.isdisjoint(folders)


def _has_shortcut(lookup: Lookup, folders: list[str]) -> bool:
    """Whether the app knows a nested screen of settings by its key, and so may start with it."""
    app, screen = lookup.version.app, lookup.step.screen
    widgets = app.screens.tree(screen).walk() if screen else ()
    rows = (it for it in widgets if it.attributes.get("title") in folders)
    keys = {it.attributes.get("key_string") or it.key for it in rows}
    return any(
        app.code.files_naming(key) or len(app.project.resources.containing(key)) > 1
        for key in filter(None, keys)
    )
