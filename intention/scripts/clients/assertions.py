"""Assertions: unittest, JUnit, TestNG, AssertJ, Truth, assertpy, Hamcrest and pytest-check."""

from msgspec import Struct

from intention.scripts import logic, naming
from intention.scripts.values import UNKNOWN, Closure, Found, Reading, Term
from intention.scripts.vocabulary import BLOCKS, DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"pytest", "hamcrest", "assertpy", "org.junit", "org.testng", "org.hamcrest"}
LIBRARY_PACKAGES |= {"org.assertj", "junit.framework"}
BLOCKS |= dict.fromkeys(("raises", "assertraises", "assertraisesregex"), "must fail")
BLOCKS["suppress"] = "may fail"

# What each says of the actual value: an operator, "has" (the reverse of "in"), true or false.
_RELATIONS = {
    "true": "true is_true not_none not_null is_not_none is_not_null not_none_value not_null_value "
    "is_not_empty is_not_blank not_empty is_present",
    "false": "false is_false none null is_none is_null null_value is_empty empty is_blank",
    "==": "equal equals equal_to is_equal_to same is almost_equal list_equal count_equal "
    "array_equals equal_to_ignoring_case is_equal_to_ignoring_case contains_exactly",
    "!=": "not_equal not_equals is_not_equal_to not_same is_not",
    ">": "greater greater_than is_greater_than",
    ">=": "greater_equal greater_than_or_equal_to is_greater_than_or_equal_to is_at_least",
    "<": "less less_than is_less_than",
    "<=": "less_equal less_than_or_equal_to is_less_than_or_equal_to is_at_most",
    "in": "in is_in",
    "not in": "not_in is_not_in",
    "has": "contains contains_string contains_ignoring_case starts_with ends_with has_item regex "
    "matches",
    "has not": "does_not_contain",
    "size": "has_size has_length is_length",
}
_BY_KEY = naming.by_key(_RELATIONS)


class Subject(Struct, eq=False):
    """`assertThat(actual)`, waiting for what is asked of it."""

    actual: object


def _holds(relation: str, actual: object, expected: object) -> object:
    match relation:
        case "true":
            return actual
        case "false":
            return logic.negate(actual)
        case "has" | "has not":
            return logic.compare("in" if relation == "has" else "not in", expected, actual)
        case "size" if isinstance(claim := logic.claim_of(actual), Reading):
            return logic.compare("==", claim.expecting(subject="count"), expected)
        case "size":
            return UNKNOWN
    return logic.compare(relation, actual, expected)


def _check(call: Invocation, value: object) -> None:
    call.trace.check(logic.claim_of(value))


@word(" ".join(f"assert{key}" for key in _BY_KEY), on=object)
def _assert(call: Invocation) -> object:
    relation = _BY_KEY[call.key.removeprefix("assert")]
    given = call.values
    if relation in {"true", "false"}:  # JUnit 4 puts the message first
        given = [value for value in given if logic.claim_of(value)]
    elif len(given) == 3 and isinstance(given[0], str) and logic.claim_of(given[2]):
        given = given[1:]
    if given:
        _check(call, _holds(relation, given[0], given[1] if len(given) > 1 else UNKNOWN))
    return None


@word(" ".join(_BY_KEY))
def _soft_check(call: Invocation) -> object:
    if call.owner not in {"check", "pytest_check"}:
        return DECLINED
    _check(call, _holds(_BY_KEY[call.key], call.arg(0), call.arg(1)))
    return None


def _matches(actual: object, matcher: object) -> object:
    if not isinstance(matcher, Term):
        return logic.compare("==", actual, matcher)
    key = naming.key_of(matcher.last)
    inner = matcher.args[0] if matcher.args else UNKNOWN
    if key in {"is", "not", "isnot"}:
        return _matches(actual, inner) if key == "is" else logic.negate(_matches(actual, inner))
    return _holds(_BY_KEY.get(key, "true"), actual, inner)


@word("assert_that expect then assume_that", on=object)
def _assert_that(call: Invocation) -> object:
    position = next((i for i, value in enumerate(call.args) if logic.claim_of(value)), None)
    if position is None:
        return Subject(UNKNOWN) if call.key == "assertthat" else DECLINED
    actual, rest = call.args[position], call.args[position + 1 :]
    if rest and isinstance(rest[0], Term):
        _check(call, _matches(actual, rest[0]))
    elif position or rest or (call.key == "expect" and isinstance(actual, Reading | Found)):
        _check(call, actual)
    return Subject(actual)


@word(" ".join(_BY_KEY), on=Subject)
def _ask(call: Invocation) -> object:
    assert isinstance(call.receiver, Subject)
    _check(call, _holds(_BY_KEY[call.key], call.receiver.actual, call.arg(0)))
    return call.receiver


@word("as described_as with_fail_message overriding_error_message", on=Subject)
def _describe(call: Invocation) -> object:
    return call.receiver


@word("assert_all assert_softly assert_does_not_throw assert_timeout", on=object)
def _assert_all(call: Invocation) -> object:
    for value in call.args:
        if isinstance(value, Closure):
            call.call_back(value, Term("softly"))
    return UNKNOWN


@word("assert_throws expect_throws assert_raises raises assert_that_thrown_by", on=object)
@word("is_thrown_by")
def _assert_throws(call: Invocation) -> object:
    position = 0 if call.key.endswith("by") else 1
    if len(call.args) <= position:
        return call.as_term()
    start = len(call.trace)
    call.call_back(call.args[position], *call.args[position + 1 :])
    call.trace.expect_failure(start)
    return UNKNOWN
