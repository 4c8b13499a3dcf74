"""The calls by which a test skips itself."""

from intention.scripts import logic
from intention.scripts.vocabulary import DECLINED, Invocation, word


@word("skip xfail")
def _skip(call: Invocation) -> object:
    if call.owner != "pytest":
        return DECLINED
    call.run.excuse()
    return None


@word("skip_test", on=object)
def _skip_test(call: Invocation) -> object:
    call.run.excuse()
    return None


@word("assume_true assume_false", on=object)
def _assume(call: Invocation) -> object:
    fails_on = call.key == "assumefalse"
    if any(logic.truth(it) is fails_on for it in call.args if not isinstance(it, str)):
        call.run.excuse()
    return DECLINED
