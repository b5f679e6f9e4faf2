"""A laid-out screen: where its controls are, and which one a finger hits."""

from dataclasses import dataclass, field
from typing import Any

from apps.emulators.actions import Point
from apps.emulators.device import Json
from apps.emulators.elements import Element, element_at
from apps.emulators.phone.drawing import HEIGHT, WIDTH, Box
from apps.emulators.phone.lettering import quoted

WHOLE = Box(0, 0, WIDTH, HEIGHT)


@dataclass(slots=True)
class Control:
    label: str
    action: str
    """An action or route of the app in front, or an action of the system. "fact" only marks a place."""
    args: Json
    layer: str
    """One of body (which scrolls), bars, floating, dialog and system."""
    hold: str = ""
    """What a long press does, where that differs from a tap."""
    called: str = ""
    """How someone who sees only the screen refers to it, where that is not by its label."""
    box: Box = WHOLE
    shown: Box | None = None

    @property
    def kind(self) -> str:
        """As in `Observation.kinds`."""
        return "system" if self.layer == "system" else "text" if self.action == "field" else "hold" if self.hold else ""

    @property
    def name(self) -> str:
        return self.called or quoted(self.label)


@dataclass
class Screen:
    seen: str = ""
    """What the screen shows, as a clause."""
    controls: list[Control] = field(default_factory=list)
    viewport: Box | None = None
    scroll: int = 0
    scroll_limit: int = 0
    targets: dict[Element, Control] = field(default_factory=dict)

    def place(self, boxes: dict[str, Box]) -> None:
        if "viewport" in boxes:
            self.viewport, content = boxes["viewport"], boxes["content"]
            self.scroll = round(self.viewport.top - content.top)
            self.scroll_limit = max(0, round(content.height - self.viewport.height))
        for number, control in enumerate(self.controls):
            control.box = boxes[f"c{number}"]
            control.shown = control.box.within(self.viewport if self.viewport and control.layer == "body" else WHOLE)
        covers = [control.box for control in self.controls if control.layer == "floating"]
        for control in self.controls:
            if control.layer == "body":
                for cover in covers:
                    control.shown = control.shown and _uncovered(control.shown, cover)
            if (box := control.shown) and control.action != "fact":
                edges = (box.left / WIDTH, box.top / HEIGHT, box.right / WIDTH, box.bottom / HEIGHT)
                left, top, right, bottom = (round(edge, 5) for edge in edges)
                self.targets[Element(left, top, right, bottom, control.label)] = control

    def hit(self, point: Point) -> Control | None:
        element = element_at(self.targets, point)
        return self.targets[element] if element else None

    def find(self, action: str, /, **args: Any) -> Control | None:
        """The first such control, whether or not it is scrolled into view."""
        wanted = args.items()
        return next((each for each in self.controls if each.action == action and wanted <= each.args.items()), None)

    def point_on(self, control: Control) -> Point | None:
        """A point of the 1000 grid at which a tap hits the control."""
        if box := control.shown:
            for across, down in ((0.5, 0.5), (0.25, 0.5), (0.1, 0.5), (0.25, 0.15)):
                point = on_grid(box.left + across * (box.right - box.left), box.top + down * box.height)
                if self.hit(point) is control:
                    return point
        return None


def on_grid(x: float, y: float) -> Point:
    return round(x / WIDTH, 3), round(y / HEIGHT, 3)


def _uncovered(box: Box, cover: Box) -> Box | None:
    """The smallest element wins a tap, so one that lies under a larger cover gives up that part of itself."""
    if box.area > cover.area + 1 or not box.within(cover):
        return box
    sides = (
        WHOLE._replace(right=cover.left - 1),
        WHOLE._replace(left=cover.right + 1),
        WHOLE._replace(bottom=cover.top - 1),
        WHOLE._replace(top=cover.bottom + 1),
    )
    return max((part for side in sides if (part := box.within(side))), key=lambda part: part.area, default=None)
