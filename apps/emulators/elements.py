"""The things on a screen, as far as a tap is concerned."""

from collections.abc import Iterable
from typing import NamedTuple

from apps.emulators.actions import Action, Point


class Element(NamedTuple):
    """Edges are fractions of the screenshot."""

    left: float
    top: float
    right: float
    bottom: float
    label: str

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def centre(self, decimals: int) -> Point:
        return round((self.left + self.right) / 2, decimals), round((self.top + self.bottom) / 2, decimals)


def element_at(elements: Iterable[Element], point: Point) -> Element | None:
    """The smallest element that holds the point. Edges count, and the first wins a tie."""
    x, y = point
    holding = (each for each in elements if each.left <= x <= each.right and each.top <= y <= each.bottom)
    return min(holding, key=lambda each: round(each.area, 12), default=None)


def target_of(action: Action | None, elements: Iterable[Element]) -> Element | None:
    if action and action.point and action.kind in ("click", "long_press"):
        return element_at(elements, action.point)
    return None
