"""What a name refers to, and what a call runs before overriding is considered."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

from atg.link.code import glance, idioms
from atg.link.code.classes import Classes, is_function
from atg.link.code.memo import memoised, nothing
from atg.link.code.scopes import Levels, declared_in, subject_of
from atg.link.code.sites import Site
from atg.source import facts
from atg.source.facts import CONSTRUCTOR, Call, Member, Method, MethodRef, Name, This


class Names(Classes, ABC):
    @abstractmethod
    def type_of(self, site: Site) -> str | None: ...

    @abstractmethod
    def class_of(self, site: Site) -> Site | None: ...

    @memoised(nothing)
    def declaration(self, site: Site) -> Site | None:
        """The variable or getter that a name reads, or that a call of a function value invokes.

        For Kotlin's `it`, this is the lambda.
        """
        if not isinstance(site.node, (Name, Member, Call)):
            return None
        for found in self._candidates(site, site.name):
            variables = [s for s in found if not is_function(s) and "set" not in s.modifiers]
            if variables:
                getters = (
                    s for s in variables if s.parent is variables[0].parent and not s.is_field
                )
                return next(getters, variables[0])
        if site.is_kotlin and not isinstance(site.node, Call):
            getter = "get" + site.name[:1].upper() + site.name[1:]
            for found in self._candidates(site, getter):
                return next((s for s in found if is_function(s) and not s.parts("params")), None)
        return None

    def _candidates(self, site: Site, name: str) -> Iterator[list[Site]]:
        """The declarations of a name in each scope that has any, innermost first."""
        receiver = site.receiver
        if receiver is None:
            yield from self._in_scope(site, name)
            return
        if cls := self.class_of(receiver):
            is_super = isinstance(receiver.node, This) and receiver.node.is_super
            found = [m for m in self.members(cls, name) if not (is_super and m.parent is cls)]
            if found:
                yield found
        if site.is_kotlin:
            for found in self._in_scope(site, name, with_receivers=False):
                if extensions := [s for s in found if self._extends_type(s, receiver)]:
                    yield extensions

    def _in_scope(self, site: Site, name: str, with_receivers: bool = True) -> Iterator[list[Site]]:
        """Empty ones are left out."""
        level, top = self._levels.around(site), site
        functions: list[Site] = []
        with_receivers = with_receivers and site.is_kotlin
        while level is not None:
            scope = level.scope
            if name in level.names and (local := declared_in(scope, site, name)):
                yield [local]
            elif scope.kind:
                # Locals come before the members of an implicit receiver.
                for cls in filter(None, map(self._receiver_class, functions)):
                    if members := self.members(cls, name):
                        yield members
                yield from self._in_class(scope, name)
                functions, top = [], scope
            if with_receivers and level.is_function:
                functions.append(scope)
            level = level.outer
        if imported := self.imported(top, name):
            yield imported

    @cached_property
    def _levels(self) -> Levels:
        return Levels()

    @memoised(tuple)
    def _in_class(self, cls: Site, name: str) -> tuple[list[Site], ...]:
        found = self.members(cls, name), self._constructor_parameters(cls, name)
        return tuple(filter(None, found))

    @memoised(nothing)
    def _receiver_class(self, function: Site) -> Site | None:
        if subject := subject_of(function, idioms.SUBJECT_IS_THIS):
            return self.class_of(subject)
        extended = getattr(function.node, "extends", None)
        return self.find_class(extended, function) if extended else None

    def _constructor_parameters(self, cls: Site, name: str) -> list[Site]:
        """Kotlin's initialisers see the parameters of the primary constructor."""
        constructors = self.methods(cls, CONSTRUCTOR)[:1] if cls.is_kotlin else []
        return [p for method in constructors for p in method.parts("params") if p.name == name]

    def _extends_type(self, member: Site, receiver: Site) -> bool:
        extended = getattr(member.node, "extends", None)
        if extended is None:
            return False
        wanted, actual = self.find_class(extended, member), self.class_of(receiver)
        if wanted is None:
            return True  # how library types relate is not known
        return wanted in self.ancestors(actual) if actual else self.type_of(receiver) is None

    @memoised(list)
    def targets(self, call: Site) -> list[Site]:
        """The methods that a call or method reference names, whatever overrides them."""
        node = call.node
        if not isinstance(node, (Call, MethodRef)):
            return []
        if cls := self.constructed_by(call):
            return self._fitting(self.methods(cls, CONSTRUCTOR), call)
        if isinstance(node, Call) and node.constructs and not (call.is_kotlin and not node.body):
            return []
        if isinstance(node, Call) and node.constructs and "." in node.constructs:
            holder = self.find_class(node.constructs.rpartition(".")[0], call)
            return self._fitting(self.methods(holder, node.name), call) if holder else []
        for found in self._candidates(call, node.name):
            if methods := self._fitting([s for s in found if is_function(s)], call):
                return methods
            if call.is_kotlin and "->" in (getattr(found[0].node, "type", None) or ""):
                return []
        return self._by_unusual_name(call)

    def constructed_by(self, call: Site) -> Site | None:
        """The app's class whose constructor a call runs."""
        if isinstance(call.node, Call) and call.node.constructs:
            return self.find_class(call.node.constructs, call)
        if call.name == "super":
            bases = (base for _, base in self.supertypes(call.cls) if base)
            return next((base for base in bases if base.kind != "interface"), None)
        return call.cls if call.name == "this" else None

    def _by_unusual_name(self, call: Site) -> list[Site]:
        """Where the receiver's type is not known, the one method that has such a long name."""
        name, receiver = call.name, call.receiver
        if len(name) < 10 or name.islower() or idioms.ACCESSOR.fullmatch(name) or receiver is None:
            return []
        files = self.files_naming(name)
        if len(files) > 8 or self.type_of(receiver) is not None:
            return []
        files = self.sources.showing(name, glance.method_head, self.sources.with_method(name))
        classes = (cls for file in files for cls in self.classes_in(file))
        found = [m for cls in classes for m in cls.parts("methods") if m.name == name]
        found = [m for m in found if "override" not in m.modifiers and not m.annotation("Override")]
        return self._fitting(found, call) if len({m.parent for m in found}) == 1 else []

    def _fitting(self, methods: list[Site], call: Site) -> list[Site]:
        """Of overloads and what they override, those that suit the call's arguments best."""
        if isinstance(call.node, Call):
            methods = [method for method in methods if _accepts(method, call.node)]
        nearest: dict[tuple[object, ...], Site] = {}
        for method in methods:
            types = (facts.simple_name(_written(param)) for param in method.parts("params"))
            nearest.setdefault((getattr(method.node, "extends", None), *types), method)
        methods = list(nearest.values())
        if len(methods) < 2 or not call.args:
            return methods
        scores = [sum(map(self._fit, call.args, method.parts("params"))) for method in methods]
        return [m for m, score in zip(methods, scores, strict=True) if score == max(scores)]

    def _fit(self, argument: Site, parameter: Site) -> int:
        actual = facts.simple_name(self.type_of(argument) or "").lower()
        wanted = facts.simple_name(_written(parameter)).lower()
        if not actual or actual == wanted:
            return 2 * bool(actual)
        cls = self.class_of(argument)
        if cls and self.extends(cls, facts.simple_name(_written(parameter))):
            return 1
        return -2 * ((actual == "int") != (wanted in ("int", "integer", "long", "float", "object")))

    def receiver_of(self, site: Site) -> Site | None:
        """What a call or property is used on: as written, or as `apply` or `with` supplies it."""
        if site.receiver or not site.is_kotlin or getattr(site.node, "constructs", None):
            return site.receiver
        subjects = (subject_of(scope, idioms.SUBJECT_IS_THIS) for scope in site.lineage())
        subject = next(filter(None, subjects), None)
        if subject is None or isinstance(site.node, This):
            return subject
        known = self.declaration(site) or next(iter(self.targets(site)), None)
        if known is None or getattr(known.node, "extends", None):
            return subject
        cls = self.class_of(subject)
        return subject if cls and known.parent in self.ancestors(cls) else None


def _written(variable: Site) -> str:
    return getattr(variable.node, "type", None) or ""


def _accepts(method: Site, call: Call) -> bool:
    params = method.node.params if isinstance(method.node, Method) else ()
    has_vararg = any("vararg" in param.modifiers for param in params)
    required = sum(param.value is None and "vararg" not in param.modifiers for param in params)
    if "override" in method.modifiers:
        required = 0  # the defaults are in the overridden method
    if not {*call.arg_names} <= {None, *(param.name for param in params)}:
        return False
    return required <= len(call.args) and (has_vararg or len(call.args) <= len(params))
