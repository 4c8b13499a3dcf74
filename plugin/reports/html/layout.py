"""Positions from Graphviz. It is given only numbers and sizes, so no font or label affects them."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import pygraphviz

from .model import Arrow, Layout

NODE_SIZE = (200, 50)

Ends = tuple[int, int]
Links = Mapping[Ends, list[int]]  # the transitions that each arrow stands for

_POINTS_AN_INCH = 72
_TANGLED = 12  # arrows beyond those of a tree, from which they hide its shape
_MANY = 12  # nodes, from which arrows fan out and need more room
_COLUMN = 5  # dead ends of one screen that go into a column before another is begun


def lay_out(nodes: Collection[int], links: Links, roots: Sequence[int]) -> Layout:
    """From left to right, with `roots` first where they are among the nodes.

    Of a tangled graph only the shortest way to each node is laid out. The rest have no path.
    """
    if not nodes:
        return Layout([], [])
    depth, tree = _search(nodes, links, roots)
    graph = _graph(depth, tree if len(links) - len(tree) > _TANGLED else list(links))
    drawn = json.loads(graph.draw(format="json0", prog="dot"))
    left, _, _, top = (round(float(it)) for it in drawn["bb"].split(","))

    def point(text: str) -> tuple[int, int]:
        x, y = map(float, text.split(",")[-2:])
        return round(x - left), round(top - y)

    paths = {}
    for edge in drawn.get("edges", ()):
        tip, *curve = ("{} {}".format(*point(it)) for it in edge["pos"].split())
        start, *controls = curve[::-1] if edge["dir"] == "back" else curve
        paths[tuple(map(int, edge["id"].split()))] = f"M{start}C{' '.join(controls)}L{tip}"
    arrows = [Arrow(*ends, numbers, paths.get(ends)) for ends, numbers in links.items() if numbers]
    centres = [(int(it["name"]), *point(it["pos"])) for it in drawn["objects"]]
    return Layout(centres, arrows)


def _graph(depth: Mapping[int, int], links: Sequence[Ends]) -> pygraphviz.AGraph:
    graph = pygraphviz.AGraph(directed=True, strict=False)
    gap = 1.2 if len(depth) > _MANY else 0.65
    graph.graph_attr.update(rankdir="LR", ranksep=gap, nodesep=0.2, pack=16)
    width, height = (side / _POINTS_AN_INCH for side in NODE_SIZE)
    graph.node_attr.update(shape="box", label="", fixedsize=True, width=width, height=height)
    graph.add_nodes_from(depth)
    degree = Counter(end for ends in links for end in ends)
    dead_ends = Counter(source for source, target in links if degree[target] == 1)
    for position, (source, target) in enumerate(links):
        name = f"{source} {target}"
        columns = min(dead_ends[source] // _COLUMN + 1, 3) if degree[target] == 1 else 1
        # Left to itself, Graphviz breaks cycles wherever it meets them, and the start drifts.
        is_back = depth[target] < depth[source]
        ends, way = ((target, source), "back") if is_back else ((source, target), "forward")
        graph.add_edge(*ends, name, id=name, dir=way, minlen=1 + position % columns, arrowsize=0.8)
    return graph


def _search(
    nodes: Collection[int], links: Links, roots: Sequence[int]
) -> tuple[dict[int, int], list[Ends]]:
    """How many arrows each node is from a root, nearest first, and the last arrow on each way."""
    onward: dict[int, list[int]] = {node: [] for node in nodes}
    for source, target in links:
        onward[source].append(target)
    entered = {target for _, target in links}
    depth: dict[int, int] = {}
    tree: list[Ends] = []
    for root in (*roots, *sorted(nodes, key=lambda node: (node in entered, node))):
        if root not in onward or root in depth:
            continue
        # What nothing leads to still goes beside a screen that it opens.
        tree += [(root, it) for it in onward[root] if it in depth][:1]
        depth[root] = 0
        pending = [root]
        for node in pending:
            fresh = [it for it in onward[node] if it not in depth]
            depth |= dict.fromkeys(fresh, depth[node] + 1)
            tree += [(node, it) for it in fresh]
            pending += fresh
    return depth, tree
