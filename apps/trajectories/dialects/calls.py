"""Between an Action and the arguments of a `mobile_use` call."""

import re
from typing import Any

from apps.emulators.actions import FIELDS, HEADINGS, OPPOSITE, Action, InvalidAction, Point, swipe_towards
from apps.trajectories.dialects.frames import Frame

FUNCTION = "mobile_use"
ALIASES = {"left_click": "click", "open_app": "open", "scroll": "swipe"}
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def _number(value: Any) -> float | None:
    return float(value) if isinstance(value, str) and NUMBER.fullmatch(value.strip()) else None


def pair(value: Any) -> tuple[float, float] | None:
    """A coordinate as it was written, in whatever space that is."""
    if not isinstance(value, list) or len(value) != 2:
        return None
    x, y = map(_number, value)
    return None if x is None or y is None else (x, y)


def _point(arguments: dict[str, Any], name: str, frame: Frame) -> Point | None:
    if arguments.get(name) is None:
        return None
    numbers = pair(arguments[name])
    if numbers is None:
        raise InvalidAction(f"{name} is not a pair of numbers")
    return frame.read(*numbers)


def _text(arguments: dict[str, Any], name: str) -> str | None:
    value = arguments.get(name)
    if not isinstance(value, str | None):
        raise InvalidAction(f"{name} is not text")
    return value


def _word(arguments: dict[str, Any], name: str) -> str:
    return (_text(arguments, name) or "").strip().lower()


def read_action(arguments: dict[str, Any], frame: Frame) -> Action:
    """Numbers arrive as the strings that were written. Arguments that the action has no use for are ignored."""
    name = _word(arguments, "action")
    kind = ALIASES.get(name, name)
    if kind not in FIELDS:
        raise InvalidAction(f"unknown action {arguments['action'][:40]!r}" if name else "the call names no action")
    needed, optional = FIELDS[kind]
    fields: dict[str, Any] = {}
    if "point" in needed + optional:
        fields["point"] = _point(arguments, "coordinate", frame)
    if kind == "swipe":
        fields["end"] = _point(arguments, "coordinate2", frame)
        if fields["end"] is None and (direction := _word(arguments, "direction")) in HEADINGS:
            # A swipe names the finger's way; a scroll names the content that it brings into view.
            return swipe_towards(OPPOSITE[direction] if name == "scroll" else direction, fields["point"])
    if "point" in needed and fields["point"] is None:
        raise InvalidAction(f"{name} has no coordinate")
    if "text" in needed:
        fields["text"] = _text(arguments, "text")
    if "button" in needed:
        fields["button"] = _word(arguments, "button").capitalize() or None
    if "status" in needed:
        fields["status"] = _word(arguments, "status") or None
    if "seconds" in optional:
        fields["seconds"] = _number(arguments.get("time"))
    return Action(kind, **fields).checked()


def write_arguments(action: Action, frame: Frame) -> dict[str, Any]:
    seconds = action.seconds
    arguments = {
        "action": action.kind,
        "coordinate": action.point and frame.write(action.point),
        "coordinate2": action.end and frame.write(action.end),
        "text": action.text,
        "button": action.button,
        "status": action.status,
        "time": int(seconds) if seconds is not None and seconds == int(seconds) else seconds,
    }
    return {name: value for name, value in arguments.items() if value is not None}
