"""Acting on elements and reading them."""

from atg.model import HOLE
from atg.words import words_in
from intention.model import Action
from intention.scripts import naming
from intention.scripts.clients.finders import element_of, receiver_element
from intention.scripts.clients.keys import send
from intention.scripts.operators import index
from intention.scripts.values import (
    Element,
    Elements,
    Found,
    Items,
    Term,
    known_text,
    text_of,
)
from intention.scripts.vocabulary import DECLINED, Invocation, is_driver, word

_SUBJECTS = {
    "text": "text",
    "get_text": "text",
    "is_displayed": "shown",
    "is_enabled": "enabled",
    "is_selected": "selected",
    "tag_name": "class",
    "get_tag_name": "class",
}
_SUBJECT_BY_KEY = {naming.key_of(name): subject for name, subject in _SUBJECTS.items()}
_ATTRIBUTES = {
    "displayed": "shown",
    "value": "text",
    "name": "description",
    "content-desc": "description",
    "contentDescription": "description",
    "resourceId": "resource-id",
}
_ELEMENT_WORDS = frozenset({"element", "el", "field", "input", "box", "edit"})


def subject_of(attribute: object) -> str:
    name = str(known_text(text_of(attribute)) or "attribute")
    return _ATTRIBUTES.get(name, name)


def _target(call: Invocation) -> tuple[Found, list[object]]:
    """The element and the other arguments; helper libraries take the element first."""
    if isinstance(call.receiver, Term) and call.args and (found := element_of(call.args[0])):
        return found, call.args[1:]
    return receiver_element(call), call.values


@word("click double_click", on=(Found, Term))
@word("tap double_tap submit", on=Found)
def _tap(call: Invocation) -> object:
    call.act(Action.TAP, _target(call)[0])
    return call.receiver


@word("long_press long_click", on=Found)
def _long_press(call: Invocation) -> object:
    call.act(Action.LONG_PRESS, receiver_element(call))
    return call.receiver


@word("send_keys", on=(Found, Term))
@word("set_value set_text replace_value type val append set", on=Element)
def _type(call: Invocation) -> object:
    target, given = _target(call)
    parts = [part for each in given for part in (each.items if isinstance(each, Items) else [each])]
    send(call, target, parts)
    return call.receiver


@word("set_value set_text")
def _type_through_driver(call: Invocation) -> object:
    return _type(call) if is_driver(call.receiver) or _is_like_element(call) else DECLINED


def _is_like_element(call: Invocation) -> bool:
    receiver = call.receiver
    names = f"{receiver.last} {receiver.name}" if isinstance(receiver, Term) else ""
    return not _ELEMENT_WORDS.isdisjoint(words_in(names))


@word("clear", on=(Element, Term))
def _clear(call: Invocation) -> object:
    if isinstance(call.receiver, Term) and not _is_like_element(call):
        return DECLINED
    call.act(Action.CLEAR, receiver_element(call))
    return call.receiver


@word("text tag_name", on=Element, is_property=True)
@word("get_text is_displayed is_enabled is_selected get_tag_name", on=Element)
def _read(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), _SUBJECT_BY_KEY[call.key])


@word("get_attribute get_dom_attribute get_property attr", on=Element)
def _read_attribute(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), subject_of(call.arg(0, "name")))


@word("location size rect location_in_view", on=Element, is_property=True)
@word("get_location get_size get_rect get_center get_coordinates", on=Element)
def _read_bounds(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), "bounds")


@word("id get_id wrapped_element get_wrapped_element", on=Element, is_property=True)
def _handle(call: Invocation) -> object:
    return call.receiver


@word("size count length", on=Elements, is_property=True)
def _count(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), "count")


@word("is_empty", on=Elements)
def _is_empty(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), "shown").expecting(is_negated=True)


@word("get pop", on=Elements)
def _member(call: Invocation) -> object:
    return index(call.receiver, call.arg(0) if call.args else -1)


@word("first second last", on=Elements, is_property=True)
@word("get_first get_last find_first find_any next", on=Elements)
def _end_member(call: Invocation) -> object:
    receiver = call.receiver
    if isinstance(receiver, Elements) and receiver.locator and receiver.locator.text:
        return receiver.member()
    return index(receiver, -1 if "last" in call.key else int(call.key == "second"))


@word("get or_else or_else_throw or_else_get", on=Element)
def _unwrap_optional(call: Invocation) -> object:
    return call.receiver


@word("is_present exists", on=Element)
def _is_present(call: Invocation) -> object:
    return call.trace.read(receiver_element(call), "shown")


@word("select_by_visible_text select_by_value select_by_index")
def _select(call: Invocation) -> object:
    choice = text_of(call.arg(0))
    call.act(Action.TAP, receiver_element(call), None if choice == HOLE else choice)
    return None
