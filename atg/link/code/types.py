"""The static type of an expression, as far as the app's own declarations tell it."""

from __future__ import annotations

from typing import NamedTuple

from atg.link.code import idioms
from atg.link.code.memo import memoised, nothing
from atg.link.code.names import Names
from atg.link.code.scopes import alternatives, iterated_by, results, subject_of
from atg.link.code.sites import Site
from atg.source import facts
from atg.source.facts import Call, Lambda, Method, Variable

_LITERAL_TYPES = {str: "String", int: "int", bool: "boolean", float: "float"}


class Type(NamedTuple):
    written: str
    site: Site  # where it is written
    cls: Site | None = None  # set for a class that need not be looked up


class Types(Names):
    def type_of(self, site: Site) -> str | None:
        """The type's name, qualified where that is known, and without type arguments."""
        found = self.written_type(site)
        if found is None:
            return None
        return found.cls.qualified if found.cls else self.qualify(found.written, found.site)

    def class_of(self, site: Site) -> Site | None:
        """The app's class that an expression is an instance of, or that it names."""
        found = self.written_type(site)
        return found and (found.cls or self.find_class(found.written, found.site))

    @memoised(nothing)
    def written_type(self, site: Site) -> Type | None:
        match site.node:
            case facts.Cast(type=written) | Variable(type=str(written)):
                return Type(written, site)
            case Method(returns=str(written)):
                return Type(written, site)
            case Method():
                return self._first_type(list(results(site))) if site.is_kotlin else None
            case Variable() | Lambda():
                return self._inferred(site)
            case facts.Name() | facts.Member():
                return self._type_of_name(site)
            case Call():
                return self._type_of_call(site)
            case facts.This():
                return self._type_of_this(site)
            case facts.Res():
                return Type("int", site)
            case facts.ClassLiteral():
                return Type("Class", site)
            case facts.Literal(value=value) if value is not None:
                return Type(_LITERAL_TYPES[type(value)], site)
            case facts.Op(op="index"):
                return self._element_type(site.children[0])
            case facts.Op(op="template"):
                return Type("String", site)
        return self._first_type(alternatives(site) or [])

    def _first_type(self, sites: list[Site]) -> Type | None:
        typed = (site for site in sites if not isinstance(site.node, Lambda))
        return next(filter(None, map(self.written_type, typed)), None)

    def _inferred(self, variable: Site) -> Type | None:
        """The type of a variable that states none, or of a lambda's `it`."""
        if collection := iterated_by(variable):
            return self._element_type(collection)
        function = variable if isinstance(variable.node, Lambda) else variable.parent
        source = variable.part("value") or (function and subject_of(function, idioms.SUBJECT_IS_IT))
        return self._first_type([source] if source else [])

    def _element_type(self, collection: Site) -> Type | None:
        found = self.written_type(collection)
        if found is None:
            return None
        if found.written.endswith("[]"):
            return Type(found.written[:-2], found.site)
        arguments = facts.type_arguments(found.written)
        return Type(arguments[-1], found.site) if arguments else None

    def _type_of_name(self, site: Site) -> Type | None:
        if declared := self.declaration(site):
            return self._as_seen_from(site, declared)
        if site.name in ("INSTANCE", "Companion") and site.receiver:
            return self.written_type(site.receiver)
        if site.name == "entries" and site.receiver and (enum := self.class_of(site.receiver)):
            return Type(enum.qualified + "[]", site)
        written = facts.dotted(site.node)
        is_class = written and site.name[:1].isupper() and not site.name.isupper()
        if written and (is_class or (site.name.isupper() and self.find_class(written, site))):
            return Type(written, site)
        return None

    def _as_seen_from(self, use: Site, member: Site) -> Type | None:
        """A member's type, with a type parameter replaced by what the user's class gives for it."""
        found = self.written_type(member)
        if found is None or found.cls:
            return found
        name, holder = facts.raw_type(found.written), member.cls
        if name in getattr(member.node, "type_params", ()):
            return self._instance_type(use)
        params: tuple[str, ...] = getattr(holder.node, "type_params", ())
        if name not in params:
            return found
        given = self.written_type(use.receiver) if use.receiver else None
        if given and len(arguments := facts.type_arguments(given.written)) == len(params):
            return Type(arguments[params.index(name)], given.site)
        user = self.class_of(use.receiver) if use.receiver else use.owner
        for cls in self.ancestors(user) if user else []:
            for written, base in self.supertypes(cls):
                arguments = facts.type_arguments(written)
                if base is holder and len(arguments) == len(params):
                    return Type(arguments[params.index(name)], cls)
        return None

    def _instance_type(self, call: Site) -> Type | None:
        """The type that a call asks for by type argument or class literal."""
        asked = [*getattr(call.node, "type_args", ())]
        asked += [arg.node.type for arg in call.args if isinstance(arg.node, facts.ClassLiteral)]
        return Type(asked[0], call) if asked else None

    def _type_of_call(self, call: Site) -> Type | None:
        name, receiver = call.name, call.receiver
        if body := call.part("body"):
            return Type(name, call, body)
        targets = [] if self.constructed_by(call) else self.targets(call)
        if targets:
            return self._as_seen_from(call, targets[0])
        if isinstance(call.node, Call) and (written := call.node.constructs):
            arguments = ",".join(call.node.type_args)
            return Type(f"{written}<{arguments}>" if arguments else written, call)
        if name in idioms.GIVES_INSTANCE and (asked := self._instance_type(call)):
            return asked
        if name in idioms.GIVES_LAMBDA_RESULT and (function := call.arg(-1)):
            return self._first_type(list(results(function)))
        if name in idioms.MAKES_LIST:
            element = self._instance_type(call) or self._first_type(call.args[:1])
            return element and Type(element.written + "[]", element.site)
        if name in ("requireNonNull", "requireNotNull", "checkNotNull"):
            return self._first_type(call.args[:1])
        if receiver is None:
            return None
        if name in idioms.GIVES_ELEMENT:
            return self._element_type(receiver)
        if name == "values" and (enum := self.class_of(receiver)):
            return Type(enum.qualified + "[]", call)
        if name in ("inflate", "bind") or self.gives_receiver(call):
            found = self.written_type(receiver)
            return found if name != "inflate" or (found and "Binding" in found.written) else None
        field = self.property_read_by(call)
        return self.written_type(field) if field else None

    def property_read_by(self, call: Site) -> Site | None:
        """The field behind a getter that is not written out, as Kotlin's and Lombok's are not."""
        if not call.name.startswith("get") or call.args:
            return None
        cls = self.class_of(call.receiver) if call.receiver else call.owner
        return cls and self.field(cls, call.name[3:4].lower() + call.name[4:])

    def gives_receiver(self, call: Site) -> bool:
        """Whether a library call gives back the object that it is made on, as a builder's do."""
        if call.receiver is None:
            return False
        if call.name in idioms.GIVES_RECEIVER or idioms.FLUENT.fullmatch(call.name):
            return True
        found = None if idioms.QUERY.fullmatch(call.name) else self.written_type(call.receiver)
        return bool(found and idioms.BUILDER.fullmatch(facts.simple_name(found.written)))

    def _type_of_this(self, site: Site) -> Type | None:
        scope = self.this_scope(site)
        if subject := subject_of(scope, idioms.SUBJECT_IS_THIS):
            return self.written_type(subject)
        if extended := getattr(scope.node, "extends", None):
            return Type(extended, scope)
        return Type(scope.name, scope, scope)

    def this_scope(self, site: Site) -> Site:
        """The class, extension function or scope function's lambda that `this` belongs to."""
        label = getattr(site.node, "label", None)
        is_super = getattr(site.node, "is_super", False)
        for scope in site.lineage():
            if scope.kind:
                name = scope.name
            elif is_super:
                continue
            elif subject_of(scope, idioms.SUBJECT_IS_THIS) and scope.parent:
                name = scope.parent.name
            elif getattr(scope.node, "extends", None):
                name = scope.name
            else:
                continue
            if label in (None, name):
                return scope
        return site.owner
