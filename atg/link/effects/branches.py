"""Which way a branch goes, where a caller's constant decides it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from atg.link.code import Code, Context, Site
from atg.link.code.calls import is_parameter
from atg.source.facts import Call, Case, ClassLiteral, If, Literal, Name, Op, Res, Switch

# A literal or a resource by its value; an enum constant or an object by its declaration.
Constant = tuple[object, ...] | Site


class Branches:
    def __init__(self, code: Code) -> None:
        self._code = code

    def taken(self, fork: Site, context: Context) -> list[Site] | None:
        """The branch of an `if` or `switch` that runs, if any. None where that is not known."""
        if not context.calls:
            return None
        if isinstance(fork.node, If):
            holds = self._holds(fork.children[0], context)
            return None if holds is None else fork.children[1:2] if holds else fork.children[2:]
        given = self._argument(fork.part("subject"), context)
        return None if given is None else self.case_for(fork, given)

    def leading_to(self, site: Site, calls: Iterable[Site]) -> Iterator[Site]:
        """Those of a method's calls that can run this code in it."""
        return (call for call in calls if self._allows(site, call))

    def _allows(self, site: Site, call: Site) -> bool:
        for inner in site.lineage():
            fork = inner.parent
            is_branch = isinstance(inner.node, Case) or (
                fork and isinstance(fork.node, If) and inner is not fork.children[0]
            )
            taken = self.taken(fork, Context((call,))) if fork and is_branch else None
            if taken is not None and inner not in taken:
                return False
        return True

    def case_for(self, switch: Site, given: Constant) -> list[Site] | None:
        if not isinstance(switch.node, Switch):
            return None
        cases = switch.parts("cases")
        answers = [
            (case, self._is_labelled(label, given))
            for case in cases
            for label in case.parts("labels")
        ]
        if matching := [case for case, answer in answers if answer]:
            return matching[:1]
        if any(answer is None for _, answer in answers):
            return None
        return [case for case in cases if not case.parts("labels")]

    def _is_labelled(self, label: Site, given: Constant) -> bool | None:
        if isinstance(label.node, Op) and label.node.op == "is":
            tested = label.children[-1].node
            cls = isinstance(tested, ClassLiteral) and self._code.find_class(tested.type, label)
            if not cls or not isinstance(given, Site) or not given.kind:
                return None
            return cls in self._code.ancestors(given)
        if isinstance(given, Site) and isinstance(label.node, Name):
            return label.name == given.name
        own = self.constant(label, Context())
        return None if own is None else own == given

    def _holds(self, condition: Site, context: Context) -> bool | None:
        op = getattr(condition.node, "op", condition.name if condition.args else "")
        if op == "!":
            inner = self._holds(condition.children[0], context)
            return None if inner is None else not inner
        if op in ("==", "!=", "equals") and len(condition.children) == 2:
            for one, other in (condition.children, condition.children[::-1]):
                given = self._argument(one, context)
                wanted = None if given is None else self.constant(other, context)
                if wanted is not None:
                    return (given == wanted) != (op == "!=")
            return None
        given = self._argument(condition, context)
        return given == (True,) if given in ((True,), (False,)) else None

    def _argument(self, site: Site | None, context: Context) -> Constant | None:
        declared = site and isinstance(site.node, Name) and self._code.declaration(site)
        if not site or not declared or not is_parameter(declared):
            return None
        is_entered = declared.parent and any(c.name == declared.parent.name for c in context.calls)
        return self.constant(site, context) if is_entered else None

    def constant(self, site: Site, context: Context) -> Constant | None:
        values = self._code.given_values(site, context)
        if len(values) != 1:
            return None
        made = values[0].site
        declared = self._code.declaration(site)
        if declared and declared.is_field and not _is_fixed(declared):
            return None
        if isinstance(made.node, Literal):
            return (made.node.value,) if _is_settled(made) else None
        if isinstance(made.node, Res):
            return (made.node.type, made.node.name)
        if made.parent and made.parent.is_field and "enum" in made.parent.modifiers:
            return made.parent
        is_unbound = self._code.declaration(made) is not None
        cls = None if is_unbound else self._code.class_of(made)
        is_new = isinstance(made.node, Call) and made.node.constructs
        return cls if cls and (is_new or cls.kind == "object") else None


def _is_fixed(field: Site) -> bool:
    return bool({"final", "val", "const", "enum"} & set(field.modifiers)) or field.name.isupper()


def _is_settled(literal: Site) -> bool:
    """A variable's first value is not the only one if it is counted up or set by a library."""
    holder = literal.parent
    if holder is None or holder.part("value") is not literal or is_parameter(holder):
        return True
    return _is_fixed(holder)
