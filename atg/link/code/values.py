"""Following an expression back to where its value is made."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from atg.link.code import idioms
from atg.link.code.calls import Calls, is_mutable_field, is_parameter
from atg.link.code.containers import elements, picked
from atg.link.code.flow import Flow
from atg.link.code.library import class_name, joined, library_call
from atg.link.code.scopes import alternatives, arguments_for, iterated_by, results, subject_of
from atg.link.code.sites import Context, Site, Value
from atg.source.facts import CONSTRUCTOR, Call, Lambda, Member, Method, Name, Op, This, Variable

MAX_STEPS = 1000  # for one question; what is left is given as it stands
MAX_DEPTH = 40
MAX_CALLS = 6
MAX_CALLERS = 60
MAX_FILES = 30  # searched for callers and assignments, after the first such search

_INSTANTIABLE = ("class", "enum", "interface")


class Search:
    """One question about values, with its own budget."""

    def __init__(self, code: Calls) -> None:
        self.code = code
        self.searched: set[str] = set()
        self.steps = 0
        self.open: set[tuple[Site, tuple[Site, ...]]] = set()

    def each(self, sites: Iterable[Site | None], context: Context) -> list[Value]:
        return [value for site in sites if site for value in self.follow(site, context)]

    def follow(self, site: Site, context: Context) -> list[Value]:
        key = (site, context.calls)
        if key in self.open:
            return []
        self.steps += 1
        if self.steps > MAX_STEPS or len(self.open) > MAX_DEPTH:
            return [Value(site, context)]
        self.open.add(key)
        found = self._step(site, context)
        self.open.remove(key)
        return [Value(site, context)] if found is None else found

    def elements(self, collection: Site, context: Context) -> list[Value]:
        return elements(self, collection, context)

    def _may_search(self, files: list[str]) -> bool:
        """Data from the network or a database is handed on through half of an app, to no end."""
        if self.searched and len(self.searched.union(files)) > MAX_FILES:
            return False
        self.searched.update(files)
        return True

    def _step(self, site: Site, context: Context) -> list[Value] | None:
        """The values one step nearer their source, or None where this is the source."""
        match site.node:
            case Name() | Member():
                return self._name(site, context)
            case Variable():
                if is_parameter(site) or iterated_by(site):
                    return self._parameter(site, context)
                return self.each(self.code.definitions(site), context) or None
            case Method():
                return self.each(self.code.results(site), context)
            case Call():
                return self._call(site, context)
            case This():
                return self._this(site, context)
            case Op(op="+" | "template"):
                return joined(self, site, site.children, context)
            case Op(op="index"):
                return picked(self, site.children[0], site.children[-1], context)
        options = alternatives(site)
        return None if options is None else self.each(options, context)

    def _name(self, site: Site, context: Context) -> list[Value] | None:
        declared = self.code.declaration(site)
        if declared is None:
            return class_name(self, site, context)
        if isinstance(declared.node, Lambda) or iterated_by(declared):
            return self._parameter(declared, context)
        if is_mutable_field(declared) and not self._may_search(self.code.files_writing(declared)):
            return None
        found = []
        for inner in self._objects(site, declared, context):
            member = self._overriding(declared, inner)
            sources = [member] if member.method is member else self.code.reaching(site, member)
            found += self.each((s for s in sources if self._applies(s, member, inner)), inner)
        return found or None

    def _objects(self, use: Site, member: Site, context: Context) -> list[Context]:
        """For each object whose member is used here, a context that knows how it was made."""
        is_shared = {"static", "const", "enum"} & set(member.modifiers)
        if is_shared or member.parent is None or member.parent.kind not in _INSTANTIABLE:
            return [context]
        receiver = self.code.receiver_of(use)
        if receiver is None or isinstance(receiver.node, This):
            return [context]
        found = []
        for value in self.follow(receiver, context):
            cls = self.code.class_of(value.site)
            if cls and member.cls in self.code.ancestors(cls) and _is_object(value.site, cls):
                calls = (*context.calls, *value.context.calls, value.site)
                found.append(Context(tuple(dict.fromkeys(calls)), cls, value.context.via))
        return found or [context.on(None)]

    def _overriding(self, member: Site, context: Context) -> Site:
        if context.this and member.is_kotlin and member.parent in self.code.ancestors(context.this):
            found = [
                m for m in self.code.members(context.this, member.name) if "set" not in m.modifiers
            ]
            own = [m for m in found if m.parent is found[0].parent]
            return own[-1] if own and "override" in own[-1].modifiers else member
        return member

    def _applies(self, site: Site, member: Site, context: Context) -> bool:
        """False for code in a sibling of the concrete class, which this object never runs."""
        if context.this is None:
            return True
        mine, theirs = self.code.ancestors(context.this), self.code.ancestors(site.owner)
        return site.owner in mine or member.owner not in mine or member.owner not in theirs

    def _parameter(self, variable: Site, context: Context) -> list[Value] | None:
        if collection := iterated_by(variable):
            return elements(self, collection, context) or None
        function = variable if isinstance(variable.node, Lambda) else variable.parent or variable
        if isinstance(function.node, Lambda):
            return self._lambda_parameter(variable, function, context) or None
        found = []
        for call, outer in self.entries(function, context):
            if "vararg" in variable.modifiers:
                found += self.each(arguments_for(variable, call), outer)
            else:
                found += self.each(arguments_for(variable, call) or [variable.part("value")], outer)
        return found or self.each([variable.part("value")], context) or None

    def _lambda_parameter(self, variable: Site, function: Site, context: Context) -> list[Value]:
        if subject := subject_of(function, idioms.SUBJECT_IS_IT):
            return self.follow(subject, context)
        call = function.passed_to
        if call and not self.code.targets(call):
            return []
        position = 0 if variable is function else function.parts("params").index(variable)
        invocations = Flow(self.code, Value(function, context)).uses
        return [v for use in invocations for v in self.each([use.site.arg(position)], use.context)]

    def entries(self, method: Site, context: Context) -> list[tuple[Site, Context]]:
        """The call that entered a method, if it is known, and otherwise every call of it."""
        for depth in reversed(range(len(context.calls))):
            call = context.calls[depth]
            is_same = call.name == method.name or (
                method.name == CONSTRUCTOR and self.code.constructed_by(call) is method.cls
            )
            if is_same:
                if method.name == CONSTRUCTOR and method not in self.code.targets(call):
                    continue
                return [(call, context.back_to(depth))]
        if len(context.via) >= MAX_CALLS or not self._may_search(self.code.files_calling(method)):
            return []
        callers = (c for c in self.code.callers(method) if isinstance(c.node, Call))
        return [
            (call, Context(context.calls, context.this, (*context.via, call)))
            for call in islice(callers, MAX_CALLERS)
            if call not in context.via and (call.receiver or self._applies(call, method, context))
        ]

    def _this(self, site: Site, context: Context) -> list[Value] | None:
        scope = self.code.this_scope(site)
        if isinstance(scope.node, Lambda):
            return self.each([subject_of(scope, idioms.SUBJECT_IS_THIS)], context)
        if isinstance(scope.node, Method):
            entries = self.entries(scope, context)
            return [v for call, outer in entries for v in self.each([call.receiver], outer)] or None
        call = context.calls[-1] if context.calls else None
        if call and call.receiver and site.method and call.name == site.method.name:
            return self.follow(call.receiver, context.back_to(-1)) or None
        return None

    def _call(self, call: Site, context: Context) -> list[Value] | None:
        if getattr(call.node, "constructs", None):
            return None
        if targets := self.code.targets(call):
            if len(context.calls) >= MAX_CALLS or call in context.calls:
                return None
            found = []
            for inner in self._objects(call, targets[0], context):
                callees = self.code.callees(call, inner.this)
                if inner.this and inner.this is not context.this:
                    own = self.code.methods(inner.this, call.name)
                    callees = [m for m in own if m in callees or m.cls is inner.this][:1] or callees
                found += self.each(callees, inner.enter(call))
            return found or None
        if field := self.code.property_read_by(call):
            objects = self._objects(call, field, context)
            return [value for inner in objects for value in self.follow(field, inner)]
        if functions := [f for f in self.invoked(call, context) if isinstance(f.node, Lambda)]:
            return [value for f in functions for value in self.each(results(f.site), f.context)]
        return library_call(self, call, context)

    def invoked(self, call: Site, context: Context) -> list[Value]:
        """The function values that `f()` or `f.invoke()` may run."""
        if call.name == "invoke":
            return self.each([call.receiver], context)
        if call.is_kotlin and not self.code.targets(call) and self.code.declaration(call):
            return self._name(call, context) or []
        return []


def _is_object(site: Site, cls: Site) -> bool:
    return bool(getattr(site.node, "constructs", None)) or cls.kind == "object"
