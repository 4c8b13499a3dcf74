"""Whether code makes a text field hide what is typed into it."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Code, Value
from atg.link.effects.branches import Branches
from atg.link.handlers.query import Query
from atg.link.screens.reading import argument_of, setter_name

_SETTERS = ("setInputType", "setRawInputType", "setTransformationMethod")
_PASSWORD_TYPES = (0x12, 0x80, 0x81, 0xE1)  # as an APK has them
_INNER_FIELD = ("editText", "getEditText")


def is_masked(field: Query, around: Query | None) -> bool:
    """`around` asks about the TextInputLayout that holds the field."""
    code = field.code
    uses = [use for _, use in field.views.uses]
    uses += code.flow(field.maker).uses if field.maker else []
    for _, holder in around.views.holders if around else ():
        if (inner := holder.site.parent) and inner.name in _INNER_FIELD:
            uses += code.flow(Value(inner, holder.context)).uses
    setters = (use for use in uses if setter_name(use.site) in _SETTERS)
    reached = (it for it in setters if _is_reached(code, it))
    return any(_means_password(it) for setter in reached for it in _given(code, setter))


def _is_reached(code: Code, setter: Value) -> bool:
    """A helper may be told whether to mask the field."""
    entering = setter.context.calls[-1:]
    return not entering or any(Branches(code).leading_to(setter.site, entering))


def _given(code: Code, setter: Value) -> Iterator[Value]:
    """The parts of its argument, and of what that is set to."""
    argument = argument_of(setter.site)
    sources = (it.site for it in code.values(argument, setter.context))
    return (Value(part) for site in (argument, *sources) if site for part in site.walk())


def _means_password(part: Value) -> bool:
    name = part.site.name.lower()
    # A visible password is the usual way to turn suggestions off.
    return ("password" in name and "visible" not in name) or part.constant in _PASSWORD_TYPES
