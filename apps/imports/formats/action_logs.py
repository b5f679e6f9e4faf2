"""Plain episode folders: `screenshot_N.png` is the screen before line N of `action.jsonl`."""

import posixpath
import re
from collections.abc import Sequence

from apps.core.errors import InputError
from apps.core.text import storable, tidy
from apps.imports.formats.episode import MAX_FILE, Episode, check_extent, first_size, numbered, surplus
from apps.imports.formats.sources import Archive, Source
from apps.trajectories.dialects import RawReply
from apps.trajectories.drafts import StepDraft, TrajectoryDraft

ACTIONS = "action.jsonl"
GOAL = "goal.txt"
SCREENSHOT = re.compile(r"screenshot_([0-9]{1,9})\.(?:png|jpe?g|webp)", re.IGNORECASE)
CUT_AT = 50
COPY_MARK = re.compile(r"( \([0-9]+\)| copy( [0-9]+)?| - Copy)+$")


def _text(source: Source, path: str) -> str:
    try:
        return source.read(path, MAX_FILE).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{posixpath.basename(path)} is not UTF-8 text") from error


def _goal_from(name: str) -> tuple[str, bool]:
    """The goal in a folder's name, and whether it must wait for someone to complete it."""
    name = COPY_MARK.sub("", name)
    goal = name.replace("_", " ").strip()
    # Copying to Windows drops a few characters, such as colons and a final dot.
    is_cut = len(name) == CUT_AT or (CUT_AT - 4 <= len(name) < CUT_AT and name[-1] not in ".?!")
    is_no_goal = goal.isascii() and sum(map(str.isalpha, goal.split())) < 2  # such as "episode_12"
    return goal, is_cut or is_no_goal


def read_episode(source: Source, folder: str, files: Sequence[str]) -> Episode:
    name = tidy(posixpath.basename(source.shown(folder)))
    if GOAL in files:
        goal, is_cut = tidy(_text(source, posixpath.join(folder, GOAL))), False
    else:
        goal, is_cut = _goal_from(name)
        is_cut |= not folder and isinstance(source, Archive)  # then it is only the zip's name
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
