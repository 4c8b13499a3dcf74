"""What an expression says in a screen's terms: a text, a layout, an icon or a view."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from atg.link.code import ANYWHERE, Code, Context, Site, Value
from atg.link.code.calls import is_written
from atg.link.code.scopes import results
from atg.model import HOLE
from atg.source.facts import Assign, Call, Literal, MethodRef, Res, This, simple_name

if TYPE_CHECKING:
    from atg.source.project import Project

Scope: TypeAlias = tuple[Site, ...]  # the classes or methods whose code is read

_BINDING = re.compile(rb"Binding\b")
_LAST_WORD = re.compile(rb"\w+\Z")
_ROOT = ("root", "getRoot", "rootView")
_STOCK_STRINGS = ("ok", "cancel")  # a library's say the same as the framework's
_MAX_HOPS = 3


class Use(NamedTuple):
    """Code that names a resource."""

    name: str
    site: Site
    package: str | None = None  # "android" for the framework's


def plain(name: str) -> str:
    """The form in which `save_button` and its binding field `saveButton` are the same."""
    return name.replace("_", "").lower()


def names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def target_of(setter: Site) -> Site:
    """The part that names what is set: a call itself, or the left side of an assignment."""
    return setter.children[0] if isinstance(setter.node, Assign) else setter


def argument_of(setter: Site, position: int = 0) -> Site | None:
    if isinstance(setter.node, Assign):
        return setter.children[1]
    return next(iter(setter.args[position:]), None)


def setter_name(setter: Site) -> str:
    """The method called, with `text = x` read as `setText(x)`."""
    name = target_of(setter).name
    return f"set{name[:1].upper()}{name[1:]}" if isinstance(setter.node, Assign) else name


def is_self(receiver: Site | None) -> bool:
    return receiver is None or isinstance(receiver.node, This)


def known(texts: Iterable[str]) -> list[str]:
    """The texts that have some words of their own, each once."""
    return [text for text in dict.fromkeys(texts) if text.replace(HOLE, "").strip()]


class Reader:
    def __init__(self, project: Project, code: Code) -> None:
        self.project = project
        self.resources = project.resources
        self.code = code
        self._sites = cache(self._find_sites)
        self._uses = cache(self._find_uses)

    def content(self, site: Site) -> bytes:
        return self.code.sources.contents[site.file]

    def sites(self, scope: Scope, words: Sequence[str]) -> list[Site]:
        """Whatever in the scope has one of these names, in source order."""
        return [site for part in scope for site in self._sites(part, tuple(words))]

    def _find_sites(self, part: Site, words: tuple[str, ...]) -> list[Site]:
        present = (word for word in words if self.code.sources.may_hold(part.file, word))
        inside = dict.fromkeys(s for word in present for s in self.code.sites_under(part, word))
        return sorted(inside, key=lambda site: site.node.line)

    def calls(self, scope: Scope, words: Sequence[str]) -> list[Site]:
        found = self.sites(scope, words)
        return [site for site in found if isinstance(site.node, Call) and site.name in words]

    def setters(self, scope: Scope, words: Sequence[str]) -> list[Site]:
        """The calls of these methods, and the assignments that Kotlin writes for them."""
        found = self.calls(scope, words)
        properties = [word[3].lower() + word[4:] for word in words if word.startswith("set")]
        for site in self.sites(tuple(part for part in scope if part.is_kotlin), properties):
            if site.parent and is_written(site):
                found.append(site.parent)
        return found

    def receiver(self, setter: Site) -> Site | None:
        return self.code.receiver_of(target_of(setter))

    def uses(self, scope: Scope, kind: str) -> list[Use]:
        """Where the scope names resources of a kind. A binding class names its layout."""
        return [use for part in scope for use in self._uses(part, kind)]

    def _find_uses(self, part: Site, kind: str) -> list[Use]:
        written = re.findall(rb"\.%b\s*\.\s*(\w+)" % kind.encode(), self.content(part))
        sites = self._find_sites(part, tuple(dict.fromkeys(map(bytes.decode, written))))
        found = [use for site in sites if (use := _use_at(site, kind))]
        if kind == "layout":
            found += self._binding_uses(part)
        return sorted(found, key=lambda use: use.site.node.line)

    def _binding_uses(self, part: Site) -> Iterator[Use]:
        content = self.content(part)
        ends = (found.end() for found in _BINDING.finditer(content))
        words = (_LAST_WORD.search(content, max(end - 80, 0), end) for end in ends)
        for word in dict.fromkeys(found[0].decode() for found in words if found):
            if layout := self.layout_bound_by(word):
                sites = self._find_sites(part, (word,)) or _declaring(part, word)
                yield from (Use(layout, site) for site in sites)

    def layout_bound_by(self, cls: str) -> str | None:
        is_binding = cls.endswith("Binding") and cls[0].isupper()
        return self._layouts.get(plain(cls.removesuffix("Binding"))) if is_binding else None

    @cached_property
    def _layouts(self) -> dict[str, str]:
        return {plain(name): name for name in self.resources.names("layout")}

    def named(self, site: Site | None, kind: str, context: Context = ANYWHERE) -> list[Use]:
        """The resources of a kind that an expression may be."""
        values = self.code.values(site, context)
        return [use for value in values if (use := _use_at(value.site, kind))]

    def texts(self, site: Site | None, context: Context = ANYWHERE) -> list[str]:
        """What an expression may show. One that cannot be followed is a HOLE."""
        values = self.code.values(site, context)
        return list(dict.fromkeys(text for value in values for text in self.shown(value)))

    def near_texts(self, site: Site, context: Context = ANYWHERE) -> list[str]:
        """The same as `texts`, for an expression that is seldom a constant."""
        values = self.code.given_values(site, context)
        return list(dict.fromkeys(text for value in values for text in self.shown(value)))

    def shown(self, value: Value) -> Sequence[str]:
        node = value.node
        if value.text is not None:
            return [value.text] if value.text else []
        if isinstance(node, Literal):
            return []
        if isinstance(node, Res):
            return self._resource_texts(node)
        bound = next((a for note in value.site.parts("annotations") for a in note.args), None)
        if bound and isinstance(bound.node, Res):
            return self._resource_texts(bound.node)
        return [HOLE]

    def _resource_texts(self, resource: Res) -> Sequence[str]:
        if resource.type == "plurals":
            return self.resources.plural(resource.name)
        if resource.type == "array":
            return self.resources.array(resource.name)
        if resource.type != "string":
            return []
        is_own = self.resources.has("string", resource.name)
        is_stock = resource.package == "android" or (resource.name in _STOCK_STRINGS and not is_own)
        package = "android:" if is_stock else ""
        return [self.resources.text(f"@{package}string/{resource.name}") or HOLE]

    def icon(self, site: Site | None) -> str | None:
        """The drawable or vector that is written in an expression."""
        for inner in site.walk() if site else ():
            if isinstance(inner.node, Res) and inner.node.type in ("drawable", "mipmap"):
                return inner.name
            family = inner.receiver and inner.receiver.receiver
            if family and family.name in ("Icons", "AutoMirrored"):
                return inner.name
        return None

    def inflated(self, view: Site | None, context: Context, hops: int = 0) -> list[Use]:
        """The layouts that an expression names, or is a view or a binding of."""
        found: list[Use] = []
        if view is None or hops > _MAX_HOPS:
            return found
        bound = view.receiver if view.name in _ROOT else view
        if bound and not bound.args and (layout := self._binding_of(bound)):
            return [Use(layout, view)]
        for value in self._given_by(view, context):
            site = value.site
            if use := _use_at(site, "layout"):
                found.append(use)
            elif site.name in _ROOT:
                found += self.inflated(self.code.receiver_of(site), value.context, hops + 1)
            elif layout := self._binding_of(site):
                found.append(Use(layout, site))
            elif "inflate" in site.name.lower() or site.name == "setContentView":
                found += [use for a in site.args for use in self.named(a, "layout", value.context)]
        if not found and (layout := self._binding_of(view)):
            found.append(Use(layout, view))
        return found

    def _given_by(self, view: Site, context: Context) -> list[Value]:
        """Its values, except that a binding's root is known by its type and need not be traced."""
        given = list(results(view)) if view.method is view else []
        if given and all(site.name in _ROOT for site in given):
            return [Value(site, context) for site in given]
        return self.code.values(view, context)

    def _binding_of(self, site: Site) -> str | None:
        written = list(getattr(site.node, "type_args", ()))
        if isinstance(site.node, Call):
            references = (arg for arg in site.args if isinstance(arg.node, MethodRef))
            written += [s.receiver.name for s in (site, *references) if s.receiver]
        else:
            written.append(self.code.type_of(site) or "")
        return next(filter(None, (self.layout_bound_by(simple_name(w)) for w in written)), None)

    def _made_as(self, view: Site, context: Context) -> list[Value]:
        """A view holder's field is the same view in every holder, so the holder is not traced."""
        declared = self.code.declaration(view) if view.receiver else None
        return self.code.given_values(declared or view, context)

    def view_names(self, view: Site | None, context: Context = ANYWHERE) -> list[str]:
        """The plain ids that the view in an expression may have."""
        found = []
        for value in self._made_as(view, context) if view else ():
            site = value.site
            declared = self.code.declaration(site) or site
            given = [*site.args, *(a for note in declared.parts("annotations") for a in note.args)]
            ids = [arg.name for arg in given if isinstance(arg.node, Res) and arg.node.type == "id"]
            if not ids and site.name.startswith("find") and given:
                ids = [use.name for use in self.named(given[-1], "id", value.context)]
            found += ids or [site.name]
        return [plain(name) for name in dict.fromkeys(found) if name]


def _use_at(site: Site, kind: str) -> Use | None:
    node = site.node
    if isinstance(node, Res) and node.type == kind:
        return Use(node.name, site, "android" if node.package == "android" else None)
    return None


def _declaring(cls: Site, word: str) -> list[Site]:
    """The class or its fields, where they have this type or type argument."""
    pattern = re.compile(rf"\b{word}\b")
    if any(map(pattern.search, getattr(cls.node, "supertypes", ()))):
        return [cls]
    fields = cls.parts("fields")
    return [
        f
        for f in fields
        if "private" in f.modifiers or f.part("value")
        if pattern.search(getattr(f.node, "type", None) or "")
    ]
