"""OpenMobile's run folders, and the merged and refined files that repeat them."""

import posixpath
import re
from collections.abc import Sequence
from typing import Any

from apps.core.errors import InputError
from apps.core.pixels import Size
from apps.core.text import tidy
from apps.emulators.elements import Element
from apps.imports.formats.episode import MAX_FILE, Episode, check_extent, first_size, numbered, surplus
from apps.imports.formats.sources import Source
from apps.imports.formats.values import is_number, label_of, text_of, value_of
from apps.trajectories.dialects import split_reply
from apps.trajectories.drafts import StepDraft, TrajectoryDraft

RESULTS = ("result.json", "results.json")
METADATA = "metadata.json"
SCREENSHOT = re.compile(r"screenshot_step([0-9]{1,9})\.png")
MAX_MERGED = 1 << 30
REWRITES = {"thought": "thinking_refine", "conclusion": "conclusion"}


def read_run(source: Source, folder: str, files: Sequence[str]) -> Episode:
    name = next(name for name in RESULTS if name in files)
    record = source.read_json(posixpath.join(folder, name), MAX_FILE)
    if value_of(record, "trajectory", list) is None:
        raise InputError(f'{name} is not a run: it has no "trajectory" list')
    episode = _episode(source, folder, record, None)
    used = numbered(map(posixpath.basename, episode.images), SCREENSHOT)
    episode.warnings += surplus(source, folder, numbered(files, SCREENSHOT), used)
    return episode


def merged_records(source: Source, path: str) -> list[Any] | None:
    """None if this is some other JSON file."""
    with source.open(path, MAX_MERGED) as file:
        if not re.search(rb'"(trajectory"\s*:\s*\[|save_dir"\s*:)', file.read(1 << 16)):
            return None
    records = source.read_json(path, MAX_MERGED)
    records = records if isinstance(records, list) else [records]
    return records if any(isinstance(each, dict) and "trajectory" in each for each in records) else None


def read_merged(source: Source, path: str, record: Any) -> Episode:
    beside = posixpath.dirname(path)
    name = posixpath.basename(text_of(record, "save_dir").replace("\\", "/").rstrip("/"))
    if not name:
        raise InputError("it has no save_dir to name its folder")
    return _episode(source, posixpath.join(beside, name), record, beside)


def _episode(source: Source, folder: str, record: Any, image_base: str | None) -> Episode:
    given = value_of(record, "trajectory", list)
    if given is None:
        raise InputError('it has no "trajectory" list')
    goal = tidy(value_of(record, "goal", str) or "")
    check_extent(goal, len(given))
    numbers = [index if (number := value_of(step, "step", int)) is None else number for index, step in enumerate(given)]
    images = [
        posixpath.join(image_base, text_of(step, "image").replace("\\", "/"))
        if image_base is not None and text_of(step, "image")
        else posixpath.join(folder, f"screenshot_step{number}.png")
        for step, number in zip(given, numbers, strict=True)
    ]
    name = posixpath.basename(source.shown(folder)) or posixpath.basename(text_of(record, "save_dir"))
    draft = TrajectoryDraft(name, source.shown(folder), goal, [_step(step) for step in given])
    draft.ending = text_of(given[-1], "summary")
    draft.is_error = isinstance(given[-1], dict) and given[-1].get("response", "") is None
    episode = Episode(draft, images, first_size(source, images))
    if any(step.author != "unknown" for step in draft.steps):
        episode.grid_because = "runs that switch policies are stored on the grid"
    screens = _screens(source, folder, episode)
    for step, written, number in zip(draft.steps, given, numbers, strict=True):
        step.elements = screens.get(number) or _elements(
            [{"bbox_pixels": value_of(written, "bbox", dict)}], episode.size
        )
    return episode


def _step(step: Any) -> StepDraft:
    reply, author, monitor = (
        text_of(step, "response"),
        text_of(step, "policy_source"),
        value_of(step, "monitor_output", dict),
    )
    # The original trains on a named policy only when it is the strong one.
    draft = StepDraft(reply, split_reply(reply), {"": "unknown", "strong": "strong"}.get(author.lower(), "weak"))
    intervened = bool(value_of(step, "intervention_triggered", bool))
    if intervened or value_of(monitor, "checked", bool):
        draft.monitor = {"intervened": intervened, **{key: text_of(monitor, key) for key in ("reason", "summary")}}
    draft.rewrites = {field: text for field, key in REWRITES.items() if (text := text_of(step, key).strip())}
    return draft


def _screens(source: Source, folder: str, episode: Episode) -> dict[int, list[Element]]:
    try:
        metadata = source.read_json(posixpath.join(folder, METADATA), MAX_FILE)
    except InputError as error:
        if not isinstance(error.__cause__, FileNotFoundError | KeyError):
            episode.warnings.append(source.note(folder, f"{error}; its steps have no element boxes"))
        return {}
    screens = {}
    for step in value_of(metadata, "steps", list) or []:
        size = value_of(step, "logical_screen_size", list) or []
        logical = (size[0], size[1]) if len(size) == 2 and all(is_number(n) and n >= 1 for n in size) else None
        screens[value_of(step, "step", int)] = _elements(
            value_of(step, "ui_elements", list) or [], logical or episode.size
        )
    return screens


def _elements(written: list[Any], size: Size | None) -> list[Element]:
    elements = []
    for element in written:
        box = value_of(element, "bbox_pixels", dict) or {}
        edges: list[Any] = [box.get(edge) for edge in ("x_min", "y_min", "x_max", "y_max")]
        if size and all(map(is_number, edges)) and edges[0] < edges[2] and edges[1] < edges[3]:
            left, top, right, bottom = (edge / size[index % 2] for index, edge in enumerate(edges))
            elements.append(Element(left, top, right, bottom, label_of(element)))
    return elements
