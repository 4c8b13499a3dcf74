"""The drawings that the page switches between: three levels of detail, and close-ups."""

from collections.abc import Callable, Iterable, Sequence

from atg.model import Screen, ScreenKind
from intention.coverage.atlas import Atlas

from .layout import lay_out
from .model import Layout, Level

_LEVELS: dict[str, Callable[[Screen], bool]] = {
    "Activities": lambda screen: screen.kind is ScreenKind.ACTIVITY,
    "Fragments": lambda screen: not screen.is_overlay,
    "Dialogs and menus": lambda screen: True,
}


class Maps:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self.number = {screen: number for number, screen in enumerate(atlas.screens)}
        self.link_number = {pair: number for number, pair in enumerate(atlas.launches)}
        self._links = {
            (self.number[source], self.number[target]): [number]
            for (source, target), number in self.link_number.items()
        }
        self._launchers = [self.number[it] for it in atlas.app.screens.launchers()]
        self._close_ups: dict[tuple[int, ...], int] = {}
        self.layouts: list[Layout] = []

    def levels(self) -> list[Level]:
        """A level that would add no screen is left out."""
        levels: list[Level] = []
        for name, is_drawn in _LEVELS.items():
            hidden = [it for it in self._atlas.screens if not is_drawn(it)]
            if not levels or len(hidden) < len(levels[-1].folded):
                folded = {self.number[it]: self._holders(it, is_drawn) for it in hidden}
                levels.append(Level(name, self._add(self._fold(folded)), folded))
        return levels

    def around(self, screen: Screen) -> int:
        centre = self.number[screen]
        links = {ends: it for ends, it in self._links.items() if centre in ends}
        sources = [source for source, target in links if (target, source) not in links]
        nodes = sorted({centre, *(end for ends in links for end in ends)})
        return self._add(lay_out(nodes, links, [it for it in sources if it != centre] or [centre]))

    def along(self, screens: Iterable[Screen]) -> int:
        path = [self.number[it] for it in screens]
        nodes = tuple(dict.fromkeys(path))
        if nodes not in self._close_ups:
            links = {ends: it for ends, it in self._links.items() if set(ends) <= set(nodes)}
            for node in nodes[1:]:  # in the order of the visits, even where no transition is known
                links.setdefault((path[path.index(node) - 1], node), [])
            self._close_ups[nodes] = self._add(lay_out(nodes, links, nodes))
        return self._close_ups[nodes]

    def _add(self, layout: Layout) -> int:
        self.layouts.append(layout)
        return len(self.layouts) - 1

    def _holders(self, screen: Screen, is_drawn: Callable[[Screen], bool]) -> list[int]:
        """The drawn screens that a hidden one appears on."""
        app = self._atlas.app
        openers = [way.source for way in self._atlas.ways.into(screen)] if screen.is_overlay else []
        if not openers or not all(map(is_drawn, openers)):
            openers = [*openers, *app.graph.hosts(app.screens.owner(screen))]
        holders = (it for it in openers if is_drawn(it) and it in self.number)
        return sorted({self.number[it] for it in holders})

    def _fold(self, folded: dict[int, list[int]]) -> Layout:
        def drawn_as(node: int) -> Sequence[int]:
            return folded.get(node, [node])

        links: dict[tuple[int, int], list[int]] = {}
        for (source, target), numbers in self._links.items():
            for holder in drawn_as(source) if target not in folded else ():
                if holder != target:
                    links.setdefault((holder, target), []).extend(numbers)
        nodes = [it for it in self.number.values() if it not in folded]
        return lay_out(nodes, links, self._launchers)
