"""OpenMobile's `explore_results/`: a file for each walk, and one flat list that repeats them without elements."""

import posixpath
import re
from collections import defaultdict
from typing import Any

from apps.core.errors import InputError
from apps.core.pixels import Size
from apps.core.text import counted, tidy
from apps.emulators.actions import OPPOSITE, Action, swipe_towards
from apps.emulators.elements import Element
from apps.imports.formats.episode import MAX_FILE, first_size
from apps.imports.formats.sources import Source
from apps.imports.formats.values import MAX_LABEL, label_of, text_of, value_of
from apps.imports.formats.walk import MAX_TRANSITIONS, Walk, element_within, package_shown, transition
from apps.screens.drafts import WalkDraft

WALKS, SCREENSHOTS, FLAT = "trajectories", "screenshots", "state_transfer_explore.json"
WALK_PATH = re.compile(r"(^|/)trajectories/[^/]+_[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.json$")
BUTTONS = {"navigate_back": "Back", "press_back": "Back", "navigate_home": "Home", "keyboard_enter": "Enter"}
DIALOGS = re.compile(r"android|com\.google\.android\.gms|.*\.(permissioncontroller|packageinstaller)")
UNNAMED = "Unknown app"


def is_walk_file(source: Source, path: str) -> bool:
    """An empty or damaged one is known by its name and folder."""
    try:
        with source.open(path, MAX_FILE) as file:
            head = file.read(1 << 16)
    except InputError:
        head = b""
    if re.search(rb'"screen_before"\s*:', head) and re.search(rb'"(task_uuid|ui_elements_before)"\s*:', head):
        return True
    return bool(WALK_PATH.search(path)) and b'"trajectory"' not in head


def read_steps(source: Source, path: str) -> list[Any]:
    steps = source.read_json(path, MAX_FILE)
    if not isinstance(steps, list):
        raise InputError("it is not a list of steps")
    return steps


def flat_walks(source: Source, path: str) -> list[list[Any]]:
    walks = defaultdict(list)
    for step in read_steps(source, path):
        walks[text_of(step, "task_id")].append(step)
    return list(walks.values())


def opening(steps: list[Any]) -> tuple[str, str] | None:
    """The package that a walk opens on, and its name for it. Dialogs and failed launches do not count."""
    app = _first(steps, "app")
    for step in steps:
        package = package_shown(value_of(step, "ui_elements_before", list) or [], "package_name")
        if package and not DIALOGS.fullmatch(package):
            return (package, app) if app and ("launcher" in package) == (app == "Home") else None
    return None


def read_walk(source: Source, path: str, steps: list[Any], label: str = "") -> Walk:
    if len(steps) > MAX_TRANSITIONS:
        raise InputError(f"it has more than {MAX_TRANSITIONS:,} steps")
    folder = posixpath.dirname(path)
    folder = posixpath.join(folder if posixpath.basename(path) == FLAT else posixpath.dirname(folder), SCREENSHOTS)
    walk = Walk(WalkDraft(_first(steps, "app") or UNNAMED, source.shown(path) + label, base_task=_first(steps, "task")))
    is_any_readable = False
    for step in steps:
        # Only the file's name counts: the rest is where the writer happened to run.
        names = [text_of(step, f"screen_{when}").replace("\\", "/").rpartition("/")[2] for when in ("before", "after")]
        if all(names):
            before, size = _capture(walk, source, posixpath.join(folder, names[0]), step, "before")
            after, _ = _capture(walk, source, posixpath.join(folder, names[1]), step, "after")
            is_any_readable |= bool(size)
            given, target = _given_action(step), _element(_target(step), size)
            otherwise = f'Did "{text_of(given, "action_type")[:MAX_LABEL] or "something unrecorded"}".'
            walk.draft.transitions.append(transition((before, after), _action(given, target), size, target, otherwise))
    if not walk.images:
        raise InputError("none of its steps has a screen_before and a screen_after")
    if not is_any_readable:
        raise InputError(f"its screenshots are missing or unreadable; import the folder that holds {SCREENSHOTS}/ too")
    if lacking := len(steps) - len(walk.draft.transitions):
        reason = f"{counted(lacking, 'step')} left out for want of a screen_before or screen_after"
        walk.warnings.append(source.note(path + label, reason))
    return walk


def _first(steps: list[Any], key: str) -> str:
    return next(filter(None, (tidy(text_of(step, key)) for step in steps)), "")[:200]


def _capture(walk: Walk, source: Source, image: str, step: Any, when: str) -> tuple[int, Size | None]:
    size, written = first_size(source, [image]), value_of(step, f"ui_elements_{when}", list) or []
    visible = [each for each in written if value_of(each, "is_visible", bool) is not False]
    elements = [element for each in visible if (element := _element(each, size))]
    return walk.capture(source, image, package_shown(visible, "package_name"), elements), size


def _element(written: Any, size: Size | None) -> Element | None:
    box = value_of(written, "bbox_pixels", dict) or {}
    return element_within([box.get(edge) for edge in ("x_min", "y_min", "x_max", "y_max")], size, label_of(written))


def _target(step: Any) -> Any:
    index, elements = value_of(step.get("action"), "index", int), value_of(step, "ui_elements_before", list) or []
    indexed = elements[index] if index is not None and 0 <= index < len(elements) else None
    return value_of(step, "action_element", dict) or indexed or {"bbox_pixels": step.get("bbox")}


def _given_action(step: Any) -> dict[str, Any]:
    """The flat list's wording, put as the walk files have it."""
    if given := value_of(step, "action", dict):
        return given
    words = text_of(step, "action_type")
    if typed := re.fullmatch(r"TYPE '(.*)'", words, re.DOTALL):
        return {"action_type": "input_text", "text": re.sub(r"\\(['\\])", r"\1", typed[1])}
    kind, _, direction = words.lower().partition(" ")
    return {"action_type": kind, "direction": direction}


def _action(given: dict[str, Any], target: Element | None) -> Action | None:
    point = target.centre(6) if target else None
    match kind := text_of(given, "action_type").lower():
        case "click" | "long_press":
            return Action(kind, point)
        case "input_text":
            return Action("type", point, text=value_of(given, "text", str))
        case "scroll" if finger := OPPOSITE.get(text_of(given, "direction").lower()):
            return swipe_towards(finger, None)
        case "open_app":
            return Action("open", text=value_of(given, "app_name", str))
        case "wait":
            return Action("wait")
    return Action("system_button", button=BUTTONS[kind]) if kind in BUTTONS else None
