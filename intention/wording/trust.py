"""How far a sentence may lean on the walk's reading of a step."""

from atg.model import Role
from intention.locators import clues
from intention.locators.values import GUESS
from intention.model import PLACED, Action, Step


def is_stray(step: Step) -> bool:
    """Whether the widget was guessed, other than as the row or the label that shows data."""
    if step.widget is None or step.doubt < GUESS or step.text is None:
        return False
    if step.widget.role in (Role.WEB, Role.LIST, Role.FIELD):
        return True
    is_typing = step.operation.action in (Action.TYPE, Action.CLEAR)
    return is_typing or not (step.widget.row or step.operation.action is Action.CHECK)


def is_arbitrary(step: Step) -> bool:
    """Whether a check picks among all the widgets of one class, most of which source lacks."""
    locator = step.operation.locator
    if locator is None or step.operation.action is not Action.CHECK or step.seen or not step.doubt:
        return False
    asked = clues(locator)
    return len(asked.classes) == 1 and not (asked.ids or asked.texts or asked.descriptions)


def is_lost(step: Step, was_lost: bool) -> bool:
    """Whether the screen is only where the walk last knew itself to be."""
    if step.reach in PLACED and step.doubt < GUESS:
        return False
    is_stock = step.widget is not None and step.widget.place is None
    is_missing = step.operation.locator is not None and step.reach not in PLACED and not is_stock
    is_missing = is_missing and step.operation.action is not Action.CHECK
    return was_lost or is_missing or is_stray(step)
