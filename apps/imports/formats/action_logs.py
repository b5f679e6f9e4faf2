"""Plain episode folders: `screenshot_N.png` is the screen before line N of `action.jsonl`."""

import posixpath
import re
from collections.abc import Sequence

from apps.core.errors import InputError
from apps.core.text import storable, tidy
from apps.imports.formats.episode import MAX_FILE, Episode, check_extent, first_size, numbered, surplus
from apps.imports.formats.sources import Source
from apps.trajectories.dialects import RawReply
from apps.trajectories.drafts import StepDraft, TrajectoryDraft

ACTIONS = "action.jsonl"
GOAL = "goal.txt"
SCREENSHOT = re.compile(r"screenshot_([0-9]{1,9})\.(?:png|jpe?g|webp)", re.IGNORECASE)
CUT_AT = 50


def _text(source: Source, path: str) -> str:
    try:
        return source.read(path, MAX_FILE).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{posixpath.basename(path)} is not UTF-8 text") from error


def read_episode(source: Source, folder: str, files: Sequence[str]) -> Episode:
    name = tidy(posixpath.basename(source.shown(folder)))
    if GOAL in files:
        goal, is_cut = tidy(_text(source, posixpath.join(folder, GOAL))), False
    else:
        goal = name.replace("_", " ").strip()
        # A name such as "episode_12" is no goal at all, and must wait for one just as a cut goal does.
        is_cut = len(name) == CUT_AT or (goal.isascii() and sum(map(str.isalpha, goal.split())) < 2)
    lines = [line.strip() for line in _text(source, posixpath.join(folder, ACTIONS)).split("\n") if line.strip()]
    check_extent(goal, len(lines))
    screenshots = numbered(files, SCREENSHOT)
    if screenshots and 0 not in screenshots and len(lines) in screenshots:
        raise InputError("its screenshots do not start at screenshot_0, so it is unclear which action each precedes")
    images = [posixpath.join(folder, screenshots.get(n, f"screenshot_{n}.png")) for n in range(len(lines))]
    steps = [StepDraft(storable(line), RawReply.of_call(line)) for line in lines]
    return Episode(
        TrajectoryDraft(name, source.shown(folder), goal, steps, is_cut=is_cut),
        images,
        first_size(source, images),
        grid_because="this layout is written on the grid",
        warnings=surplus(source, folder, screenshots, range(len(lines))),
    )
