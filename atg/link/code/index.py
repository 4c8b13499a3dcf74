"""Finding the places that name a word, while reading as little as possible."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from atg.link.code.memo import Memoised, memoised
from atg.link.code.sites import Site, Unit
from atg.link.code.sources import Sources
from atg.source.facts import Call, ClassLiteral, Literal, Method, Node, Res

if TYPE_CHECKING:
    from atg.source.project import Project

_WORD = re.compile(r"\w+")


class Index(Memoised):
    def __init__(self, project: Project, cache: Path | None = None) -> None:
        super().__init__()
        self.sources = Sources(project, cache)
        self._tops: dict[str, Site] = {}
        self._words: dict[Site, dict[str, list[Site]]] = {}

    def files_naming(self, word: str) -> list[str]:
        return self.sources.naming(word)

    def top(self, file: str) -> Site:
        """The class that stands for a file."""
        if file not in self._tops:
            facts = self.sources.facts(file)
            self._tops[file] = Site(facts.top, None, Unit(file, facts))
        return self._tops[file]

    @memoised(list)
    def classes_in(self, file: str) -> list[Site]:
        """The classes that a file declares outside of any body, outermost first."""
        found = self.top(file).parts("classes")
        for cls in found:
            found += cls.parts("classes")
        return found

    def sites(self, word: str, files: Iterable[str] | None = None) -> list[Site]:
        """Whatever has this name, or is a string, class literal or type argument that holds it."""
        files = self.files_naming(word) if files is None else files
        return [site for file in files for site in self._sites_in(file, word)]

    def calls(self, *names: str) -> list[Site]:
        found = (site for name in names for site in self.sites(name) if site.name == name)
        return [site for site in found if isinstance(site.node, Call)]

    def resource_uses(self, type: str, name: str) -> list[Site]:
        return [s for s in self.sites(name) if isinstance(s.node, Res) and s.node.type == type]

    def sites_under(self, scope: Site, word: str) -> list[Site]:
        """The same as `sites`, within a method or another part of a file."""
        if scope not in self._words:
            self._words[scope] = _by_word(scope.walk())
        return self._words[scope].get(word, [])

    @memoised(list)
    def _sites_in(self, file: str, word: str) -> list[Site]:
        outline, methods = self._outline(file)
        found = list(outline.get(word, ()))
        for method in methods:
            is_named = isinstance(method.node, Method) and self.sources.may_name(
                file, method.node, word
            )
            if is_named and (body := method.part("body")):
                found += self.sites_under(body, word)
        return sorted(found, key=lambda site: site.node.line)

    @memoised(lambda: ({}, []))
    def _outline(self, file: str) -> tuple[dict[str, list[Site]], list[Site]]:
        """The words outside the bodies of a file's methods, and those methods."""
        sites, methods = [], []
        for cls in (self.top(file), *self.classes_in(file)):
            parts = cls.parts("annotations") + cls.parts("fields")
            for method in cls.parts("methods"):
                methods.append(method)
                parts += method.parts("annotations") + method.parts("params")
            sites += [cls, *cls.parts("methods"), *(s for part in parts for s in part.walk())]
        return _by_word(sites), methods


def _by_word(sites: Iterable[Site]) -> dict[str, list[Site]]:
    words: dict[str, list[Site]] = {}
    for site in sites:
        node = site.node
        if name := getattr(node, "name", None):
            words.setdefault(name, []).append(site)
        if type(node) in (Call, Literal, ClassLiteral):
            for word in dict.fromkeys(_inner_words(node)):
                if word != name:
                    words.setdefault(word, []).append(site)
    return words


def _inner_words(node: Node) -> Iterator[str]:
    if isinstance(node, Call):
        if node.type_args or (node.constructs and node.constructs != node.name):
            yield from _WORD.findall(" ".join((node.constructs or "", *node.type_args)))
    elif isinstance(node, ClassLiteral):
        yield from _WORD.findall(node.type)
    elif isinstance(node, Literal) and isinstance(node.value, str):
        yield from (node.value, *_WORD.findall(node.value))
