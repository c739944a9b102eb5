"""Places a graph's nodes in layers, and routes its edges between them. The page turns these places into pixels.

The libraries that do this are compiled, and have no wheels for some machines on which eventgame installs.
"""

import itertools
import statistics
from collections.abc import Mapping, Sequence

import attrs

Point = tuple[float, int]  # across, in nodes; and the layer, from 0

# How much room an edge takes where it passes through a layer, as a share of a node's.
_EDGE_ROOM = 0.1
_SWEEPS = 8


@attrs.frozen
class Layout:
    nodes: list[Point]
    bends: dict[tuple[int, int], list[Point]]  # by edge: where it crosses the layers between its ends


def lay_out(nodes: int, edges: Sequence[tuple[int, int]]) -> Layout:
    """The nodes are numbered from 0. Each edge must lead to a higher number, and none may be given twice."""
    layer_of = _layers(nodes, edges)
    # An edge gets a narrow node of its own in each layer that it crosses.
    bends: dict[tuple[int, int], range] = {}
    for start, end in edges:
        crossed = range(layer_of[start] + 1, layer_of[end])
        bends[start, end] = range(len(layer_of), len(layer_of) + len(crossed))
        layer_of += crossed
    links = [pair for (start, end), between in bends.items() for pair in itertools.pairwise([start, *between, end])]
    across = _across(layer_of, links, [1.0] * nodes + [_EDGE_ROOM] * (len(layer_of) - nodes))
    points = list(zip(across, layer_of, strict=True))
    return Layout(points[:nodes], {edge: [points[each] for each in between] for edge, between in bends.items()})


def _layers(nodes: int, edges: Sequence[tuple[int, int]]) -> list[int]:
    """Each node comes as early as it can, but one that nothing leads to waits until just before it is needed."""
    layer_of = [0] * nodes
    for start, end in sorted(edges):
        layer_of[end] = max(layer_of[end], layer_of[start] + 1)
    for first in {start for start, _ in edges} - {end for _, end in edges}:
        layer_of[first] = min(layer_of[end] for start, end in edges if start == first) - 1
    return layer_of


def _across(layer_of: Sequence[int], links: Sequence[tuple[int, int]], widths: Sequence[float]) -> list[float]:
    """Sweep down and up the layers, drawing each node towards its neighbours in the layer just passed."""
    layers = [[node for node, at in enumerate(layer_of) if at == n] for n in range(max(layer_of, default=0) + 1)]
    above: list[list[int]] = [[] for _ in layer_of]
    below: list[list[int]] = [[] for _ in layer_of]
    for start, end in links:
        below[start].append(end)
        above[end].append(start)
    across = [0.0] * len(layer_of)
    for order, neighbours in [(layers, above), (layers[::-1], below)] * _SWEEPS:
        for layer in order:
            wanted = {n: statistics.fmean(across[each] for each in neighbours[n] or [n]) for n in layer}
            layer.sort(key=wanted.__getitem__)
            for node, place in zip(layer, _spread(layer, wanted, widths), strict=True):
                across[node] = place
    return across


def _spread(row: Sequence[int], wanted: Mapping[int, float], widths: Sequence[float]) -> list[float]:
    """The nearest places to those wanted at which the nodes of a row keep their order and do not overlap."""
    packed = [*itertools.accumulate(((widths[a] + widths[b]) / 2 for a, b in itertools.pairwise(row)), initial=0.0)]
    # Nodes that touch move as one group, by the mean of the shifts that they want.
    groups: list[list[float]] = []
    for node, place in zip(row, packed, strict=False):
        groups.append([wanted[node] - place])
        while len(groups) > 1 and statistics.fmean(groups[-2]) > statistics.fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    shifts = [shift for group in groups for shift in [statistics.fmean(group)] * len(group)]
    return [place + shift for place, shift in zip(packed, shifts, strict=False)]
