"""Finding the places that name a word, while reading as little as possible."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from atg.link.code.glance import Sign, is_called, is_resource
from atg.link.code.memo import Memoised, memoised
from atg.link.code.mentions import Mentions
from atg.link.code.sites import Site, Unit
from atg.link.code.sources import Sources
from atg.source.facts import Call, Method, Res

if TYPE_CHECKING:
    from atg.source.project import Project
    from atg.source.store import Store


class Index(Memoised):
    def __init__(self, project: Project, store: Store) -> None:
        self.sources = Sources(project, store)
        self._tops: dict[str, Site] = {}
        self._mentions = cache(Mentions)
        self._outline = cache(lambda file: _Outline(self.top(file)))
        self._sites_in = cache(self._find_sites)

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

    def sites(
        self, word: str, files: Iterable[str] | None = None, sign: Sign | None = None
    ) -> list[Site]:
        """Whatever has this name, or is a string, class literal or type argument that holds it.

        With a sign, the files and bodies in which the word never shows it are passed over.
        """
        files = self.files_naming(word) if files is None else files
        return [site for file in files for site in self._sites_in(file, word, sign)]

    def calls(self, *names: str) -> list[Site]:
        found = (s for name in names for s in self.sites(name, None, is_called) if s.name == name)
        return [site for site in found if isinstance(site.node, Call)]

    def resource_uses(self, type: str, name: str, files: Iterable[str] | None = None) -> list[Site]:
        named = self.sites(name, files, is_resource(type))
        return [site for site in named if isinstance(site.node, Res) and site.node.type == type]

    def sites_under(self, scope: Site, word: str) -> list[Site]:
        """The same as `sites`, within a class, a method or another part of a file."""
        if not scope.kind:
            return self._mentions(scope).of(word)
        found = self._find_sites(scope.file, word, None, scope)
        return [site for site in found if scope in site.lineage()]

    def _find_sites(
        self, file: str, word: str, sign: Sign | None, scope: Site | None = None
    ) -> list[Site]:
        offsets = self.sources.offsets(file, word, sign)
        if not offsets:
            return []
        outline = self._outline(file)
        found = outline.mentions.of(word)
        for method in outline.methods_at(offsets):
            is_near = scope is None or scope in method.lineage() or scope.method is not None
            if is_near and (body := method.part("body")):
                found += self._mentions(body).of(word)
        return sorted(found, key=lambda site: site.node.line)


class _Outline:
    """The words of a file outside the bodies of its methods, and where those bodies are."""

    def __init__(self, top: Site) -> None:
        self.mentions = Mentions(top, with_bodies=False)
        methods = self.mentions.left_out
        spans = ((it.node.span, it) for it in methods if isinstance(it.node, Method))
        bodies = sorted((span, method) for span, method in spans if span)
        self._edges = [offset for span, _ in bodies for offset in span]
        self._methods = [method for _, method in bodies]

    def methods_at(self, offsets: Iterable[int]) -> list[Site]:
        passed = dict.fromkeys(bisect(self._edges, offset) for offset in offsets)
        return [self._methods[count // 2] for count in passed if count % 2]
