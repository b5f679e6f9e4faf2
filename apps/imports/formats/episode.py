"""What the readers of every episode format hand back."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from apps.core import pixels
from apps.core.errors import InputError
from apps.core.text import counted
from apps.imports.formats.notes import Note
from apps.imports.formats.sources import Source
from apps.tasks.identity import MAX_INSTRUCTION
from apps.trajectories.drafts import TrajectoryDraft

MAX_STEPS = 2000
MAX_FILE = 256 << 20


@dataclass
class Episode:
    draft: TrajectoryDraft
    images: list[str]
    """The path of each step's screenshot."""
    size: pixels.Size | None
    """Of the first screenshot that can be read."""
    grid_because: str = ""
    """Why its format alone suggests the 1000 grid, if it does."""
    warnings: list[Note] = field(default_factory=list)


def check_extent(goal: str, steps: int) -> None:
    if not 0 < len(goal) <= MAX_INSTRUCTION:
        raise InputError(f"its goal is longer than {MAX_INSTRUCTION:,} characters" if goal else "it has no goal")
    if not 0 < steps <= MAX_STEPS:
        raise InputError(f"it has more than {MAX_STEPS:,} steps" if steps else "it has no steps")


def first_size(source: Source, images: Iterable[str]) -> pixels.Size | None:
    for image in images:
        with suppress(InputError), source.open(image, pixels.MAX_BYTES) as file:
            return pixels.read_header(file)[0]
    return None


def numbered(files: Iterable[str], pattern: re.Pattern[str]) -> dict[int, str]:
    return {int(found[1]): name for name in sorted(files) if (found := pattern.fullmatch(name))}


def surplus(source: Source, folder: str, present: Collection[int], used: Collection[int]) -> list[Note]:
    extra = sorted(set(present) - set(used))
    if not extra:
        return []
    span = f"{extra[0]} to {extra[-1]}" if len(extra) > 1 else extra[0]
    reason = (
        f"{counted(len(present), 'screenshot')} for {counted(len(used), 'action')}; the surplus ({span}) was left out"
    )
    return [source.note(folder, reason)]
