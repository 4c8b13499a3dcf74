"""A fact in its place: which file it is in, and what encloses it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from atg.model import COMPILED_CLASS, Place
from atg.source.facts import Call, Class, File, Literal, Method, Node, Variable


class Unit:
    """One code file."""

    def __init__(self, file: str, facts: File) -> None:
        self.file = file
        self.facts = facts
        self.is_kotlin = file.endswith(".kt")
        self.sites: dict[Node, Site] = {}


class Site:
    """A node and the way down to it. Each node has one site, so sites compare by identity."""

    __slots__ = (
        *("node", "parent", "unit", "file", "is_kotlin"),
        *("name", "kind", "cls", "method", "_children", "_args"),
    )  # fmt: skip

    def __init__(self, node: Node, parent: Site | None, unit: Unit) -> None:
        self.node = node
        self.parent = parent
        self.unit = unit
        self.file = unit.file
        self.is_kotlin = unit.is_kotlin
        self.name: str = getattr(node, "name", "")
        self.kind: str = node.kind if type(node) is Class else ""
        # The innermost of each, which may be this site. A class may be anonymous or the file's.
        self.cls: Site = self if self.kind or parent is None else parent.cls
        self.method: Site | None = self if type(node) is Method else parent and parent.method
        self._children: list[Site] | None = None
        self._args: list[Site] | None = None
        unit.sites[node] = self

    def __repr__(self) -> str:
        return f"<{type(self.node).__name__} {self.name} at {self.file}:{self.node.line}>"

    @property
    def place(self) -> Place:
        if not self.unit.file.endswith(COMPILED_CLASS):
            return Place(self.unit.file, self.node.line)
        owner = self.owner
        methods = (s for s in self.lineage() if isinstance(s.node, Method) and s.cls is owner)
        method = next((site.name for site in methods), None)
        return Place(self.unit.file, self.node.line, owner.qualified, method)

    @property
    def modifiers(self) -> tuple[str, ...]:
        return getattr(self.node, "modifiers", ())

    @property
    def children(self) -> list[Site]:
        if self._children is None:
            self._children = self._sites_of(self.node.parts())
        return self._children

    def child(self, node: Node) -> Site:
        """The site of a node that is directly below this one."""
        return self.unit.sites.get(node) or Site(node, self, self.unit)

    def _sites_of(self, nodes: Sequence[Node | None]) -> list[Site]:
        if not nodes:
            return []
        unit, found = self.unit, []
        for node in nodes:
            if node is not None:
                found.append(unit.sites.get(node) or Site(node, self, unit))
        return found

    def at(self, node: Node) -> Site:
        """The site of a node that is anywhere below this one."""
        return self.unit.sites.get(node) or next(s for s in self.walk() if s.node is node)

    def part(self, name: str) -> Site | None:
        """The site of the node's "value", "body", "receiver" or other single part."""
        node = getattr(self.node, name, None)
        return self.child(node) if isinstance(node, Node) else None

    def parts(self, name: str) -> list[Site]:
        """The sites of the node's "params", "methods", "operands" or other list of parts."""
        return self._sites_of(getattr(self.node, name, ()))

    def walk(self) -> Iterator[Site]:
        """This site and all below it, lambdas and anonymous classes included."""
        pending = [self]
        while pending:
            site = pending.pop()
            yield site
            pending += site.children[::-1]

    def lineage(self) -> Iterator[Site]:
        """This site, then each one above it."""
        site: Site | None = self
        while site is not None:
            yield site
            site = site.parent

    def within(self, *kinds: type[Node]) -> Site | None:
        """The innermost site of one of these kinds, which may be this one."""
        site: Site | None = self
        while site is not None and not isinstance(site.node, kinds):
            site = site.parent
        return site

    @property
    def owner(self) -> Site:
        """The innermost named class other than a companion, or else the file's class."""
        cls = self.cls
        while cls.parent and (not cls.name or cls.kind == "companion"):
            cls = cls.parent.cls
        return cls

    @property
    def qualified(self) -> str:
        """The full name of a declaration. An anonymous class goes by its owner's."""
        package = self.unit.facts.package
        if self.parent is None:
            stem = self.file.rpartition("/")[2].rpartition(".")[0]
            names = [package, stem + "Kt" if self.is_kotlin else stem]
        else:
            owner = self.parent.owner
            names = [owner.qualified if owner.parent else package, self.name]
        return ".".join(filter(None, names))

    @property
    def receiver(self) -> Site | None:
        node = getattr(self.node, "receiver", None)
        return node and (self.unit.sites.get(node) or Site(node, self, self.unit))

    @property
    def args(self) -> list[Site]:
        if self._args is None:
            self._args = self.parts("args")
        return self._args

    def arg(self, position: int | None, name: str | None = None) -> Site | None:
        node = self.node.arg(position, name) if isinstance(self.node, Call) else None
        return None if node is None else self.child(node)

    @property
    def passed_to(self) -> Site | None:
        """The call of which this is an argument."""
        parent = self.parent
        if parent and isinstance(parent.node, Call) and self.node in parent.node.args:
            return parent
        return None

    def is_literal(self, value: bool | None) -> bool:
        return isinstance(self.node, Literal) and self.node.value is value

    def annotation(self, *names: str) -> Site | None:
        for node in getattr(self.node, "annotations", ()):
            if node.name in names:
                return self.child(node)
        return None

    @property
    def is_field(self) -> bool:
        return isinstance(self.node, Variable) and bool(self.parent and self.parent.kind)


class Context(Struct, frozen=True, cache_hash=True):
    """How control came to a site."""

    calls: tuple[Site, ...] = ()  # those that were entered, outermost first
    this: Site | None = None  # the concrete class
    via: tuple[Site, ...] = ()  # the calls that were climbed to learn a parameter

    def enter(self, call: Site) -> Context:
        return Context((*self.calls, call), self.this, self.via)

    def back_to(self, depth: int) -> Context:
        """With only so many of the calls, or without that many if it is negative."""
        return Context(self.calls[:depth], self.this, self.via)

    def on(self, this: Site | None) -> Context:
        return Context(self.calls, this, self.via)


ANYWHERE = Context()


class Value(Struct, frozen=True):
    """Where following an expression ends."""

    site: Site
    context: Context = ANYWHERE
    joined: str | None = None  # a string that was put together from parts

    @property
    def node(self) -> Node:
        return self.site.node

    @property
    def text(self) -> str | None:
        """The string, with HOLE for each part that is not known."""
        if isinstance(self.node, Literal) and isinstance(self.node.value, str):
            return self.node.value
        return self.joined

    @property
    def constant(self) -> str | int | None:
        """The whole number or the string."""
        if isinstance(self.node, Literal) and type(self.node.value) is int:
            return self.node.value
        return self.text
