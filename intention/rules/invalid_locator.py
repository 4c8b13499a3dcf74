"""A locator that is malformed, or has the wrong strategy or package for the widget it names."""

from collections.abc import Iterator

from msgspec.structs import replace

from atg.catalog.libraries import is_framework_id
from atg.catalog.widgets import ANY_PACKAGE
from atg.model import HOLE, Role, Widget
from intention.locators import InvalidLocator
from intention.locators.query import ID, Compare, Op
from intention.locators.strategies import query_of
from intention.model import Locator, Reach, Severity, Step, Test

from .asked import failing, is_whole, split_id
from .hiding import may_be_described
from .phrases import at
from .replacements import widgets_in_sight
from .review import Lookup, Review, must_find
from .rule import Fault, Rule

HELP = """\
The widget may well be there, but this locator cannot find it.

That is so when the selector is malformed or meant for another strategy, when an id has the wrong \
package, when an accessibility id is only a widget's text or id, and when a Compose tag is not \
exposed as a resource id or is looked up with the app's package added.

Write the locator as the finding shows.\
"""


def _find(test: Test, review: Review) -> Iterator[Fault]:
    for step in (*test.setup, *test.steps):
        if step.operation.locator and not step.operation.in_webview:
            yield from _malformed(step, step.operation.locator)
    for lookup in review.lookups(test):
        faults = (find(lookup) for find in (_wrong_id, _no_description, _hidden_tag))
        yield from filter(None, faults)


def _malformed(step: Step, locator: Locator) -> Iterator[Fault]:
    if locator.within:
        yield from _malformed(step, locator.within)
    try:
        query_of(locator)
    except InvalidLocator as error:
        severity = Severity.ERROR if must_find(step) and not locator.others else Severity.NOTE
        fault = Fault(step, severity, f"`{locator.selector}` is not valid: {error.cause}")
        if mended := error.mended:
            is_strategy = mended.by != locator.by
            fault = fault.fixed(
                f"find it by {mended.by}" if is_strategy else f"use `{mended.selector}`"
            )
        yield replace(fault, place=locator.place)


def _wrong_id(lookup: Lookup) -> Fault | None:
    compare = failing(lookup.locator, lambda it: _id_fault(lookup, it) is not None)
    return _id_fault(lookup, compare) if compare else None


def _id_fault(lookup: Lookup, compare: Compare) -> Fault | None:
    if compare.attribute != ID or not is_whole(compare) or HOLE in compare.value:
        return None
    package, name = split_id(compare)
    if package == "android":
        return _not_frameworks(lookup, compare)
    if lookup.own_id(compare) is None:
        return None if package else _unprefixed(lookup, compare)
    if lookup.version.inventory.of_id(name).is_there:
        return _wrong_variant(lookup, compare) if package else None
    return _frameworks(lookup, name) or _only_description(lookup, compare)


def _spelled(lookup: Lookup, compare: Compare) -> str:
    """How this strategy should write one of the app's own ids."""
    name = split_id(compare)[1]
    if compare.op is Op.NAMES:
        return f"the bare id `{name}`"
    project = lookup.version.app.project
    package = lookup.script.capabilities.get("appPackage") or next(
        iter(project.application_ids), HOLE
    )
    return f"`{package}:id/{name}`"


def _wrong_variant(lookup: Lookup, compare: Compare) -> Fault | None:
    package, project = split_id(compare)[0], lookup.version.app.project
    launched = (step.operation.package for step in lookup.steps[: lookup.index])
    running = lookup.script.capabilities.get("appPackage")
    # The ids of a dynamic feature have its name after the app's package.
    features = (f"{running}.{module.folder.name}" for module in project.modules)
    if package == running or package in launched or package in features:
        return None
    if running:
        cause, severity = f"the appPackage capability is `{running}`", Severity.ERROR
    elif package not in project.application_ids and project.are_application_ids_certain:
        cause, severity = "no build of the app has that package", Severity.WARNING
    else:
        return None
    fault = Fault(lookup.step, severity, f"`{compare.value}` cannot match, since {cause}")
    return fault.fixed(f"use {_spelled(lookup, compare)}")


def _frameworks(lookup: Lookup, name: str) -> Fault | None:
    widget = lookup.step.widget
    if widget is None or (widget.id, widget.id_package) != (name, "android"):
        return None
    # Any screen may have a dialog's buttons, and the framework's other ids must be in sight.
    is_there = lookup.step.reach is Reach.SHOWN or widget.role in (Role.CONFIRM, Role.CANCEL)
    if ANY_PACKAGE in widget.attributes or not is_there:
        return None
    message = f"`{name}` is the framework's id here, not the app's"
    fault = Fault(lookup.step, Severity.ERROR, message, evidence=at(widget, "the widget"))
    return fault.fixed(f"use `android:id/{name}`")


def _not_frameworks(lookup: Lookup, compare: Compare) -> Fault | None:
    name = split_id(compare)[1]
    widget = None if is_framework_id(name) else _own_widget(lookup, compare)
    if widget is None:
        return None
    message = f"`{name}` is the app's id, not the framework's"
    fault = Fault(lookup.step, Severity.ERROR, message, evidence=at(widget, "the widget"))
    return fault.fixed(f"use {_spelled(lookup, compare)}")


