"""The coordinate spaces that models write in."""

import math
from dataclasses import dataclass
from functools import lru_cache

from apps.core.pixels import Size
from apps.emulators.actions import InvalidAction, Point

MIN_PIXELS = 3136
MAX_PIXELS = 12_845_056


@lru_cache(maxsize=256)
def smart_resize(size: Size, factor: int = 28, max_pixels: int = MAX_PIXELS) -> Size:
    """The size at which a Qwen vision model sees an image."""
    sides = [max(factor, round(side / factor) * factor) for side in size]
    if math.prod(sides) > max_pixels:
        shrink = math.sqrt(math.prod(size) / max_pixels)
        sides = [max(factor, math.floor(side / shrink / factor) * factor) for side in size]
    elif math.prod(sides) < MIN_PIXELS:
        grow = math.sqrt(MIN_PIXELS / math.prod(size))
        sides = [math.ceil(side * grow / factor) * factor for side in size]
    return sides[0], sides[1]


@dataclass(frozen=True)
class Frame:
    width: int
    height: int
    is_grid: bool = False

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.height

    def read(self, x: float, y: float) -> Point:
        if not self.holds(x, y):
            space = "the 1000 grid" if self.is_grid else f"the {self.width}x{self.height} screen"
            raise InvalidAction(f"({x:g}, {y:g}) lies outside {space}")
        return x / self.width, y / self.height

    def write(self, point: Point) -> list[int]:
        inset = 0 if self.is_grid else 1
        x, y = round(point[0] * self.width), round(point[1] * self.height)
        return [min(x, self.width - inset), min(y, self.height - inset)]


GRID = Frame(1000, 1000, is_grid=True)
