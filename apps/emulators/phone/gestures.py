"""Turns an agent's action into what the control under its finger does."""

import math
from collections.abc import Callable

from apps.emulators.actions import Action, Point
from apps.emulators.device import Json, Refused
from apps.emulators.phone import system
from apps.emulators.phone.display import lay_out
from apps.emulators.phone.drawing import HEIGHT, SIZE, WIDTH
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.screen import Control, Screen

BINDINGS: list[tuple[str, str, Json]] = [
    ("back escape", "back", {}),
    ("home", "go_home", {}),
    ("menu app_switch recents", "overview", {}),
    ("enter numpad_enter search", "enter", {}),
    ("del delete backspace", "backspace", {}),
    ("clear", "clear", {}),
    ("volume_up", "volume", {"by": 10}),
    ("volume_down", "volume", {"by": -10}),
    ("tab", "next_field", {}),
    ("space", "write", {"text": " "}),
    ("period", "write", {"text": "."}),
    ("comma", "write", {"text": ","}),
    ("copy", "copy", {}),
    ("cut", "copy", {"cut": True}),
    ("paste", "paste", {}),
    ("move_end", "nothing", {}),  # the cursor is always there
    *((key, "write", {"text": key}) for key in "abcdefghijklmnopqrstuvwxyz0123456789"),
]
KEYS = {name: (action, args) for names, action, args in BINDINGS for name in names.split()}
MARGIN = 16
"""Kept clear below a field that is scrolled into view."""


def perform(state: Json, action: Action, screen: Callable[[], Screen]) -> None:
    """`screen` gives the screen as it was before the action."""
    match action.kind:
        case "click" | "long_press" if action.point:
            _touch(state, screen(), action.point, held=action.kind == "long_press")
        case "swipe":
            _swipe(state, screen(), action)
        case "type":
            if action.point:
                _touch(state, screen(), action.point)
            system.write(state, action.text or "")
        case "system_button" | "key":
            name = action.button or action.text or ""
            if not (key := KEYS.get(name.strip().lower().removeprefix("keycode_"))):
                raise Refused(f"the phone has no key named {name[:80]!r}")
            _run(state, *key, screen)
        case "open":
            name = (action.text or "").strip()
            app = next((app for app in APPS.values() if name.casefold() in (app.id, app.name.casefold())), None)
            if not app:
                raise Refused(f"the phone has no app named {name[:80]!r}")
            system.launch(state, app.id)


def follow_cursor(state: Json) -> None:
    """Scroll the end of the focused field into view."""
    screen, session = lay_out(state), system.front(state)
    field = screen.find("field", name=state["ui"]["focus"]["field"])
    if session and field and field.layer == "body" and (view := screen.viewport):
        if field.box.bottom > view.bottom:
            session.frame["scroll"] = screen.scroll + math.ceil(field.box.bottom + MARGIN - view.bottom)
        elif field.box.top < view.top and field.box.height < view.height:
            session.frame["scroll"] = max(0, screen.scroll - math.ceil(view.top - field.box.top))


def _touch(state: Json, screen: Screen, point: Point, held: bool = False) -> None:
    if control := screen.hit(point):
        _run(state, control.hold if held and control.hold else control.action, _args(control, point), lambda: screen)


def _args(control: Control, point: Point) -> Json:
    """A slider, which is a control with a `percent`, takes it from where the finger is, in steps of ten."""
    if "percent" not in control.args:
        return control.args
    share = (point[0] * WIDTH - control.box.left) / (control.box.right - control.box.left)
    return control.args | {"percent": 10 * min(max(round(share * 10), 0), 10)}


def _run(state: Json, action: str, args: Json, screen: Callable[[], Screen]) -> None:
    if action not in ("enter", "next_field"):
        return system.run(state, action, args)
    if not (cursor := state["ui"]["focus"]):
        return None
    fields = [control.args for control in screen().controls if control.action == "field"]
    position = [field["name"] for field in fields].index(cursor["field"])
    if action == "enter" and fields[position]["lines"]:
        system.write(state, "\n")
    elif position + 1 < len(fields):
        system.field(state, fields[position + 1]["name"])
    elif action == "enter" and (submit := screen().find(fields[position]["submit"])):
        system.run(state, submit.action, submit.args)
    else:
        system.hide_keyboard(state)


def _swipe(state: Json, screen: Screen, action: Action) -> None:
    assert action.point and action.end
    control, session, view = screen.hit(action.point), system.front(state), screen.viewport
    finger = action.finger(SIZE)
    if finger in ("left", "right"):
        if control and "percent" in control.args:
            system.run(state, control.action, _args(control, action.end))
    elif state["ui"]["overview"]:
        if control and control.action == "launch" and finger == "up":
            system.quit_apps(state, **control.args)
    elif session and view and view.top <= action.point[1] * HEIGHT <= view.bottom:
        scroll = min(max(screen.scroll + round((action.point[1] - action.end[1]) * HEIGHT), 0), screen.scroll_limit)
        if scroll != screen.scroll:
            session.frame["scroll"] = scroll
