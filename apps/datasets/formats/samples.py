"""One training sample, before any trainer's format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from apps.core.pixels import Size
from apps.endpoints.prompts import Prompt
from apps.trajectories.dialects import Dialect, Unwritable
from apps.trajectories.turns import StepText, history_entry, lesson


class StepRow(StepText, Protocol):
    id: int
    index: int
    author: str
    model: str
    reason: str
    sha256: str | None
    extension: str
    width: int
    height: int


class Picture(NamedTuple):
    sha256: str
    extension: str
    size: Size
    is_resized: bool

    @property
    def path(self) -> str:
        if self.is_resized:
            return f"images/{self.sha256}-{self.size[0]}x{self.size[1]}.png"
        return f"images/{self.sha256}.{self.extension}"


@dataclass(slots=True)
class Sample:
    system: str
    user: str
    reply: str
    pictures: list[Picture]
    box: dict[str, int] | None
    """The touched element, in pixels of the screenshot as it was taken."""


@dataclass(frozen=True)
class Sampler:
    dialect: Dialect
    prompt: Prompt
    refined: bool = False
    thoughts: bool = True
    screenshots: int = 1

    def samples(self, goal: str, steps: Sequence[StepRow]) -> Iterator[tuple[StepRow, Sample | str]]:
        """Each step with its sample, or with the reason it has none. Every step joins the later history."""
        history: list[str] = []
        pictures: list[Picture] = []
        screen = (1, 1)
        for step in steps:
            if step.sha256:
                screen = (step.width, step.height)
                size = self.dialect.image_size(screen)
                pictures = [*pictures, Picture(step.sha256, step.extension, size, size != screen)][-self.screenshots :]
            try:
                yield step, step.reason or self._sample(goal, history, step, screen, pictures)
            except Unwritable:
                yield step, "unwritable"
            history.append(history_entry(step, screen, self.refined))

    def _sample(self, goal: str, history: list[str], step: StepRow, screen: Size, pictures: list[Picture]) -> Sample:
        taught = lesson(step, screen, self.refined)
        reply = self.dialect.format(taught.action, screen, taught.thought if self.thoughts else None, taught.conclusion)
        box = None
        if target := taught.target:
            edges = {"x_min": target.left, "x_max": target.right, "y_min": target.top, "y_max": target.bottom}
            box = {name: round(edge * screen[name[0] == "y"]) for name, edge in edges.items()}
        return Sample(*self.dialect.build(self.prompt, goal, history, screen), reply, pictures, box)
