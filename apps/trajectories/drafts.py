"""A trajectory on its way in."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from apps.core.text import fingerprint
from apps.emulators.elements import Element
from apps.trajectories.dialects import RawReply


@dataclass
class StepDraft:
    reply: str
    parts: RawReply
    author: str = "unknown"
    model: str = ""
    elements: list[Element] = field(default_factory=list)
    monitor: dict[str, Any] | None = None
    rewrites: dict[str, str] = field(default_factory=dict)
    """A model's new `thought` and `conclusion`."""


@dataclass
class TrajectoryDraft:
    name: str
    source: str
    goal: str
    steps: list[StepDraft]
    is_cut: bool = False
    ending: str = ""
    is_error: bool = False
    unreadable: str = ""
    """What is wrong with the first screenshot that cannot be read."""

    @cached_property
    def script_key(self) -> str:
        """Merged files keep only the first of several closing answers, so the others do not count."""
        answers = [(step.parts.arguments or {}).get("action") == "answer" for step in self.steps]
        count = len(answers)
        for later, earlier in pairwise(reversed(answers)):
            if not (later and earlier):
                break
            count -= 1
        return fingerprint(self.goal, *(step.reply for step in self.steps[:count]))
