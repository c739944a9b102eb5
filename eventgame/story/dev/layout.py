"""Places a graph's nodes in layers, and routes its edges between them. The page turns these places into pixels."""

from collections.abc import Sequence

import attrs
from fast_sugiyama import from_edges

Point = tuple[float, int]  # across, in nodes; and the layer, from 0

_SPACING = 100
# How much room an edge takes where it passes through a layer, as a share of a node's.
_EDGE_ROOM = 0.1


@attrs.frozen
class Layout:
    nodes: list[Point]
    bends: dict[tuple[int, int], list[Point]]  # by edge: where it crosses the layers between its ends


def lay_out(nodes: int, edges: Sequence[tuple[int, int]]) -> Layout:
    """The nodes are numbered from 0. Each edge must lead to a higher number, and none may be given twice."""
    # The library wants one connected graph, so every node that nothing leads to hangs from a root that is not drawn.
    root, led_to = nodes, {end for _, end in edges}
    every = [*edges, *((root, node) for node in range(nodes) if node not in led_to)]
    if not every:
        return Layout([], {})
    ((positions, _, _, pieces),) = from_edges(
        every, vertex_spacing=_SPACING, dummy_vertices=True, dummy_size=_EDGE_ROOM
    )
    found = {int(node): position for node, position in positions}
    places = {node: (x / _SPACING, round((found[root][1] - y) / _SPACING) - 1) for node, (x, y) in found.items()}
    onward = {int(start): int(end) for start, end in pieces or ()}
    bends = {}
    for start, end in ((int(start), int(end)) for start, end in pieces or () if int(start) < root):
        passed = []
        while end > root:  # one of the library's own nodes
            passed.append(places[end])
            end = onward[end]
        bends[start, end] = passed
    return Layout([places[node] for node in range(nodes)], bends)
