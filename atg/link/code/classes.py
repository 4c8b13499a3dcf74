"""Which class a name stands for, and how classes and their members relate."""

from __future__ import annotations

from atg.link.code import glance
from atg.link.code.index import Index
from atg.link.code.memo import memoised, nothing
from atg.link.code.sites import Site
from atg.source.facts import CONSTRUCTOR, Class, Method, raw_type, simple_name

MAX_FILES_SEARCHED = 12  # a commoner name is sought only in files that also name its class


class Classes(Index):
    @memoised(nothing)
    def class_named(self, qualified: str) -> Site | None:
        names = qualified.replace("$", ".").split(".")
        # Packages may have capitals too, so any name may be the class's.
        for start in reversed(range(len(names))):
            if found := self._top_class(".".join(names[:start]), names[start]):
                for name in names[start + 1 :]:
                    found = found and self._nested(found, name)
                return found
        return None

    def _top_class(self, package: str, name: str) -> Site | None:
        declaring = self.sources.may_declare(package, name, "class|interface|object|enum|record")
        return next(filter(None, (_own_class(self.top(file), name) for file in declaring)), None)

    def _nested(self, cls: Site, name: str) -> Site | None:
        return next(filter(None, (_own_class(base, name) for base in self.ancestors(cls))), None)

    def find_class(self, written: str, site: Site) -> Site | None:
        """The app's class that a type, as written at this site, refers to."""
        return self._find_class(raw_type(written), site.cls)

    @memoised(nothing)
    def _find_class(self, written: str, scope: Site) -> Site | None:
        head, *rest = written.split(".")
        if not head.isidentifier() or (head[0].islower() and rest):
            return self.class_named(written) if rest else None
        found = self._visible_class(head, scope)
        for name in rest:
            found = found and self._nested(found, name)
        return found

    def _visible_class(self, name: str, scope: Site) -> Site | None:
        enclosing = [site for site in scope.lineage() if site.kind]
        for cls in enclosing:
            if inner := _own_class(cls, name):
                return inner
        facts = scope.unit.facts
        if name in facts.imports:
            return self.class_named(facts.imports[name])
        for package in (facts.package, *facts.wildcards):
            if found := self.class_named(f"{package}.{name}".lstrip(".")):
                return found
        return next(filter(None, (self._nested(cls, name) for cls in enclosing)), None)

    def qualify(self, written: str, site: Site) -> str:
        """The full name of a type, as far as the file's imports tell it."""
        if found := self.find_class(written, site):
            return found.qualified
        head, dot, rest = raw_type(written).partition(".")
        return site.unit.facts.imports.get(head, head) + dot + rest

    @memoised(list)
    def supertypes(self, cls: Site) -> list[tuple[str, Site | None]]:
        """Each direct supertype as written, with its class if the app declares it."""
        written = cls.node.supertypes if isinstance(cls.node, Class) else ()
        found = ((name, self.find_class(name, cls.parent or cls)) for name in written)
        return [(name, None if base is cls else base) for name, base in found]

    @memoised(list)
    def ancestors(self, cls: Site) -> list[Site]:
        """The class itself, then its supertypes in the app: classes before interfaces."""
        found = [cls]
        for known in found:
            found += [base for _, base in self.supertypes(known) if base and base not in found]
        return [cls, *sorted(found[1:], key=lambda base: base.kind == "interface")]

    @memoised(list)
    def library_bases(self, cls: Site) -> list[str]:
        """The supertypes, near or far, that the app does not declare."""
        return [
            self.qualify(written, known.parent or known)
            for known in self.ancestors(cls)
            for written, base in self.supertypes(known)
            if base is None
        ]

    def extends(self, cls: Site, *names: str) -> bool:
        """Whether a supertype, of the app or a library, has one of these simple names."""
        bases = [*self.library_bases(cls), *(base.name for base in self.ancestors(cls)[1:])]
        return any(simple_name(base) in names for base in bases)

    @memoised(list)
    def files_seeing(self, cls: Site) -> list[str]:
        """The files that may name a class. Many classes nest a "Callback" or a "Builder"."""
        files, outer = self.files_naming(cls.name), cls.parent and cls.parent.owner
        if len(files) <= MAX_FILES_SEARCHED or not (outer and outer.parent):
            return files
        near = set(self.files_naming(outer.name))
        return [file for file in files if file in near]

    @memoised(list)
    def subclasses(self, base: Site | str) -> list[Site]:
        """All that derive from a class, or from the library class with this simple name."""
        found = list(self._direct_subclasses(base))
        for cls in found:
            found += [sub for sub in self._direct_subclasses(cls) if sub not in found]
        return [cls for cls in found if cls is not base]

    @memoised(list)
    def _direct_subclasses(self, base: Site | str) -> list[Site]:
        name = base if isinstance(base, str) else base.name
        if not name:
            return []
        wanted = None if isinstance(base, str) else base
        found = []
        files = self.files_seeing(wanted) if wanted else self.files_naming(name)
        for file in self.sources.showing(name, glance.is_derived_from, files):
            named = self.sites(name, [file], glance.is_derived_from)
            anonymous = [site.part("body") for site in named if site.name == name]
            for cls in (*self.classes_in(file), *filter(None, anonymous)):
                written = getattr(cls.node, "supertypes", ())
                if any(simple_name(text) == name for text in written) and any(
                    simple_name(text) == name and known is wanted
                    for text, known in self.supertypes(cls)
                ):
                    found.append(cls)
        return found

    @memoised(dict)
    def _members(self, cls: Site) -> dict[str, list[Site]]:
        """A class's own fields and methods, and its companion's, by name."""
        members: dict[str, list[Site]] = {}
        for holder in (cls, *(c for c in cls.parts("classes") if c.kind == "companion")):
            for member in holder.parts("fields") + holder.parts("methods"):
                members.setdefault(member.name, []).append(member)
        return members

    def members(self, cls: Site, name: str) -> list[Site]:
        """The fields and methods of this name, own ones before inherited."""
        found: list[Site] = []
        for base in [cls] if name == CONSTRUCTOR else self.ancestors(cls):
            found += self._members(base).get(name, ())
        return found

    def methods(self, cls: Site, name: str) -> list[Site]:
        return [member for member in self.members(cls, name) if is_function(member)]

    def field(self, cls: Site, name: str) -> Site | None:
        return next((member for member in self.members(cls, name) if member.is_field), None)

    @memoised(list)
    def imported(self, top: Site, name: str) -> list[Site]:
        """The functions and variables that a file reaches by import or in its own package."""
        facts = top.unit.facts
        holders = [*facts.wildcards, facts.package] if top.is_kotlin else list(facts.wildcards)
        if name in facts.imports:
            holder, _, name = facts.imports[name].rpartition(".")
            holders = [holder]
        found = []
        for holder in holders:
            if cls := self.class_named(holder):
                found += self.members(cls, name)
            for file in self.sources.may_declare(holder, name, "fun|val|var"):
                members = self._members(self.top(file)).get(name, ())
                found += [m for m in members if file == top.file or "private" not in m.modifiers]
        return found


def _own_class(cls: Site, name: str) -> Site | None:
    for node in getattr(cls.node, "classes", ()):
        if node.name == name:
            return cls.child(node)
    return None


def is_function(site: Site) -> bool:
    """Whether this is a method other than a property's accessor."""
    return isinstance(site.node, Method) and site.modifiers[-1:] not in (("get",), ("set",))
