"""What policies and monitors are shown, and what they give back."""

from dataclasses import dataclass, field
from typing import Protocol

from apps.emulators.actions import Action
from apps.emulators.device import Json, Observation


@dataclass(frozen=True)
class Past:
    """A step that has been taken."""

    author: str
    action: Action | None
    told: str
    """How later prompts describe it."""
    intervened: bool = False
    is_inherited: bool = False


@dataclass
class Situation:
    goal: str
    screen: Observation
    past: list[Past] = field(default_factory=list)
    earlier_image: bytes | None = None
    earlier_state: Json | None = None
    """Like `earlier_image`, from before the last step."""

    @property
    def history(self) -> list[str]:
        return [each.told for each in self.past]

    @property
    def own(self) -> list[Past]:
        """The steps since the fork, if there was one."""
        return [each for each in self.past if not each.is_inherited]


@dataclass(frozen=True)
class Proposal:
    action: Action | None
    thought: str = ""
    conclusion: str = ""
    problem: str = ""
    reply: str = ""
    model: str = ""
    prompt_version: str = ""
    is_truncated: bool = False
    """The reply has no action because the server cut it off."""


@dataclass(frozen=True)
class Finding:
    intervened: bool
    reason: str
    summary: str = ""
    by: str = ""
    """The monitor's model; "scripted"; "rule" for an unreadable reply; or "person"."""
    refused: str = ""
    """The learner's reply, where it was set aside."""

    @property
    def is_about_the_screen(self) -> bool:
        return self.intervened and self.by not in ("rule", "person")


@dataclass(frozen=True)
class Turn:
    author: str
    proposal: Proposal
    finding: Finding | None = None
    user_id: int | None = None


class Policy(Protocol):
    def propose(self, situation: Situation, finding: Finding | None = None) -> Proposal:
        """`finding` is given on the step at which this policy takes over."""


class Monitor(Protocol):
    def check(self, situation: Situation, ending: Action | None = None) -> Finding:
        """`ending` is how the learner wants to end the episode."""
