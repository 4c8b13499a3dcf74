"""Who calls a method, what a call may run, and where a variable is used."""

from __future__ import annotations

from atg.link.code import glance
from atg.link.code.classes import MAX_FILES_SEARCHED
from atg.link.code.memo import memoised
from atg.link.code.scopes import results
from atg.link.code.sites import Site
from atg.link.code.types import Types
from atg.source import facts
from atg.source.facts import CONSTRUCTOR, Assign, Call, Lambda, Member, MethodRef, Name, This


class Calls(Types):
    def callees(self, call: Site, this: Site | None = None) -> list[Site]:
        """The methods that a call may run. `this` is the concrete class of the calling object."""
        if not (targets := self.targets(call)):
            return []
        found = (m for target in targets for m in self._dispatch(call, target, this))
        return list(dict.fromkeys(found))

    def _dispatch(self, call: Site, target: Site, this: Site | None) -> list[Site]:
        receiver = call.receiver
        on_this = receiver is None or isinstance(receiver.node, This)
        if not _is_virtual(target) or (receiver and getattr(receiver.node, "is_super", False)):
            return [target]
        if this and on_this and target.cls in self.ancestors(this):
            nearest = next(m for m in self.methods(this, target.name) if _same_shape(m, target))
            if nearest.part("body"):
                return [nearest]
        body = target.part("body")
        if body and body.children:
            return [target]
        cls = (self.class_of(receiver) if receiver else call.owner) or target.cls
        base = cls if target.cls in self.ancestors(cls) else target.cls
        if target.cls.kind == "enum":
            # Its constants implement it, and they are no subclasses that a search would find.
            return [it for it in self._in_constants(target) if it.part("body")] or [target]
        return self.overrides(target, base) or [target]

    def _in_constants(self, method: Site) -> list[Site]:
        return [it for it in self.sites_under(method.cls, method.name) if it.method is it]

    @memoised(list)
    def overrides(self, method: Site, base: Site) -> list[Site]:
        """The methods with a body that take this one's place in the subclasses of `base`."""
        found = (m for cls in self.subclasses(base) for m in self.methods(cls, method.name)[:4])
        fitting = (m for m in found if m is not method and _same_shape(m, method))
        return [m for m in dict.fromkeys(fitting) if m.part("body")]

    @memoised(list)
    def callers(self, method: Site) -> list[Site]:
        """The calls and method references that may run a method."""
        if method.name == CONSTRUCTOR:
            cls = method.cls
            constructors = [
                m for c in (cls, *self.subclasses(cls)) for m in self.methods(c, CONSTRUCTOR)
            ]
            chained = [s for m in constructors for s in (m.part("body") or m).children[:1]]
            return [
                s
                for s in self.sites(cls.name, self.files_calling(method), glance.is_called)
                + chained
                if method in self.targets(s)
            ]
        named = self._with_overridden(method)
        return [
            site
            for site in self.sites(method.name, self.files_calling(method), self._call_sign(method))
            if isinstance(site.node, (Call, MethodRef)) and self._may_run(site, method, named)
        ]

    def _with_overridden(self, method: Site) -> list[Site]:
        inherited = self.methods(method.cls, method.name) if _is_virtual(method) else []
        return [method, *(m for m in inherited if m.cls is not method.cls)]

    @memoised(list)
    def files_calling(self, method: Site) -> list[str]:
        """The files in which a call of a method is sought."""
        if method.name == CONSTRUCTOR:
            name, files = method.cls.name, self.files_seeing(method.cls)
        else:
            name, files = method.name, self._files_using(self._with_overridden(method))
        return self.sources.showing(name, self._call_sign(method), files)

    def _call_sign(self, method: Site) -> glance.Sign:
        """Every fragment has a `newInstance`, and the name before the dot says whose is called."""
        is_static = "static" in method.modifiers or method.cls.kind == "companion"
        if not is_static or method.name == CONSTRUCTOR or getattr(method.node, "extends", None):
            return glance.is_called
        if len(self.files_naming(method.name)) <= MAX_FILES_SEARCHED:
            return glance.is_called
        family = (method.cls, method.owner, *self.subclasses(method.owner))
        return glance.is_called_on(frozenset(cls.name for cls in family))

    @memoised(list)
    def files_writing(self, field: Site) -> list[str]:
        """The files in which an assignment to a field is sought."""
        return self.sources.showing(field.name, glance.is_assigned, self._files_using([field]))

    @memoised(list)
    def results(self, function: Site) -> list[Site]:
        return list(results(function))

    def _may_run(self, call: Site, method: Site, named: list[Site]) -> bool:
        targets = self.targets(call)
        if method in targets:
            return True
        if not any(target in named and _same_shape(target, method) for target in targets):
            return False
        if call.receiver and getattr(call.receiver.node, "is_super", False):
            return False
        cls = self.class_of(call.receiver) if call.receiver else call.owner
        return cls is None or cls in self.ancestors(method.cls)

    def _files_using(self, members: list[Site]) -> list[str]:
        first = members[0]
        if "private" in first.modifiers or not (first.parent and first.parent.kind):
            return [first.file]
        if len(members) == 1 and first.cls.parent and not first.cls.name:
            return [first.file]
        files = self.files_naming(first.name)
        if len(files) <= MAX_FILES_SEARCHED or first.cls.kind == "file":
            return files
        owners = [member.owner for member in members]
        if "static" not in first.modifiers and first.cls.kind == "class":
            owners += self.subclasses(first.owner)
        near = {file for owner in owners for file in (owner.file, *self.files_seeing(owner))}
        return [file for file in files if file in near]

    @memoised(list)
    def references(self, declared: Site) -> list[Site]:
        """The names that read or write a variable, and the calls that invoke it."""
        name = "it" if isinstance(declared.node, Lambda) else declared.name
        holder = declared.parent
        if holder is None:
            return []
        if holder.kind:
            named = self.sites(name, self._files_using([declared]))
        elif holder.name == CONSTRUCTOR and declared.is_kotlin:
            named = self.sites(name, [declared.file])
        else:
            scope = declared.method
            named = self.sites_under((scope and scope.part("body")) or holder, name)
        return [
            site
            for site in named
            if isinstance(site.node, (Name, Member, Call)) and self.declaration(site) is declared
        ]

    @memoised(list)
    def definitions(self, variable: Site) -> list[Site]:
        """The expressions that a variable is ever set to. A parameter stands for its argument."""
        found = [value] if (value := variable.part("value")) else []
        if is_parameter(variable):
            found = [variable]
        elif variable.is_field and variable.is_kotlin and not found:
            found = self._constructor_parameters(variable.cls, variable.name)
        if found and {"val", "final"} & set(variable.modifiers):
            return found
        if variable.is_field:
            named = self.sites(variable.name, self.files_writing(variable), glance.is_assigned)
            writes = [s for s in named if is_written(s) and self.declaration(s) is variable]
        else:
            writes = list(filter(is_written, self.references(variable)))
        return found + [site.parent.children[1] for site in writes if site.parent]

    def reaching(self, use: Site, variable: Site) -> list[Site]:
        """The definitions of a variable that may still hold where it is used."""
        found = self.definitions(variable)
        if len(found) < 2 or (use.receiver and not isinstance(use.receiver.node, This)):
            return found
        nearer: list[Site] = []
        inner, held = use, self._definitions_in(variable)
        while (scope := inner.parent) is not None and not scope.kind:
            if isinstance(scope.node, Lambda):
                break
            statements = scope.children if isinstance(scope.node, facts.Block) else [inner]
            for statement in reversed(statements[: statements.index(inner)]):
                here = held.get(statement, [])
                nearer = here + nearer
                if any(value.parent is statement for value in here):
                    return nearer
            inner = scope
        return found

    @memoised(dict)
    def _definitions_in(self, variable: Site) -> dict[Site, list[Site]]:
        """A variable's definitions, under each site that holds some."""
        held: dict[Site, list[Site]] = {}
        for value in self.definitions(variable):
            for holder in value.lineage():
                held.setdefault(holder, []).append(value)
        return held


def is_parameter(variable: Site) -> bool:
    return variable.parent is not None and variable.node in getattr(
        variable.parent.node, "params", ()
    )


def is_mutable_field(variable: Site) -> bool:
    is_fixed = {"val", "final"} & set(variable.modifiers) or variable.cls.kind == "interface"
    return variable.is_field and not is_fixed


def is_written(site: Site) -> bool:
    parent = site.parent
    return (
        parent is not None and isinstance(parent.node, Assign) and parent.node.target is site.node
    )


def _is_virtual(method: Site) -> bool:
    if method.name == CONSTRUCTOR or {"static", "private", "final"} & set(method.modifiers):
        return False
    return method.parent is not None and method.parent.kind not in ("", "file")


def _same_shape(method: Site, other: Site) -> bool:
    return len(method.parts("params")) == len(other.parts("params"))
