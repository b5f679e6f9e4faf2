"""The only module that knows the rendering engine."""

from typing import NamedTuple

import blitz_py

from apps.core.pixels import Pixels

WIDTH, HEIGHT, SCALE = 360, 800, 3
SIZE = (WIDTH * SCALE, HEIGHT * SCALE)


class Box(NamedTuple):
    """Edges in CSS pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return (self.right - self.left) * self.height

    def within(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if right - left >= 1 and bottom - top >= 1 else None


def draw(html: str, *, pixels: bool) -> tuple[dict[str, Box], Pixels | None]:
    """The unclipped box of each element that has an id and, if asked for, the picture."""
    document = blitz_py.Template(html, width=WIDTH, height=HEIGHT, scale=SCALE, allow_file_urls=False)
    boxes = {name: Box(x, y, x + width, y + height) for name, (x, y, width, height) in document.boxes().items()}
    if not pixels:
        return boxes, None
    return boxes, Pixels(memoryview(document.render_rgba()[2]), SIZE, "jpg", "RGBX")
