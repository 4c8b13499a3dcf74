"""Selenide and its Python port selene, whose elements are searched for when they are used."""

from dataclasses import replace

from intention.model import Action, Expectation, Locator
from intention.scripts import logic, naming
from intention.scripts.clients.elements import subject_of
from intention.scripts.clients.finders import find, locator_of, make_locator
from intention.scripts.entries import SHOWN
from intention.scripts.values import (
    Element,
    Elements,
    Found,
    Reading,
    Term,
    concatenate,
)
from intention.scripts.vocabulary import DECLINED, LIBRARY_PACKAGES, Invocation, is_driver, word

LIBRARY_PACKAGES |= {"selene", "com.codeborne"}

_CONDITIONS = {
    SHOWN: "visible exist existing present appear appears in_dom clickable interactable",
    Expectation(is_negated=True): "hidden disappear disappears absent",
    Expectation("text", "contains"): "text partial_text texts match_text value item_with_text "
    "text_case_sensitive own_text",
    Expectation("text"): "exact_text exact_texts exact_value exact_text_case_sensitive",
    Expectation("text", value=""): "empty blank",
    Expectation("enabled"): "enabled",
    Expectation("enabled", is_negated=True): "disabled",
    Expectation("checked"): "checked",
    Expectation("selected"): "selected",
    Expectation("focused"): "focused",
    Expectation("count"): "size",
    Expectation("count", "more than"): "size_greater_than size_greater_than_or_equal size_at_least",
    Expectation("count", "less than"): "size_less_than size_less_than_or_equal",
}
_BY_KEY = naming.by_key(_CONDITIONS)
_BY_TEXT = {
    "bytext": ('//*[@text="', '"]'),
    "withtext": ('//*[contains(@text, "', '")]'),
    "bycontentdescription": ('//*[@content-desc="', '"]'),
    "withcontentdescription": ('//*[contains(@content-desc, "', '")]'),
}


@word(" ".join(_BY_TEXT))
def _by_text(call: Invocation) -> object:
    before, after = _BY_TEXT[call.key]
    return make_locator("xpath", concatenate([before, call.arg(0), after]))


def _locator(value: object) -> Locator | None:
    if isinstance(value, str):
        return make_locator(
            "xpath" if value.startswith(("/", "(", "./")) else "css selector", value
        )
    return locator_of([value])


@word("$ $$ $x $$x s ss element elements all", on=(Term, Element))
@word("find find_all", on=Element)
def _search(call: Invocation) -> object:
    given = call.arg(0)
    is_plain_word = call.key in {"element", "elements", "all"} and isinstance(call.receiver, Term)
    if is_plain_word and not is_driver(call.receiver) and call.owner != "Selenide":
        return DECLINED
    if isinstance(given, Found):
        return given
    if (locator := _locator(given)) is None and not call.name.startswith("$"):
        return DECLINED
    many = call.key in {"$$", "$$x", "ss", "elements", "all", "findall"}
    if locator and isinstance(position := call.arg(1), int):
        locator = replace(locator, index=position)
    return find(call, locator, many=many, is_lazy=True)


def _claim(target: Found, condition: object) -> object:
    if not isinstance(condition, Term):
        return Reading(target, SHOWN)
    key, given = naming.key_of(condition.last), condition.args
    if key in {"not", "no"} and given:
        return logic.negate(_claim(target, given[0]))
    if key == "because":
        return _claim(target, condition.receiver)
    asked = _BY_KEY.get(key, SHOWN)
    if key == "attribute" and given:
        asked, given = Expectation(subject_of(given[0])), given[1:]
    if key == "empty" and isinstance(target, Elements):
        asked = Expectation(is_negated=True)
    claim: object = Reading(target, asked)
    if given and key.endswith(("orequal", "atleast")):
        sign = "<=" if asked.relation == "less than" else ">="
        claim = logic.compare(sign, Reading(target, Expectation("count")), given[0])
    elif given and asked != SHOWN:
        claim = logic.compare("==", claim, given[0])
    return logic.negate(claim) if {"no", "not_"} & set(condition.path.split(".")) else claim


@word("should should_be should_have should_not should_not_be should_not_have", on=Found)
@word("wait_until wait_while", on=Found)
def _should(call: Invocation) -> object:
    assert isinstance(call.receiver, Found)
    target = call.receiver
    conditions = [c for c in call.args if isinstance(c, Term) and not c.last.startswith("of")]
    for condition in conditions or [Term()]:
        claim = _claim(call.receiver, condition)
        claim = logic.negate(claim) if "not" in call.key or "while" in call.key else claim
        if isinstance(claim, Reading) and claim.expectation == SHOWN:
            call.trace.look_up(target)
        else:
            call.trace.check(logic.claim_of(claim))
    return target


@word("is has matching", on=Found)
def _is(call: Invocation) -> object:
    assert isinstance(call.receiver, Found)
    return _claim(call.receiver, call.arg(0))


@word("find find_by element_by filter_by filter by filtered_by", on=Elements)
def _pick(call: Invocation) -> object:
    assert isinstance(call.receiver, Elements)
    if not isinstance(call.arg(0), Term):
        return DECLINED
    member = call.receiver.member()
    logic.picks_member(_claim(member, call.arg(0)))
    return (
        member
        if call.key in {"find", "findby", "elementby"}
        else Elements(member.locator, member.apis)
    )


@word("element", on=Elements)
def _element_at(call: Invocation) -> object:
    assert isinstance(call.receiver, Elements)
    return call.receiver.member(call.arg(0))


@word("texts", on=Elements)
def _texts(call: Invocation) -> object:
    assert isinstance(call.receiver, Elements)
    return call.trace.read(call.receiver, "text")


@word("with_ as hover locate cached to_web_element __call__", on=Found)
def _same(call: Invocation) -> object:
    return call.receiver


@word("scroll_to scroll_into_view scroll swipe swipe_to", on=Element)
def _scroll(call: Invocation) -> object:
    assert isinstance(call.receiver, Element)
    call.act(Action.SWIPE, call.receiver)
    return call.receiver


@word("open")
def _open(call: Invocation) -> object:
    """With no address, this starts the session that the configuration describes."""
    if call.args or call.owner != "Selenide":
        return DECLINED
    call.trace.sessions += 1
    return None
