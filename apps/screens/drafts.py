"""A walk on its way in, from a device or a file."""

from collections.abc import Callable
from dataclasses import dataclass, field

from apps.emulators.actions import Action
from apps.emulators.device import Json
from apps.emulators.elements import Element


@dataclass
class CaptureDraft:
    read: Callable[[], bytes]
    """Gives the image file, or raises InputError. A long walk does not fit in memory."""
    app: str
    """The app that the image really shows."""
    package: str = ""
    elements: list[Element] = field(default_factory=list)


@dataclass
class TransitionDraft:
    before: int
    after: int
    """Positions in the walk's captures."""
    action: Action | None
    description: str
    target: Element | None = None


@dataclass
class WalkDraft:
    app: str
    source: str
    captures: list[CaptureDraft] = field(default_factory=list)
    transitions: list[TransitionDraft] = field(default_factory=list)
    base_task: str = ""
    """What set up the data of an imported walk, where the file says."""
    device: str = ""
    start: Json | None = None
