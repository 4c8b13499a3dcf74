"""Explicit waits and Selenium's expected conditions."""

from msgspec.structs import replace

from intention.model import Expectation
from intention.scripts import logic, naming
from intention.scripts.clients.elements import subject_of
from intention.scripts.clients.finders import element_of
from intention.scripts.entries import SHOWN
from intention.scripts.values import (
    UNKNOWN,
    Closure,
    Element,
    Elements,
    Found,
    Instance,
    Reading,
    Reference,
    Term,
)
from intention.scripts.vocabulary import DECLINED, Invocation, word

_GONE = Expectation(is_negated=True)
_HAS_TEXT = Expectation("text", "contains")
_CONDITIONS = {
    SHOWN: "presence_of_element_located visibility_of_element_located visibility_of "
    "element_to_be_clickable presence_of_all_elements_located presence_of_all_elements_located_by "
    "visibility_of_all_elements_located visibility_of_all_elements_located_by "
    "visibility_of_any_elements_located visibility_of_all_elements",
    _GONE: "invisibility_of_element_located invisibility_of_element invisibility_of staleness_of "
    "invisibility_of_all_elements invisibility_of_element_with_text",
    _HAS_TEXT: "text_to_be_present_in_element text_to_be_present_in_element_located "
    "text_to_be_present_in_element_value text_matches",
    Expectation("text"): "text_to_be",
    Expectation("selected"): "element_to_be_selected element_located_to_be_selected",
    Expectation("count"): "number_of_elements_to_be",
    Expectation("count", "more than"): "number_of_elements_to_be_more_than",
    Expectation("count", "less than"): "number_of_elements_to_be_less_than",
    Expectation("attribute"): "attribute_to_be",
    Expectation("attribute", "contains"): "attribute_contains "
    "text_to_be_present_in_element_attribute",
}
_BY_KEY = naming.by_key(_CONDITIONS)


@word(" ".join(_BY_KEY) + " refreshed any_of all_of none_of or and not")
def _condition(call: Invocation) -> object:
    return call.as_term()


def _meaning(call: Invocation, condition: object) -> object:
    """What the wait gives back: elements, or a claim about the app."""
    if isinstance(condition, Closure | Instance | Reference):
        return call.call_back(condition, Term("driver"))
    if not isinstance(condition, Term):
        return condition
    key, given = naming.key_of(condition.last), [*condition.args, *condition.keywords.values()]
    if key in {"refreshed", "not", "noneof"} and given:
        inner = _meaning(call, given[0])
        return inner if key == "refreshed" else logic.negate(inner)
    if key in {"anyof", "or", "allof", "and"}:
        parts = [_meaning(call, each) for each in given]
        return logic.combine(parts, needs_all=key in {"allof", "and"}) or UNKNOWN
    target = element_of(given[0]) if given else None
    if target is None:
        return Element(None) if _BY_KEY.get(key) == SHOWN else UNKNOWN
    asked = _BY_KEY.get(key, SHOWN)
    if asked == SHOWN:
        kind = Elements if "elements" in key else Element
        return target if target is given[0] else kind(target.locator, (condition.last,))
    if asked.subject == "attribute" and len(given) == 3:
        asked = replace(asked, subject=subject_of(given[1]))
    reading = Reading(target, asked)
    return logic.compare("==", reading, given[-1]) if len(given) > 1 and asked != _GONE else reading


@word("until until_not until_asserted", on=object)
def _until(call: Invocation) -> object:
    if not call.values:
        return DECLINED
    result = _meaning(call, call.values[0])
    if call.key == "untilnot":
        result = logic.negate(result)
    claim = logic.claim_of(result)
    if isinstance(claim, Reading) and claim.expectation == SHOWN and claim.source:
        found = call.trace.look_up(claim.source)
        result = found if isinstance(result, Found) else Reading(found, SHOWN)
    else:
        call.trace.check(claim)
    return result if isinstance(result, Found) or claim else UNKNOWN
