"""What an agent does to a phone. Points are fractions of the screenshot, whoever wrote them."""

import math
from dataclasses import dataclass
from typing import Any

from apps.core.errors import InputError
from apps.core.text import UNSTORABLE

Point = tuple[float, float]

# For each kind: the fields it needs, and those it may also have.
FIELDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "click": (("point",), ()),
    "long_press": (("point",), ("seconds",)),
    "swipe": (("point", "end"), ("end_inferred",)),
    "type": (("text",), ("point",)),
    "system_button": (("button",), ()),
    "open": (("text",), ()),
    "key": (("text",), ()),
    "wait": ((), ("seconds",)),
    "answer": (("text",), ()),
    "terminate": (("status",), ()),
}
BUTTONS = ("Back", "Home", "Menu", "Enter")
STATUSES = ("success", "failure")
MAX_SECONDS = 3600
HEADINGS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
SWIPE_LENGTH = 0.5


class InvalidAction(InputError):
    pass


@dataclass(frozen=True, slots=True)
class Action:
    kind: str
    point: Point | None = None
    end: Point | None = None
    text: str | None = None
    button: str | None = None
    status: str | None = None
    seconds: float | None = None
    end_inferred: bool | None = None
    """The swipe was given by direction alone, so its length is ours."""

    def checked(self) -> "Action":
        if self.kind not in FIELDS:
            raise InvalidAction(f"unknown action {self.kind[:40]!r}")
        needed, optional = FIELDS[self.kind]
        given = self.as_json().keys() - {"kind"}
        if missing := [name for name in needed if name not in given]:
            raise InvalidAction(f"{self.kind} has no {missing[0]}")
        if surplus := sorted(given - {*needed, *optional}):
            raise InvalidAction(f"{self.kind} takes no {surplus[0]}")
        if not all(0 <= value <= 1 for value in (*(self.point or ()), *(self.end or ()))):
            raise InvalidAction("a point lies outside the screen")
        if self.button not in (None, *BUTTONS) or self.status not in (None, *STATUSES):
            raise InvalidAction(f"unknown button or status {str(self.button or self.status)[:40]!r}")
        if self.seconds is not None and not 0 <= self.seconds <= MAX_SECONDS:
            raise InvalidAction(f"the time is not between 0 and {MAX_SECONDS} seconds")
        if self.text and UNSTORABLE.search(self.text):
            raise InvalidAction("the text holds a NUL or half a character")
        return self

    def as_json(self) -> dict[str, Any]:
        pairs = ((name, getattr(self, name)) for name in self.__slots__)
        return {name: list(value) if type(value) is tuple else value for name, value in pairs if value is not None}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Action":
        points: dict[str, Any] = {name: tuple(fields[name]) for name in ("point", "end") if name in fields}
        return cls(**fields | points)

    def finger(self, size: tuple[int, int]) -> str:
        """Which way a swipe's finger moves, on its longer axis in pixels; vertical on a tie."""
        assert self.point and self.end
        across, down = ((self.end[axis] - self.point[axis]) * size[axis] for axis in (0, 1))
        if abs(across) > abs(down):
            return "right" if across > 0 else "left"
        return "down" if down > 0 else "up"


def swipe_towards(finger: str, start: Point | None) -> Action:
    """A swipe across half the screen, or as far as the edge."""
    across, down = (SWIPE_LENGTH * sign for sign in HEADINGS[finger])
    x, y = start or (0.5 - across / 2, 0.5 - down / 2)
    end = (round(min(max(x + across, 0), 1), 6), round(min(max(y + down, 0), 1), 6))
    if end == (x, y):
        raise InvalidAction(f"a swipe {finger} starts on that very edge")
    return Action("swipe", (x, y), end, end_inferred=True)


def to_pixels(point: Point, size: tuple[int, int]) -> tuple[int, int]:
    x, y = (min(math.floor(point[axis] * size[axis] + 1e-6), size[axis] - 1) for axis in (0, 1))
    return x, y


def describe(action: Action, size: tuple[int, int], target: str = "") -> str:
    """One sentence in the past tense. It uses no model's coordinates, so it reads the same in every dialect."""
    place = f'"{target}"' if target else _place(action.point) if action.point else ""
    match action.kind:
        case "click":
            return f"Tapped {place}."
        case "long_press":
            return f"Long-pressed {place}."
        case "swipe":
            return f"Swiped {action.finger(size)}."
        case "type":
            return f'Typed "{action.text}".'
        case "system_button" | "key":
            return f"Pressed {action.button or action.text}."
        case "open":
            return f"Opened {action.text}."
        case "answer":
            return f'Answered "{action.text}".'
        case "terminate":
            return "Finished the task." if action.status == "success" else "Gave up on the task."
    return "Waited."


def _place(point: Point) -> str:
    return f"the screen {point[0]:.0%} across and {point[1]:.0%} down"
