"""A locator that asks for an id, a text or a description that the app does not have."""

from collections.abc import Iterator

from msgspec.structs import replace

from intention.locators.query import ID, Compare
from intention.locators.values import GUESS, satisfies
from intention.model import Action, Evidence, Reach, Severity, Test

from .asked import failing, is_whole, literals, noun, split_id
from .changes import Change, Kind, first_change, was_found
from .hiding import extended
from .idle import empty_checks
from .inventory import Presence
from .phrases import at, label_of, listed, screen_name, sought, widget_name
from .replacements import (
    CLOSE,
    Replacement,
    has_number,
    has_unread_heir,
    heir_of,
    is_rewording,
    new_id,
    new_text,
)
from .review import Lookup, Review
from .rule import Fault, Rule

HELP = """\
The locator asks for an id, a text or a description that the app does not have. XPath and \
UiSelector count too.

It is an error when neither the app nor any of its libraries declares the id, or when the step \
found its widget in the base version. It is a warning when the evidence falls short of that, and \
a note when the name may be a library's or the text a server's. A stale id that fails no test is \
a note too: one that is only checked for absence, or that no test uses.

Use the replacement that the finding suggests, or remove the step.\
"""


def _find(test: Test, review: Review) -> Iterator[Fault]:
    lookups = review.lookups(test)
    faults = {lookup: _missing(lookup, review) for lookup in lookups}
    yield from filter(None, faults.values())
    yield from empty_checks(test, review)
    if change := first_change(lookups):
        fault = faults[change.lookup]
        if fault is None or fault.severity is Severity.NOTE:
            yield from filter(None, [_changed(change)])


def _missing(lookup: Lookup, review: Review) -> Fault | None:
    step = lookup.step
    if name := failing(lookup.locator, lambda it: not _has_id(lookup, it)):
        return _missing_id(lookup, name)
    if step.widget and step.text and not step.is_data and step.doubt <= 1:
        return None
    if _is_in_data(lookup) and not was_found(lookup):
        return None

    def is_missing(it: Compare) -> bool:
        is_text = it.attribute != ID and not review.is_typed(it.value)
        return is_text and not lookup.version.inventory.of_text(it).is_there

    text = failing(lookup.locator, is_missing)
    return _missing_text(lookup, text) if text else None


def id_presence(lookup: Lookup, compare: Compare) -> Presence | None:
    """None where the comparison is not about the app's own ids or tags."""
    inventory, (package, name) = lookup.version.inventory, split_id(compare)
    if compare.attribute != ID:
        return None
    if not is_whole(compare):
        is_own = bool(package) and inventory.is_own_package(package)
        names = lookup.version.app.project.resources.names("id")
        is_there = any(satisfies(f"{package}:id/{it}", compare) for it in names)
        return None if not is_own else Presence.OWN if is_there else Presence.CANNOT_TELL
    if not package and inventory.has_tags and _may_be_tag(lookup, name):
        return Presence.OWN
    if lookup.own_id(compare):
        return inventory.of_id(name)
    return Presence.CANNOT_TELL if not package and inventory.has_tags else None


def _may_be_tag(lookup: Lookup, name: str) -> bool:
    widget = lookup.step.widget
    is_found = widget is not None and widget.id_package == "" and lookup.step.doubt < GUESS
    return is_found or lookup.version.inventory.may_be_tag(name)


def _has_id(lookup: Lookup, compare: Compare) -> bool:
    widget, name = lookup.step.widget, split_id(compare)[1]
    if widget and widget.id == name and lookup.step.reach is not Reach.UNPLACED:
        return True
    presence = id_presence(lookup, compare)
    return presence is None or presence.is_there


def _missing_id(lookup: Lookup, compare: Compare) -> Fault:
    name, inventory = split_id(compare)[1], lookup.version.inventory
    presence = id_presence(lookup, compare)
    new = new_id(lookup, name)
    fault = Fault(lookup.step, Severity.ERROR, f"the app has no id `{name}`")
    if presence is Presence.UNUSED:
        unused = inventory.declarations(name)[0]
        message = f"the id `{name}` is only in {unused.resource}, which nothing uses"
        # A library may load a layout by name, so that an app can replace it.
        is_proved = not inventory.libraries.unknown or was_found(lookup)
        severity = Severity.ERROR if is_proved else Severity.WARNING
        fault = Fault(lookup.step, severity, message, evidence=at(unused, "the unused declaration"))
    elif lookup.before and id_presence(lookup.before, compare) is Presence.OWN:
        old = lookup.before.step.widget
        evidence = at(old, "where it was", is_in_base=True)
        fault = replace(fault, message=f"the app no longer has the id `{name}`", evidence=evidence)
    elif presence is Presence.CANNOT_TELL:
        if (new and new.likeness >= CLOSE) or inventory.has_kin(name):
            fault = replace(fault, severity=Severity.WARNING)
        else:
            owners = listed(inventory.libraries.unknown) or "a library that could not be read"
            message = f"{fault.message}, but it may come from {owners}"
            return replace(fault, severity=Severity.NOTE, message=message)
    return _suggesting(fault, new, "`")


