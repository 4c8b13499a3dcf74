"""Allure's steps, which give titles to parts of a test."""

from intention.model import Call
from intention.scripts.values import Closure, Reference, text_of
from intention.scripts.vocabulary import BLOCKS, DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"allure", "allure_commons", "io.qameta"}
BLOCKS["step"] = "titled"


@word("step")
def _step(call: Invocation) -> object:
    if not call.args or not isinstance(call.args[-1], Closure | Reference):
        return DECLINED
    outer = call.trace.calls
    if len(call.args) > 1:
        call.trace.calls += (Call(call.name, title=str(text_of(call.args[0]))),)
    result = call.call_back(call.args[-1])
    call.trace.calls = outer
    return result
