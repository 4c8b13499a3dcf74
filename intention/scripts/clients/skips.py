"""The calls by which a test skips itself."""

from intention.scripts.vocabulary import DECLINED, Invocation, word


@word("skip xfail")
def _skip(call: Invocation) -> object:
    return _skip_test(call) if call.owner == "pytest" else DECLINED


@word("skip_test", on=object)
def _skip_test(call: Invocation) -> object:
    if not call.trace.entries:  # the steps before it do run
        call.run.excuse()
    return None
