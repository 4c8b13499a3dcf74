"""Serenity's screenplay pattern. An interaction is taken to happen where it is written."""

from intention.model import Action
from intention.scripts.clients.finders import element_of, make_locator
from intention.scripts.values import Element, Instance, Reference, Term, text_of
from intention.scripts.vocabulary import DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"net.serenitybdd", "net.thucydides"}


@word("located located_by located_for_android")
def _target(call: Invocation) -> object:
    given = call.arg(0)
    if isinstance(given, str):
        given = make_locator("xpath" if given.startswith(("/", "(")) else "css selector", given)
    found = element_of(given)
    return Element(found.locator, ("Target",), is_lazy=True) if found else DECLINED


@word("on field into")
def _interact(call: Invocation) -> object:
    target, receiver = element_of(call.arg(0)), call.receiver
    if call.owner in {"Click", "Tap", "Clear"}:
        call.act(Action.CLEAR if call.owner == "Clear" else Action.TAP, target)
    elif call.key == "into" and isinstance(receiver, Term) and receiver.args:
        call.act(Action.TYPE, target, text_of(receiver.args[0]))
    else:
        return DECLINED
    return call.as_term()


@word("attempts_to was_able_to")
def _attempt(call: Invocation) -> object:
    for task in call.args:
        if isinstance(task, Instance):
            call.call_back(Reference(task, "performAs"), call.receiver)
    return None


@word("instrumented")
def _instrumented(call: Invocation) -> object:
    return call.call_back(call.arg(0), *call.args[1:])
