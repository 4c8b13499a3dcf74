"""Following an object forward, from where it is made to where it is used."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import idioms
from atg.link.code.calls import Calls, is_written
from atg.link.code.scopes import alternatives, iterated_by, parameter_for, subject_of
from atg.link.code.sites import Context, Site, Value
from atg.source import facts
from atg.source.facts import CONSTRUCTOR, Assign, Call, Lambda, Member, Name, This, Variable

MAX_SITES = 600
MAX_CALLS = 4
MAX_CALLERS = 12  # an object that a common helper returns is not the same one for each caller


class Flow:
    """Where one object goes. `holders` are the expressions that may be it, nearest first."""

    def __init__(self, code: Calls, start: Value) -> None:
        self.code = code
        self.holders: list[Value] = []
        self.uses: list[Value] = []  # the calls on it, and the assignments to its properties
        pending = [(start.site, start.context, False)]
        seen = set(pending)
        for site, context, is_element in pending:
            if not is_element:
                self.holders.append(Value(site, context))
            step = self._from_collection if is_element else self._from_object
            for found in (*self._carried(site, context, is_element), *step(site, context)):
                if found not in seen and len(seen) < MAX_SITES:
                    seen.add(found)
                    pending.append(found)

    def _carried(self, site: Site, context: Context, is_element: bool) -> Iterator[_State]:
        """Where a value goes as it is: through variables, branches, arguments and returns."""
        code, parent = self.code, site.parent
        if isinstance(site.node, Variable):
            yield from ((use, context, is_element) for use in self._reads(site))
            return
        if parent is None:
            return
        if isinstance(parent.node, (Variable, Assign)) and parent.part("value") is site:
            is_assigned = isinstance(parent.node, Assign)
            variable = code.declaration(parent.children[0]) if is_assigned else parent
            reads = self._reads(variable) if variable else []
            yield from (
                (u, context, is_element)
                for u in reads
                if variable and site in code.reaching(u, variable)
            )
        if site in (alternatives(parent) or ()):
            yield parent, context, is_element
        elif isinstance(parent.node, facts.Case) and parent.parent and site is parent.children[-1]:
            yield parent.parent, context, is_element
        elif isinstance(parent.node, facts.Return) and parent.method:
            yield from (
                (c, outer, is_element) for c, outer in self._returns(parent.method, context)
            )
        elif isinstance(parent.node, Lambda) and (call := parent.passed_to):
            if call.name in idioms.GIVES_LAMBDA_RESULT:
                yield call, context, is_element
        elif site.passed_to and len(context.calls) < MAX_CALLS:
            for callee in code.callees(parent, context.this):
                if parameter := parameter_for(site, callee):
                    inside = is_element or "vararg" in parameter.modifiers
                    made = code.constructed_by(parent) if parent.name[:1].isupper() else None
                    yield (
                        parameter,
                        context.enter(parent).on(made or context.this),
                        inside,
                    )

    def _reads(self, variable: Site) -> list[Site]:
        reads = [use for use in self.code.references(variable) if not is_written(use)]
        holder = variable.parent
        if holder and holder.name == CONSTRUCTOR and {"val", "var"} & set(variable.modifiers):
            field = self.code.field(holder.cls, variable.name)
            reads += self._reads(field) if field else []
        return reads

    def _returns(self, method: Site, context: Context) -> list[tuple[Site, Context]]:
        if context.calls and context.calls[-1].name == method.name:
            return [(context.calls[-1], context.back_to(-1))]
        if "get" in method.modifiers:
            return [(use, context) for use in self._reads(method)]
        return [(call, context) for call in self.code.callers(method)[:MAX_CALLERS]]

    def _from_object(self, site: Site, context: Context) -> Iterator[_State]:
        parent = site.parent
        if isinstance(site.node, Call) and self.code.declaration(site):
            self.uses.append(Value(site, context))  # a function value is invoked
        if parent is None:
            return
        if isinstance(parent.node, Member) and parent.parent and is_written(parent):
            self.uses.append(Value(parent.parent, context))
        elif isinstance(parent.node, Call) and parent.receiver is site:
            yield from self._called(parent, context)
        elif parent.name in idioms.MAKES_LIST or getattr(parent.node, "op", "") == "array":
            yield parent, context, True
        elif parent.name == "with" and parent.arg(0) is site:
            yield from self._inside(parent.args[-1], context)
        elif parent.name in idioms.GIVES_FIRST_ARGUMENT and parent.arg(0) is site:
            yield parent, context, False
        elif parent.name in idioms.ADDS_ELEMENT and parent.receiver and parent.arg(-1) is site:
            if collection := self.code.declaration(parent.receiver):
                yield collection, context, True
        elif isinstance(parent.node, Assign) and parent.node.value is site.node:
            target = parent.children[0]
            is_slot = getattr(target.node, "op", "") == "index"
            if is_slot and (collection := self.code.declaration(target.children[0])):
                yield collection, context, True

    def _called(self, call: Site, context: Context) -> Iterator[_State]:
        self.uses.append(Value(call, context))
        callees = self.code.targets(call)
        for callee in callees:
            if getattr(callee.node, "extends", None) and len(context.calls) < MAX_CALLS:
                yield from self._inside(callee, context.enter(call))
        is_chained = callees and self.code.class_of(call) is callees[0].cls
        if is_chained or (not callees and self.code.gives_receiver(call)):
            yield call, context, False
        function = call.arg(-1)
        if function and isinstance(function.node, Lambda):
            if subject_of(function, idioms.SUBJECT_IS_IT):
                yield from ((u, context, False) for u in self._parameter_reads(function))
            elif call.name in idioms.SUBJECT_IS_THIS or call.name == "show":
                yield from self._inside(function, context)

    def _parameter_reads(self, function: Site) -> list[Site]:
        return self._reads((function.parts("params") or [function])[-1])

    def _inside(self, function: Site, context: Context) -> Iterator[_State]:
        """The uses in a lambda or extension function whose `this` is the object."""
        body = function.part("body")
        for site in body.walk() if body else ():
            node = site.node
            if not isinstance(node, (This, Call, Name)) or site.receiver:
                continue
            if isinstance(node, Name) and not is_written(site):
                continue
            if function.parent and function.parent.name == "show":
                is_mine = site.within(Lambda) is function
            else:
                is_mine = self.code.this_scope(site) is function
            if not is_mine:
                continue
            if isinstance(node, This):
                yield site, context, False
            elif self._is_implicit(site, function):
                if isinstance(node, Call):
                    yield from self._called(site, context)
                elif site.parent:
                    self.uses.append(Value(site.parent, context))

    def _is_implicit(self, site: Site, function: Site) -> bool:
        if subject_of(function, idioms.SUBJECT_IS_THIS):
            return self.code.receiver_of(site) is not None
        if getattr(site.node, "constructs", None) or self.code.declaration(site):
            return False
        return all(getattr(target.node, "extends", None) for target in self.code.targets(site))

    def _from_collection(self, site: Site, context: Context) -> Iterator[_State]:
        parent = site.parent
        if parent is None or isinstance(site.node, Variable):
            return
        if (variable := parent.part("variable")) and iterated_by(variable) is site:
            yield variable, context, False
        elif getattr(parent.node, "op", "") == "index" and parent.children[0] is site:
            yield parent, context, False
        elif isinstance(parent.node, Call) and parent.receiver is site:
            function = parent.arg(-1)
            if function and subject_of(function, idioms.VISITS_ELEMENTS):
                yield from ((u, context, False) for u in self._parameter_reads(function))
            if parent.name in idioms.GIVES_ELEMENT or parent.name in idioms.GIVES_RECEIVER:
                yield parent, context, parent.name in idioms.GIVES_RECEIVER


_State = tuple[Site, Context, bool]  # with True, the site is a collection that holds the object
