"""Placing an app's screens on a page: each row is one more step away from where walks begin."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

WIDTH, HEIGHT = 81, 180
GAP, ROW_GAP = 14, 64
PER_ROW = 13


@dataclass(frozen=True)
class Layout:
    corners: dict[int, tuple[int, int]]
    parents: dict[int, int]
    """The screen from which each is reached soonest."""
    width: int
    height: int

    def path(self, start: int, end: int) -> str:
        """A curve between the facing edges of two screens, or from top to top within a row."""
        (x1, y1), (x2, y2) = self.corners[start], self.corners[end]
        x1, x2, bend = x1 + WIDTH // 2, x2 + WIDTH // 2, ROW_GAP * 2 // 3
        if y1 == y2:
            return f"M{x1} {y1}C{x1} {y1 - bend} {x2} {y2 - bend} {x2} {y2}"
        if y1 < y2:
            return f"M{x1} {y1 + HEIGHT}C{x1} {y1 + HEIGHT + bend} {x2} {y2 - bend} {x2} {y2}"
        return f"M{x1 + 12} {y1}C{x1 + 12} {y1 - bend} {x2 + 12} {y2 + HEIGHT + bend} {x2 + 12} {y2 + HEIGHT}"


def _layers(
    screens: Sequence[int], roots: Sequence[int], onward: dict[int, list[int]]
) -> tuple[list[list[int]], dict[int, int]]:
    layers: list[list[int]] = []
    parents, placed = dict[int, int](), set[int]()
    for root in (*roots, *screens):
        layer, depth = [] if root in placed else [root], 0
        placed.add(root)
        while layer:
            layers += [[]] * (depth == len(layers))
            layers[depth] = layers[depth] + layer
            reached = {end: start for start in reversed(layer) for end in onward[start] if end not in placed}
            parents |= reached
            placed |= reached.keys()
            layer, depth = sorted(reached), depth + 1
    return layers, parents


def lay_out(screens: Sequence[int], roots: Sequence[int], edges: Iterable[tuple[int, int]]) -> Layout:
    """`roots` come in order of importance. A screen that no edge leads to is a root too."""
    onward, sources = defaultdict(list), defaultdict(list)
    for start, end in edges:
        onward[start].append(end)
        sources[end].append(start)
    layers, parents = _layers(screens, roots, onward)
    step, corners = WIDTH + GAP, dict[int, tuple[int, int]]()
    width, top = step * min(max(map(len, layers), default=1), PER_ROW), ROW_GAP // 2
    for layer in layers:
        layer.sort(key=lambda screen: fmean([corners[each][0] for each in sources[screen] if each in corners] or [0]))
        for first in range(0, len(layer), PER_ROW):
            row = layer[first : first + PER_ROW]
            left = (width - step * len(row) + GAP) // 2
            corners |= {screen: (left + step * place, top) for place, screen in enumerate(row)}
            top += HEIGHT + ROW_GAP
    return Layout(corners, parents, width, top - ROW_GAP // 2)
