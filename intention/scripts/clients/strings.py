"""The strings, numbers, paths and environment of both languages."""

import re
from collections.abc import Callable

from atg.model import HOLE
from intention.scripts import logic, naming, operators
from intention.scripts.values import (
    UNKNOWN,
    Builder,
    Instance,
    Items,
    Reading,
    Table,
    Term,
    Text,
    concatenate,
    known_text,
    named,
    text_of,
)
from intention.scripts.vocabulary import DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"java.util", "java.io", "java.time", "java.net", "java.nio", "java.lang"}

_CONVERSIONS: dict[str, Callable[[str], str]] = {
    "lower": str.lower, "tolowercase": str.lower, "casefold": str.lower, "upper": str.upper,
    "touppercase": str.upper, "title": str.title, "capitalize": str.capitalize, "trim": str.strip,
    "strip": str.strip, "lstrip": str.lstrip, "rstrip": str.rstrip, "tostring": str,
    "intern": str, "resolve": str, "absolute": str, "asposix": str, "getabsolutepath": str,
    "toabsolutepath": str, "getcanonicalpath": str, "getpath": str, "tofile": str, "astext": str,
    "getasstring": str, "textvalue": str, "decode": str, "encode": str,
}  # fmt: skip
_TEXTS = (str, Term, Reading)


@word(" ".join(_CONVERSIONS), on=(str, int, Term))
def _convert(call: Invocation) -> object:
    if isinstance(call.receiver, Term):
        return text_of(call.args[0]) if call.key == "tostring" and call.args else call.receiver
    text = text_of(call.receiver)
    if call.key == "resolve" and call.args:
        return concatenate([text, "/", call.args[0]])
    if call.key.endswith("strip") and (characters := known_text(call.arg(0))):
        return text.rewritten(getattr(str, call.key)(text, characters))
    return text.rewritten(_CONVERSIONS[call.key](text))


@word("format formatted", on=(str, Term))
def _format(call: Invocation) -> object:
    if isinstance(call.receiver, str) and call.key == "format":
        return operators.brace_format(text_of(call.receiver), call.args, call.keywords)
    given = call.args if call.key == "format" else [call.receiver, *call.args]
    if given and isinstance(given[0], Term) and "Locale" in given[0].path:
        given = given[1:]
    if not given or not isinstance(given[0], str):
        return DECLINED
    args = given[1].items if len(given) == 2 and isinstance(given[1], Items) else given[1:]
    fill = operators.brace_format if call.owner == "MessageFormat" else operators.percent_format
    return fill(text_of(given[0]), args, {})


@word("replace replace_all replace_first", on=str)
def _replace(call: Invocation) -> object:
    text, old, new = text_of(call.receiver), known_text(call.arg(0)), text_of(call.arg(1))
    if old is None:
        return text.rewritten(HOLE)
    if call.key != "replace":  # of a pattern, only escaped literals are understood
        if re.search(r"(?<!\\)[\[(*+?|^$]|\\\w", old):
            return text.rewritten(HOLE)
        old = old.replace("\\", "")
    result = text.rewritten(text.replace(old, new, 1 if call.key == "replacefirst" else -1))
    result.is_secret |= new.is_secret
    return result


@word("split", on=str)
def _split(call: Invocation) -> object:
    text, given, limit = text_of(call.receiver), call.arg(0, "sep"), call.arg(1, "maxsplit")
    separator = known_text(given)
    if text == HOLE or (given is not None and not separator):
        return UNKNOWN
    count = limit if isinstance(limit, int) else -1
    if call.trace.module and call.trace.module.is_java:
        separator, count = (separator or "").replace("\\", ""), count - 1 if count > 0 else -1
    return Items(tuple(map(text.rewritten, text.split(separator or None, count))))


@word("partition removeprefix removesuffix index_of find last_index_of", on=str)
def _search(call: Invocation) -> object:
    text, part = text_of(call.receiver), known_text(call.arg(0))
    if not part or (part not in text and HOLE in text):
        return UNKNOWN
    if call.key == "partition":
        return Items(tuple(map(text.rewritten, text.partition(part))))
    if call.key.startswith("remove"):
        return text.rewritten(getattr(str, call.key)(text, part))
    return text.rfind(part) if call.key.startswith("last") else text.find(part)