def _missing_text(lookup: Lookup, compare: Compare) -> Fault | None:
    step, what = lookup.step, f'{noun(compare)} "{compare.value}"'
    if lookup.before and was_found(lookup) and not _was_missing(lookup.before, compare):
        evidence = at(lookup.before.step.widget, "where it was", is_in_base=True)
        is_proved = not lookup.version.inventory.has_unread_strings
        severity = Severity.ERROR if is_proved else Severity.WARNING
        severity = Severity.NOTE if has_unread_heir(lookup) else severity
        fault = Fault(step, severity, f"the app no longer has the {what}", evidence=evidence)
        return _suggesting(fault, new_text(lookup, compare.value), '"')
    if _is_in_data(lookup):
        return None
    is_closed = _is_closed(lookup)
    new = new_text(lookup, compare.value) if is_closed or not has_number(compare.value) else None
    is_alike = new and is_rewording(compare.value, new.value) and not _may_be_notification(lookup)
    if is_closed or is_alike:
        return _suggesting(Fault(step, Severity.WARNING, f"the app has no {what}"), new, '"')
    return Fault(step, Severity.NOTE, f"the app has no {what}, but it may be data or a library's")


def _may_be_notification(lookup: Lookup) -> bool:
    return any(it.operation.content == "open_notifications" for it in lookup.steps[: lookup.index])


def _was_missing(before: Lookup, compare: Compare) -> bool:
    return not before.version.inventory.of_text(compare).is_there


def _is_in_data(lookup: Lookup) -> bool:
    """Whether a list's row may be showing the text."""
    widget = lookup.step.widget
    return lookup.step.is_data and (widget is None or widget.row is not None)


def _is_closed(lookup: Lookup) -> bool:
    """Whether every text that can be tapped here is known. A message could say anything."""
    step, screens = lookup.step, lookup.version.app.screens
    if step.operation.action is not Action.TAP or step.widget or not lookup.outlook.is_certain:
        return False
    is_unread = (
        lookup.version.inventory.libraries.unknown and not lookup.outlook.front[0].is_overlay
    )
    return not is_unread and not any(map(screens.is_open, lookup.outlook.screens))


def _suggesting(fault: Fault, new: Replacement | None, quote: str) -> Fault:
    if new is None or new.is_doubtful:
        return fault
    return fault.fixed(f"try {quote}{new.value}{quote}", *at(new.widget, "the likely replacement"))


def _changed(change: Change) -> Fault | None:
    lookup, old, new = change.lookup, change.old, change.new
    assert lookup.before is not None
    fault = Fault(lookup.step, Severity.WARNING, "", evidence=at(old, "before", is_in_base=True))
    asked = sought(lookup.locator)
    if change.kind is Kind.RECASED and new:
        recased = Replacement(label_of(new) or "", new, 1)
        return _suggesting(replace(fault, message=f"{asked} has changed its case"), recased, '"')
    if change.kind is Kind.SHIFTED and (new := lookup.step.widget):
        message = f"this position held {widget_name(old)}, and now holds {widget_name(new)}"
        fault = replace(fault, message=message, evidence=(*fault.evidence, *at(new, "now")))
        heir = heir_of(lookup)
        return fault.fixed(f"find {widget_name(heir)} by its text") if heir else fault
    if change.kind is Kind.HIDDEN:
        message = f"{asked} is now hidden, and no code shows it"
        return replace(fault, message=message, evidence=(*fault.evidence, *at(new, "now gone")))
    if change.kind is Kind.EXTENDED and new:
        label, site = extended(literals(lookup.locator)[0].value, new, lookup.version.app) or (
            "",
            None,
        )
        fault = replace(fault, message=f'{asked} now reads "{label}"')
        evidence = [Evidence(site.place, "where it is set")] if site else []
        return fault.fixed("match the start of the text", *evidence)
    if change.kind is Kind.OUT_OF_MENU and new:
        fault = replace(fault, message=f"{asked} has moved from the overflow menu to the toolbar")
        return fault.fixed(f"tap `{new.key}` without opening the menu", *at(new, "now"))
    if change.kind is Kind.GONE:
        place = screen_name(lookup.before.version.app, change.old_screen)
        target = literals(lookup.locator)[0]
        fault = replace(fault, message=f"{place} no longer has {asked}")
        if target.attribute == ID:
            return _suggesting(fault, new_id(lookup, split_id(target)[1]), "`")
        return _suggesting(fault, new_text(lookup, target.value), '"')
    return None


RULE = Rule(
    "stale-locator", "Nothing in the app matches", HELP, _find, is_about_widgets=True, priority=20
)
