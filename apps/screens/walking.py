"""A seeded random walk through one app, with OpenMobile's weights."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from apps.core.pixels import Pixels
from apps.emulators.actions import Action, describe, swipe_towards
from apps.emulators.device import Device, Observation, Refused
from apps.emulators.elements import Element
from apps.screens.drafts import CaptureDraft, TransitionDraft, WalkDraft

ELEMENT_WEIGHT = 10
GESTURE_WEIGHT = 3
LONG_PRESS_SHARE = 0.1
GESTURES = (swipe_towards("up", None), swipe_towards("down", None), Action("system_button", button="Back"))
WORD = re.compile(r"\w{4,}")
SPARE_WORD = "Test"

Choice = Element | Action


@dataclass(frozen=True)
class Place:
    seen: Observation
    digest: str
    """Of the state where there is one, else of the pixels, so that a flipped switch is a change."""


def _look(device: Device) -> Place:
    seen = device.observe()
    digest = device.state_digest() or (seen.pixels or Pixels.decode(seen.image)).content_digest()
    return Place(replace(seen, pixels=None), digest)


def _action_on(element: Element, seen: Observation, dice: Random) -> Action:
    point = element.centre(3)
    match seen.kinds.get(element):
        case "text":  # a word from the screen is likely to find something
            labels = " ".join(each.label for each in _of_the_app(seen) if each != element)
            return Action("type", point, text=dice.choice(WORD.findall(labels) or [SPARE_WORD]))
        case "hold" if dice.random() < LONG_PRESS_SHARE:
            return Action("long_press", point)
    return Action("click", point)


def _of_the_app(seen: Observation) -> list[Element]:
    return [each for each in seen.elements if seen.kinds.get(each) != "system"]


def walk(device: Device, app: str, seed: int, tries: int, progress: Callable[[int, int], None]) -> WalkDraft:
    """What changes nothing is not recorded, nor tried again there. A walk that leaves its app opens it again."""
    dice, opening = Random(seed), Action("open", text=app)
    device.reset(device.fresh(seed))
    draft = WalkDraft(app, f"walk with seed {seed}", start=device.snapshot())
    positions: dict[bytes, int] = {}

    def captured(seen: Observation) -> int:
        if seen.image not in positions:
            positions[seen.image] = len(draft.captures)
            draft.captures.append(CaptureDraft(lambda: seen.image, seen.app or app, elements=seen.elements))
        return positions[seen.image]

    device.act(opening)
    here, useless = _look(device), set[tuple[str, Choice]]()
    for done in range(tries):
        progress(done, tries)
        if here.seen.app not in ("", app):
            device.act(opening)
            here = _look(device)
        offered: list[Choice] = [*_of_the_app(here.seen), *GESTURES]
        choices = [each for each in offered if (here.digest, each) not in useless]
        if not choices:
            break
        (choice,) = dice.choices(choices, [GESTURE_WEIGHT if each in GESTURES else ELEMENT_WEIGHT for each in choices])
        target = choice if isinstance(choice, Element) else None
        action = choice if isinstance(choice, Action) else _action_on(choice, here.seen, dice)
        try:
            device.act(action)
            there = _look(device)
        except Refused:
            there = here
        if there.digest == here.digest:
            useless.add((here.digest, choice))
            continue
        description = describe(action, here.seen.size, target.label if target else "")
        draft.transitions.append(
            TransitionDraft(captured(here.seen), captured(there.seen), action, description, target)
        )
        here = there
    return draft
