"""Code that runs only for an intent that asks for something: a link, an action or an extra."""

from __future__ import annotations

import re

from atg.link.code import Code, Site
from atg.source.facts import Case, If, Lambda, Variable

_PAYLOAD = re.compile(
    r"(?i)(get)?(data(string)?|extras)|get(String|Parcelable|Serializable|Bundle|\w+List)Extra"
)
_ACTION = re.compile(r"getAction|action")
NEW_INTENT = "onNewIntent"
_IF_PRESENT = ("let", "also", "run", "apply", "takeIf")


def needs_request(code: Code, site: Site) -> bool:
    """Whether a branch around the site is one that the launcher's intent does not take."""
    for inner in site.lineage():
        fork = inner.parent
        if fork is None:
            break
        if isinstance(fork.node, If) and inner is fork.part("then"):
            is_guarded = _asks(code, fork.children[0])
        elif isinstance(inner.node, Case):
            labels, subject = inner.parts("labels"), fork.part("subject")
            tests = (_is_action(code, subject, it) if subject else _asks(code, it) for it in labels)
            is_guarded = bool(labels) and all(tests)
        else:
            is_guarded = isinstance(inner.node, Lambda) and _runs_if_present(code, fork)
        if is_guarded:
            return True
    return False


def _runs_if_present(code: Code, call: Site) -> bool:
    """As in `intent.data?.let { }`."""
    if call.name not in _IF_PRESENT or call.receiver is None:
        return False
    return _reads(code, call.receiver, _PAYLOAD) or _runs_if_present(code, call.receiver)


def _asks(code: Code, condition: Site) -> bool:
    op, operands = getattr(condition.node, "op", condition.name), condition.children
    if op in ("&&", "||"):
        return (any if op == "&&" else all)(_asks(code, it) for it in operands)
    if op in ("==", "equals", "!=") and len(operands) >= 2:
        pairs = (operands[-2:], operands[:-3:-1])
        if op == "!=":
            return any(
                one.is_literal(None) and _reads(code, other, _PAYLOAD) for one, other in pairs
            )
        return any(_is_action(code, one, other) for one, other in pairs)
    is_flag = op == "hasExtra" or (op == "getBooleanExtra" and operands[-1].is_literal(False))
    return is_flag and _is_launch_intent(code, condition.receiver)


def _is_action(code: Code, read: Site, wanted: Site) -> bool:
    """Whether the intent's action is compared with one that is not the launcher's."""
    if wanted.is_literal(None) or not _reads(code, read, _ACTION):
        return False
    return not any("MAIN" in (it.text or it.site.name) for it in code.given_values(wanted))


def _reads(code: Code, expression: Site, getter: re.Pattern[str]) -> bool:
    """Whether it is that part of an intent, or a variable that is set to nothing else."""
    variable = code.declaration(expression)
    reads = code.definitions(variable) if variable else [expression]
    return bool(reads) and all(
        getter.fullmatch(it.name) and _is_launch_intent(code, it.receiver) for it in reads
    )


def _is_launch_intent(code: Code, expression: Site | None) -> bool:
    """Whether it is one that started the activity, and not a broadcast's or a result's."""

    def is_own(made: Site) -> bool:
        declared = made if isinstance(made.node, Variable) else code.declaration(made)
        if declared is None:
            return made.name in ("getIntent", "intent")
        return declared.parent is not None and declared.parent.name == NEW_INTENT

    values = code.values(expression)
    return bool(values) and all(is_own(it.site) for it in values)
