"""What a rollout needs of a phone. A driver must reset, capture and act; the rest is optional."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from apps.core.errors import InputError
from apps.core.pixels import Pixels, Size
from apps.emulators.actions import Action
from apps.emulators.elements import Element

Json = dict[str, Any]


class DeviceError(InputError):
    """The device failed. That says nothing of the agent."""


class Refused(InputError):
    """The device works, but cannot do this action, and has done nothing."""


@dataclass(frozen=True)
class Observation:
    image: bytes
    """A PNG, JPEG or WebP file."""
    size: Size
    elements: list[Element] = field(default_factory=list)
    pixels: Pixels | None = field(default=None, compare=False, repr=False)
    """From a device that has them at hand, so that nobody need decode the file. They are large."""
    app: str = ""
    """The app in front, if the device can tell."""
    kinds: dict[Element, str] = field(default_factory=dict)
    """For elements that are more than a tap: `text` takes typing, `hold` a long press, and `system` is no app's."""


@dataclass(frozen=True)
class Setup:
    """What makes a task executable. Only the device that made it reads it."""

    state: Json
    goal: Json


@dataclass(frozen=True)
class Verdict:
    checks: list[tuple[str, bool]]
    """What the task asks for, in words, and whether it holds."""
    side_effects: list[str]
    """Changes that the task did not ask for, in words."""

    @property
    def passed(self) -> bool:
        return all(holds for _, holds in self.checks) and not self.side_effects


class Device(ABC):
    is_exclusive: ClassVar[bool] = True
    """All instances drive one phone, so an episode must hold its lease."""
    apps: ClassVar[Sequence[str]] = ()
    """The names that `open` takes, if they are known beforehand."""
    settle_seconds: ClassVar[float] = 6
    """How long a screen may keep moving before it is taken as it is."""

    @abstractmethod
    def reset(self, setup: Setup | None = None) -> None:
        """Go to the task's first screen, or to the home screen."""

    @abstractmethod
    def capture(self) -> Observation:
        """The screen as it is this instant."""

    @abstractmethod
    def act(self, action: Action) -> None:
        """Do exactly this, or raise Refused. `answer` and `terminate` touch nothing."""

    def observe(self) -> Observation:
        """The screen once two captures in a row agree below the status bar."""
        deadline, earlier = time.monotonic() + self.settle_seconds, None
        while True:
            seen = self.capture()
            pixels = seen.pixels or Pixels.decode(seen.image)
            digest = pixels.content_digest()
            if digest == earlier or time.monotonic() > deadline:
                return replace(seen, pixels=pixels)
            earlier = digest

    def fresh(self, seed: int) -> Setup | None:
        """A setup with no task, whose data the seed decides. None if the device has only the data that it has."""
        return None

    def snapshot(self) -> Json | None:
        """The whole state, as a copy that `restore` takes. None if the device cannot tell."""
        return None

    def restore(self, snapshot: Json) -> None:
        """Return to a snapshot. The task stays that of the last reset."""
        raise DeviceError("This device has no snapshots.")

    def state_digest(self) -> str | None:
        """Equal for states that differ only in their clock and id counter."""
        return None

    def verify(self, answer: str | None = None) -> Verdict | None:
        """Judge the present state against the task of the last reset. None if that has no verifier."""
        return None

    def tools(self) -> list[Json]:
        """The JSON schemas of the functions that the app in front offers."""
        return []

    def call_tool(self, name: str, arguments: Json) -> Json:
        raise Refused(f"no tool named {name[:80]!r} is on offer")

    def close(self) -> None:  # noqa: B027
        """Let go of connections."""