@word("substring", on=str)
def _substring(call: Invocation) -> object:
    return operators.cut(call.receiver, [call.arg(0), call.arg(1)])


@word("concat", on=str)
def _concat(call: Invocation) -> object:
    return concatenate([call.receiver, *call.args])


@word("join", on=(str, Term))
def _join(call: Invocation) -> object:
    separator, parts = call.receiver, call.args
    if isinstance(separator, Term):
        separator, parts = (call.arg(0), parts[1:]) if call.owner == "String" else ("/", parts)
    if len(parts) == 1:
        parts = list(parts[0].items) if isinstance(parts[0], Items) else [UNKNOWN]
    return concatenate([each for part in parts for each in (separator, part)][1:])


@word("equals equals_ignore_case content_equals", on=object)
def _equals(call: Invocation) -> object:
    left, right = call.args if len(call.args) == 2 else (call.receiver, call.arg(0))
    if call.key.endswith("case") and isinstance(left, str) and isinstance(right, str):
        left, right = left.lower(), right.lower()
    return logic.compare("==", left, right)


@word("contains contains_key __contains__ has", on=(*_TEXTS, Items, Table))
def _contains(call: Invocation) -> object:
    return logic.compare("in", call.arg(0), call.receiver) if len(call.args) == 1 else DECLINED


@word("starts_with ends_with matches", on=_TEXTS)
def _affix(call: Invocation) -> object:
    text, given = call.receiver, call.arg(0)
    if not isinstance(text, str):
        return logic.compare("in", given, text)
    parts = [known_text(p) for p in (given.items if isinstance(given, Items) else [given])]
    edge = text[:1] if call.key == "startswith" else text[-1:]
    if call.key == "matches" or None in parts or edge == HOLE:
        return UNKNOWN
    return getattr(str, call.key)(text, tuple(parts))


@word("is_empty is_blank", on=(str, Reading, Items, Table))
def _is_empty(call: Invocation) -> object:
    if isinstance(call.receiver, Reading):
        return logic.compare("==", call.receiver, "")
    return logic.negate(call.receiver)


@word("str String value_of quote require_non_null abspath realpath normpath expanduser")
def _as_text(call: Invocation) -> object:
    given = call.arg(0)
    return text_of(given) if isinstance(given, int | float | Instance) else given or UNKNOWN


@word("int float round abs parse_int parse_double parse_long")
def _as_number(call: Invocation) -> object:
    given = call.arg(0)
    if isinstance(given, str) and given.isdecimal() and len(given) < 12:
        return int(given)
    if isinstance(given, int | float) and abs(given) < 1e12:
        return abs(given) if call.key == "abs" else int(given)
    return DECLINED


@word("bool parse_boolean")
def _as_boolean(call: Invocation) -> object:
    given = call.arg(0)
    if call.key == "parseboolean" and known_text(given):
        return text_of(given).lower() == "true"
    return logic.negate(logic.negate(given))


@word("Path File PurePath")
@word("joinpath", on=str)
def _path(call: Invocation) -> object:
    parts = [call.receiver, *call.args] if isinstance(call.receiver, str) else call.args
    return concatenate([each for part in parts for each in ("/", part)][1:])


@word("getenv get_property getoption get_env get get_or_default get_parameter")
def _setting(call: Invocation) -> object:
    """A value from outside is taken to have its default, unless that picks another platform."""
    if call.owner == "Paths":
        return _path(call)
    name, default = call.arg(0), call.arg(1, "default")
    if not isinstance(name, str):
        return DECLINED
    is_usable = isinstance(default, str) and default and naming.means_android(default) is not False
    return named(default if is_usable else UNKNOWN, name)


@word("StringBuilder StringBuffer")
def _builder(call: Invocation) -> object:
    return Builder(tuple(arg for arg in call.args if isinstance(arg, Text)))


@word("to_string", on=Builder)
def _built(call: Invocation) -> object:
    assert isinstance(call.receiver, Builder)
    return concatenate(call.receiver.items)
