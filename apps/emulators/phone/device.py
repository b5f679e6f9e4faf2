import os
import threading
from random import Random

import orjson
import xxhash

from apps.emulators.actions import Action
from apps.emulators.device import Device, Json, Observation, Setup, Verdict
from apps.emulators.phone import gestures
from apps.emulators.phone.display import lay_out, show
from apps.emulators.phone.drawing import SIZE
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.screen import Screen
from apps.emulators.phone.seeding import first_state
from apps.emulators.phone.verifier import judge
from apps.emulators.states import copied

JPEG_QUALITY = 90
SECONDS_PER_GESTURE = 5
# Phones that draw all at once also finish all at once, late, and then wait for their models in step.
_DRAWING = threading.Semaphore(os.cpu_count() or 1)


class Phone(Device):
    """One phone serves one thread at a time. Phones share nothing that changes."""

    is_exclusive = False
    apps = [app.name for app in APPS.values()]

    def __init__(self) -> None:
        self.task: Setup | None = None
        self._state: Json | None = None
        self._screen: Screen | None = None

    @property
    def state(self) -> Json:
        """The state itself, to be read only."""
        if self._state is None:
            self._state = first_state(Random(0))
        return self._state

    def screen(self) -> Screen:
        if self._screen is None:
            self._screen = lay_out(self.state)
        return self._screen

    def reset(self, setup: Setup | None = None) -> None:
        self.task = Setup(copied(setup.state), copied(setup.goal)) if setup else None
        self.restore(setup.state if setup else first_state(Random(0)))

    def capture(self) -> Observation:
        with _DRAWING:
            self._screen, pixels = show(self.state, pixels=True)
            assert pixels
            image = pixels.jpeg(JPEG_QUALITY)
        ui, targets = self.state["ui"], self._screen.targets
        app = APPS[ui["front"]].name if ui["front"] and not ui["overview"] else "Launcher"
        kinds = {element: control.kind for element, control in targets.items() if control.kind}
        return Observation(image, SIZE, list(targets), pixels, app, kinds)

    def fresh(self, seed: int) -> Setup:
        return Setup(first_state(Random(seed)), {})

    def observe(self) -> Observation:
        return self.capture()

    def act(self, action: Action) -> None:
        """The clock moves, and a toast goes, only when the action does something."""
        state = copied(self.state)
        ui, toast = state["ui"], state["ui"]["toast"]
        gestures.perform(state, action.checked(), self.screen)
        if state == self.state:
            return
        if ui["toast"] is toast:
            ui["toast"] = None
        state["clock"] += SECONDS_PER_GESTURE
        if ui["focus"] and action.kind != "swipe":
            gestures.follow_cursor(state)
        self._state, self._screen = state, None

    def snapshot(self) -> Json:
        return copied(self.state)

    def restore(self, snapshot: Json) -> None:
        self._state, self._screen = copied(snapshot), None

    def state_digest(self) -> str:
        return xxhash.xxh3_128_hexdigest(
            orjson.dumps([self.state["apps"], self.state["ui"]], option=orjson.OPT_SORT_KEYS)
        )

    def verify(self, answer: str | None = None) -> Verdict | None:
        if not self.task or not self.task.goal:
            return None
        return judge(self.task.goal, self.task.state["apps"], self.state["apps"], answer)
