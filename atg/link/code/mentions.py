"""Where each word stands in a part of a file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from atg.link.code.sites import Site
from atg.source.facts import Call, ClassLiteral, Literal, Method, Name, Node

_WORD = re.compile(r"\w+")
_WORDY = frozenset({Call, Literal, ClassLiteral})


class Mentions:
    """The nodes at and below a site, by word. Few are ever asked for, so only those get sites."""

    def __init__(self, root: Site, *, with_bodies: bool = True) -> None:
        """Bodies that are left out are those of declared methods, which are lowered on demand."""
        self._root = root
        self._nodes: dict[str, list[Node]] = defaultdict(list)
        self._parents: dict[Node, Node] = {}
        self.left_out: list[Site] = []
        nodes, parents = self._nodes, self._parents
        pending = [root.node]
        while pending:
            node = pending.pop()
            kind = type(node)
            if name := getattr(node, "name", None):
                nodes[name].append(node)
                if kind is Name:  # a third of all nodes
                    continue
            if kind in _WORDY and (words := _inner_words(node)):
                for word in dict.fromkeys(words):
                    if word != name:
                        nodes[word].append(node)
            if not with_bodies and type(node) is Method and node.span:
                self.left_out.append(self._site(node))
                parts: Sequence[Node | None] = (*node.annotations, *node.params)
            else:
                parts = node.parts()
            for part in parts[::-1]:
                if part is not None:
                    parents[part] = node
                    pending.append(part)

    def of(self, word: str) -> list[Site]:
        """Whatever has this name, or is a string, class literal or type argument that holds it."""
        return list(map(self._site, self._nodes.get(word, ())))

    def _site(self, node: Node) -> Site:
        sites, below = self._root.unit.sites, []
        while node not in sites:
            below.append(node)
            node = self._parents[node]
        return reduce(Site.child, reversed(below), sites[node])


def _inner_words(node: Node) -> Sequence[str]:
    if isinstance(node, Call):
        if node.type_args or (node.constructs and node.constructs != node.name):
            return _WORD.findall(" ".join((node.constructs or "", *node.type_args)))
    elif isinstance(node, ClassLiteral):
        return _WORD.findall(node.type)
    elif isinstance(node, Literal) and isinstance(node.value, str):
        return (node.value, *_WORD.findall(node.value))
    return ()
