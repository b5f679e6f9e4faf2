"""What the readers of every exploration format share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from apps.core import pixels
from apps.emulators.actions import Action, InvalidAction, Point, describe
from apps.emulators.elements import Element
from apps.imports.formats.notes import Note
from apps.imports.formats.sources import Source
from apps.imports.formats.values import is_number, text_of
from apps.screens.drafts import CaptureDraft, TransitionDraft, WalkDraft

MAX_TRANSITIONS = 100_000


@dataclass
class Walk:
    draft: WalkDraft
    images: list[str] = field(default_factory=list)
    """The path of each capture's screenshot."""
    warnings: list[Note] = field(default_factory=list)

    def capture(self, source: Source, image: str, package: str, elements: list[Element]) -> int:
        """One that names no package is taken to show the app of the one before. Returns its position."""
        captures = self.draft.captures
        app = package or (captures[-1].app if captures else self.draft.app)
        captures.append(CaptureDraft(partial(source.read, image, pixels.MAX_BYTES), app, package, elements))
        self.images.append(image)
        return len(captures) - 1

    def name_apps(self, names: Mapping[str, str]) -> None:
        """Put names in place of the packages that have one."""
        self.draft.app = names.get(self.draft.app, self.draft.app)
        for capture in self.draft.captures:
            capture.app = names.get(capture.app, capture.app)


def transition(
    ends: tuple[int, int], action: Action | None, size: pixels.Size | None, target: Element | None, otherwise: str
) -> TransitionDraft:
    """`otherwise` describes what is no valid action."""
    try:
        if action and size:
            return TransitionDraft(
                *ends, action.checked(), describe(action, size, target.label if target else ""), target
            )
    except InvalidAction:
        pass
    return TransitionDraft(*ends, None, otherwise, target)


def package_shown(elements: Iterable[Any], key: str) -> str:
    """The package that most elements have, the system's bars and the keyboard aside."""
    counts = Counter(text_of(element, key) for element in elements)
    apps = (
        package for package in counts if package not in ("", "com.android.systemui") and "inputmethod" not in package
    )
    return max(apps, key=counts.__getitem__, default="")


def on_screen(x: float, y: float, size: pixels.Size) -> Point:
    """The point of the screen that is nearest to these pixels."""
    return round(min(max(x / size[0], 0), 1), 6), round(min(max(y / size[1], 0), 1), 6)


def element_within(edges: Sequence[Any], size: pixels.Size | None, label: str) -> Element | None:
    """The part of a box, given as left, top, right and bottom pixels, that is on the screen."""
    if not size or len(edges) != 4 or not all(map(is_number, edges)):
        return None
    element = Element(*on_screen(edges[0], edges[1], size), *on_screen(edges[2], edges[3], size), label)
    return element if element.left < element.right and element.top < element.bottom else None
