"""Whether a folder of runs is on the 1000 grid or in pixels. The files do not say, so the values must."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass

from apps.core.errors import Ambiguous, Choice
from apps.core.pixels import Size
from apps.emulators.elements import element_at
from apps.imports.formats.episode import Episode
from apps.trajectories.dialects import GRID, Frame

CHOICES = [
    Choice("grid", "0 to 1000 on both axes, as Qwen3-VL, Gemini and policy-switching runs write"),
    Choice("pixels", "pixels of the image that the model saw, as Qwen2.5-VL writes"),
]
MAJORITY = 4
STRAY = 0.05
"""The share of points that may fall off the grid as a model's mistakes."""


@dataclass(frozen=True)
class Decision:
    space: str
    reason: str


@dataclass
class Evidence:
    """Counts of distinct points."""

    points: int = 0
    past_grid: int = 0
    past_screen: int = 0
    hits_on_grid_only: int = 0
    hits_in_pixels_only: int = 0
    expected_past_grid: float = 0
    """How many would fall off the grid if they were pixels spread over the screen."""
    grid_by_format: int = 0


def weigh(episode: Episode, pixel_frame: Callable[[Size], Frame]) -> Evidence:
    evidence = Evidence()
    if episode.size is None:
        return evidence
    pixels = pixel_frame(episode.size)
    points = {point: step.elements for step in episode.draft.steps for point in step.parts.coordinates}
    for point, elements in points.items():
        on_grid, on_screen = GRID.holds(*point), pixels.holds(*point)
        if on_grid and on_screen:
            grid_hit, pixel_hit = (bool(element_at(elements, frame.read(*point))) for frame in (GRID, pixels))
            evidence.hits_on_grid_only += grid_hit and not pixel_hit
            evidence.hits_in_pixels_only += pixel_hit and not grid_hit
        evidence.past_grid += on_screen and not on_grid
        evidence.past_screen += on_grid and not on_screen
        evidence.points += on_grid or on_screen
    inside = min(1, GRID.width / pixels.width) * min(1, GRID.height / pixels.height)
    evidence.expected_past_grid = evidence.points * (1 - inside)
    evidence.grid_by_format = evidence.points if episode.grid_because else 0
    return evidence


def _verdict(seen: Evidence, grid_because: str = "") -> Decision | None:
    for_grid, for_pixels = (seen.hits_on_grid_only + seen.past_screen, seen.hits_in_pixels_only + seen.past_grid)
    of_all = f"of {seen.points} points"
    if not seen.points:
        return Decision("grid", "there are no coordinates to read")
    if for_pixels >= max(MAJORITY * for_grid, seen.points / 5) and (seen.past_grid or for_pixels > 1):
        return Decision("pixels", f"{for_pixels} {of_all} pass 1000 or hit an element only in pixels")
    if for_grid >= max(MAJORITY * for_pixels, min(2, seen.points)):
        return Decision("grid", f"{for_grid} {of_all} fit an element or the screen only when read on the grid")
    if for_pixels <= STRAY * seen.points:
        within = f"{seen.points - seen.past_grid} {of_all} are within 1000"
        if seen.expected_past_grid >= 7:
            return Decision("grid", f"{within}, on screens much larger than that")
        if seen.grid_by_format == seen.points:
            return Decision("grid", f"{within}, and {grid_because}")
    return None


def decide(folder: str, episodes: Sequence[Evidence], grid_because: str = "") -> Decision:
    total = Evidence(*map(sum, zip(*map(astuple, episodes), strict=True)))
    decision = _verdict(total, grid_because)
    own = [found.space for each in episodes if each.points > 2 and (found := _verdict(each))]
    if own and min(own.count("grid"), own.count("pixels")) > max(1, STRAY * len(own)):
        problem = f"{folder} seems to mix runs on the 1000 grid with runs in pixels. Import them apart, or"
    elif decision is None:
        problem = f"The {total.points} coordinates in {folder} could be on the 1000 grid or in pixels. To say which,"
    else:
        return decision
    raise Ambiguous(f"{problem} pass --coordinates grid or --coordinates pixels.", "coordinates", CHOICES)
