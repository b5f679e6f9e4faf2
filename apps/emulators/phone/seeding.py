"""The state of a phone that has just been unlocked."""

from random import Random

from apps.emulators.device import Json
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.lettering import DAY

FIRST_DAY = 20_544 * DAY  # 1 April 2026
FIRST_ID = 7001


def first_state(dice: Random) -> Json:
    clock = FIRST_DAY + dice.randrange(240) * DAY + dice.randrange(8 * 60, 21 * 60) * 60
    return {
        "apps": {name: app.seed(dice, clock) for name, app in APPS.items()},
        "ui": {
            "front": None,
            "overview": False,
            "recent": [],
            "stacks": {},
            "focus": None,
            "keyboard": None,
            "clipboard": "",
            "toast": None,
        },
        "clock": clock,
        "next_id": FIRST_ID,
    }