def _unprefixed(lookup: Lookup, compare: Compare) -> Fault | None:
    is_on_page = "WebView" in lookup.locator.selector
    if is_on_page or any(it.role is Role.WEB for it in widgets_in_sight(lookup)):
        return None  # the ids of a web page have no package
    widget, inventory = _own_widget(lookup, compare), lookup.version.inventory
    if widget is None or (inventory.has_tags and inventory.may_be_tag(compare.value)):
        return None
    message = f"`{compare.value}` lacks its package, which the driver does not add here"
    fault = Fault(lookup.step, Severity.ERROR, message, evidence=at(widget, "the widget"))
    return fault.fixed(f"use {_spelled(lookup, replace(compare, op=Op.EQUALS))}")


def _own_widget(lookup: Lookup, compare: Compare) -> Widget | None:
    """A widget in sight that the app itself declares under this name, if no other one fits."""
    if lookup.step.widget and lookup.step.widget.id_package is not None:
        return None
    named = (it for it in widgets_in_sight(lookup) if it.id == split_id(compare)[1] and it.place)
    own = (it for it in named if it.id_package is None and ANY_PACKAGE not in it.attributes)
    return next(own, None)


def _only_description(lookup: Lookup, compare: Compare) -> Fault | None:
    widget = lookup.step.widget
    if compare.op is not Op.NAMES or widget is None or widget.description != compare.value:
        return None
    # The oldest driver also tried the description, so this is not proved.
    message = f'"{compare.value}" is a description, not an id'
    fault = Fault(lookup.step, Severity.WARNING, message, evidence=at(widget, "the widget"))
    return fault.fixed("find it by accessibility id")


def _no_description(lookup: Lookup) -> Fault | None:
    locator, step, app = lookup.locator, lookup.step, lookup.version.app
    if locator.by != "accessibility id" or HOLE in locator.selector:
        return None
    if step.widget is not None and step.widget.description and not step.is_data:
        return None
    bearings, name = lookup.version.bearings, locator.selector.rpartition(":id/")[2]
    screens = bearings.in_view(step)
    widgets = ((it, screen) for screen in screens for it in app.screens.tree(screen).walk())
    named = (it for it in widgets if name in (it[0].text, it[0].id) and _lacks_description(it[0]))
    if not (found := next(named, None)):
        return None
    widget, screen = found
    if bearings.matches(locator, screens) or bearings.holders(locator):
        return None
    shown = (it for screen in screens for it in app.screens.tree(screen).walk())
    if any(map(_describes_its_content, shown)) or may_be_described(app, screen):
        return None
    kind = "text" if widget.text == name else "id"
    message = f'"{name}" is the {kind} of a {widget.role}, and nothing has that description'
    severity = Severity.ERROR if lookup.outlook.is_certain else Severity.WARNING
    fault = Fault(step, severity, message, evidence=at(widget, "the widget"))
    return fault.fixed(f"use the id `{widget.id}`" if widget.id else "find it by its text")


def _describes_its_content(widget: Widget) -> bool:
    """A web page's links and a tab's title are descriptions too."""
    is_strip = "Tab" in (widget.declared or "") and widget.is_open and not widget.children
    is_tab = widget.role is Role.TAB and any(HOLE in (it.text or "") for it in widget.walk())
    return widget.role is Role.WEB or is_strip or is_tab


def _lacks_description(widget: Widget) -> bool:
    """Adapters, menus and tabs describe their items at run time."""
    is_declared = (widget.resource or "").startswith("layout/") and widget.key is None
    is_item = widget.row or any(it.role is Role.TAB for it in widget.lineage())
    return is_declared and not is_item and widget.description is None


def _hidden_tag(lookup: Lookup) -> Fault | None:
    widget, capabilities = lookup.step.widget, lookup.script.capabilities
    if widget is None or widget.id_package != "" or widget.id is None:
        return None
    inventory = lookup.version.inventory
    compare = failing(lookup.locator, lambda it: it.attribute == ID and is_whole(it))
    if compare is None or capabilities.get("automationName", "").lower() == "espresso":
        return None
    package, name = split_id(compare)
    is_exposed = capabilities.get("mapTestTagToResourceId") == "true"
    selector = f'`new UiSelector().resourceId("{name}")`'
    if not is_exposed and not inventory.code_holds("testTagsAsResourceId"):
        cause, fix = "the app does not expose tags as ids", "set `testTagsAsResourceId` in the app"
    elif package:
        cause, fix = "a tag has no package", f"use {selector}"
    elif lookup.own_id(compare):
        cause = "the driver adds the app's package to an id"
        fix = f"use {selector}, or set `disableIdLocatorAutocompletion`"
    else:
        return None
    if inventory.of_id(name).is_there or not inventory.may_be_tag(name):
        return None
    # Settings that could not be read may say otherwise.
    are_known = bool(capabilities) and HOLE not in capabilities
    severity = Severity.ERROR if are_known or package else Severity.WARNING
    message = f"`{name}` is a Compose tag, and {cause}"
    return Fault(lookup.step, severity, message, evidence=at(widget, "the tag")).fixed(fix)


RULE = Rule(
    "invalid-locator",
    "Malformed, or the wrong strategy or package for what it names",
    HELP,
    _find,
    is_about_widgets=True,
    priority=10,
)
