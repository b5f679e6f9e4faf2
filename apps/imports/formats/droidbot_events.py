"""DroidBot's views and events, as elements and actions."""

import re
from typing import Any

from apps.core.pixels import Size
from apps.emulators.actions import BUTTONS, HEADINGS, Action, Point
from apps.emulators.elements import Element
from apps.imports.formats.values import MAX_LABEL, is_number, label_of, text_of, value_of
from apps.imports.formats.walk import element_within, on_screen

INTERACTIVE = ("clickable", "long_clickable", "checkable", "editable")
SCROLL_REACH = 0.4
"""Of the view's extent, to either side of its centre."""
DEEDS = {
    "KillAppEvent": "Closed the app.",
    "RotateDeviceToLandscapeEvent": "Turned the phone to landscape.",
    "RotateDeviceToPortraitEvent": "Turned the phone to portrait.",
}


def elements_of(views: list[Any], size: Size | None) -> list[Element]:
    """Visible views that say something or take input. One of the latter with no words takes those inside it."""
    elements, inner = [], dict[int | None, str]()
    for view in reversed(views):  # so children come before their parents
        if value_of(view, "visible", bool) is False:
            continue
        label = label_of(view)
        words = label or inner.get(value_of(view, "temp_id", int), "")
        if words and (parent := value_of(view, "parent", int)) is not None:
            inner[parent] = words
        if label or any(value_of(view, flag, bool) for flag in INTERACTIVE):
            name = text_of(view, "resource_id").rpartition("/")[2].replace("_", " ")[:MAX_LABEL]
            elements.append(element_within(_edges(view), size, words or name))
    return list(dict.fromkeys(filter(None, reversed(elements))))


def target_of(event: Any, elements: list[Element], size: Size | None) -> Element | None:
    view = value_of(event, "view", dict)
    target = element_within(_edges(view), size, label_of(view))
    if target and not target.label:
        return next((each for each in elements if each[:4] == target[:4]), target)
    return target


def launched(event: Any) -> str:
    """The package that the event starts, if it starts one."""
    found = re.fullmatch(r"am start ([\w.]+)/\S+", text_of(event, "intent").strip())
    return found[1] if found else ""


def action_of(event: Any, size: Size) -> Action | None:
    match text_of(event, "event_type"):
        case "touch":
            return Action("click", _point(event, size))
        case "long_touch":
            duration = event.get("duration")
            return Action("long_press", _point(event, size), seconds=duration / 1000 if is_number(duration) else None)
        case "set_text":
            return Action("type", _point(event, size), text=value_of(event, "text", str))
        case "swipe":
            return Action("swipe", _point(event, size, "start_"), _point(event, size, "end_"))
        case "scroll":
            return _scroll(event, size)
        case "key" if name := text_of(event, "name"):
            return Action("system_button", button=name.title()) if name.title() in BUTTONS else Action("key", text=name)
        case "intent" if package := launched(event):
            return Action("open", text=package)
    return None


def deed_of(record: Any) -> str:
    """A description of an event that is no action. Some of Kea's have a name but no type."""
    name = text_of(record, "event_str").partition("(")[0] or text_of(record.get("event"), "event_type")
    return DEEDS.get(name, f'Did "{name[:MAX_LABEL] or "something unrecorded"}".')


def _edges(view: Any) -> list[Any]:
    match value_of(view, "bounds", list):
        case [[left, top], [right, bottom]] if all(map(is_number, (left, top, right, bottom))):
            return [left, top, right, bottom]
    return []


def _pixel(event: Any, prefix: str = "") -> Point | None:
    x, y = event.get(f"{prefix}x"), event.get(f"{prefix}y")
    if is_number(x) and is_number(y):
        return x, y
    edges = _edges(event.get(f"{prefix}view"))
    return ((edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2) if edges else None


def _point(event: Any, size: Size, prefix: str = "") -> Point | None:
    pixel = _pixel(event, prefix)
    return pixel and (round(pixel[0] / size[0], 6), round(pixel[1] / size[1], 6))


def _scroll(event: Any, size: Size) -> Action | None:
    """The finger moves against the direction that the event names."""
    if not (heading := HEADINGS.get(text_of(event, "direction").lower())):
        return None
    left, top, right, bottom = _edges(event.get("view")) or (0, 0, *size)
    x, y = _pixel(event) or (size[0] / 2, size[1] / 2)
    across, down = heading[0] * SCROLL_REACH * (right - left), heading[1] * SCROLL_REACH * (bottom - top)
    start, end = on_screen(x + across, y + down, size), on_screen(x - across, y - down, size)
    return Action("swipe", start, end) if start != end else None
