"""Positions from Graphviz. It is given only numbers and sizes, so no font or label affects them."""

import json
from collections.abc import Collection, Mapping, Sequence

import pygraphviz

from .model import Arrow, Layout

NODE_SIZE = (188, 50)

Links = Mapping[tuple[int, int], list[int]]  # the transitions that each arrow stands for

_POINTS_AN_INCH = 72
_CROWDED = 400  # arrows, from which the search for the best order is cut short


def lay_out(nodes: Collection[int], links: Links, roots: Sequence[int]) -> Layout:
    """From left to right, with `roots` first where they are among the nodes."""
    if not nodes:
        return Layout(0, 0, [], [])
    graph = pygraphviz.AGraph(directed=True, strict=False)
    graph.graph_attr.update(rankdir="LR", ranksep=0.7, nodesep=0.22, pack=28)
    if len(links) > _CROWDED:
        graph.graph_attr.update(nslimit=1, nslimit1=1, mclimit=0.2, splines="polyline")
    width, height = (side / _POINTS_AN_INCH for side in NODE_SIZE)
    graph.node_attr.update(shape="box", label="", fixedsize=True, width=width, height=height)
    graph.edge_attr.update(arrowsize=0.8)
    depth = _depths(nodes, links, roots)
    graph.add_nodes_from(depth)
    for source, target in links:
        # Left to itself, Graphviz breaks cycles wherever it meets them, and the start drifts.
        if depth[target] < depth[source]:
            graph.add_edge(
                target, source, f"{source} {target}", dir="back", id=f"{source} {target}"
            )
        else:
            graph.add_edge(source, target, f"{source} {target}", id=f"{source} {target}")
    drawn = json.loads(graph.draw(format="json0", prog="dot"))
    left, bottom, right, top = (round(float(it)) for it in drawn["bb"].split(","))

    def point(text: str) -> tuple[int, int]:
        x, y = map(float, text.split(",")[-2:])
        return round(x - left), round(top - y)

    arrows = []
    for edge in drawn.get("edges", ()):
        source, target = map(int, edge["id"].split())
        tip, *curve = map(point, edge["pos"].split())
        path = _path(curve[::-1] if edge.get("dir") == "back" else curve)
        arrows.append(Arrow(source, target, links[source, target], f"{path}L{tip[0]} {tip[1]}"))
    centres = [(int(it["name"]), *point(it["pos"])) for it in drawn["objects"]]
    return Layout(right - left, top - bottom, centres, arrows)


def _path(curve: Sequence[tuple[int, int]]) -> str:
    start, *controls = (f"{x} {y}" for x, y in curve)
    return f"M{start}C{' '.join(controls)}"


def _depths(nodes: Collection[int], links: Links, roots: Sequence[int]) -> dict[int, int]:
    """How many arrows each node is from a root, in the order of that distance."""
    onward: dict[int, list[int]] = {node: [] for node in nodes}
    for source, target in links:
        onward[source].append(target)
    entered = {target for _, target in links}
    depth: dict[int, int] = {}
    for root in (*roots, *sorted(nodes, key=lambda node: (node in entered, node))):
        if root in onward and root not in depth:
            depth[root] = 0
            pending = [root]
            for node in pending:
                fresh = [it for it in onward[node] if it not in depth]
                depth |= dict.fromkeys(fresh, depth[node] + 1)
                pending += fresh
    return depth
