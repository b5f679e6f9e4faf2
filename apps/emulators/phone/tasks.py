"""Executable tasks, drawn from the apps' templates."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from apps.emulators.device import Setup
from apps.emulators.phone.app import App
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.seeding import first_state
from apps.emulators.states import copied


@dataclass
class PhoneTask:
    instruction: str
    app: str
    """The name of the app that the task is mainly about."""
    template: str
    setup: Setup


def make_tasks(count: int, seed: int) -> Iterator[PhoneTask]:
    """Goes round all templates. Each task has dice of its own, so it does not depend on `count`."""
    order = _interleaved(Random(f"order/{seed}"))
    for number in range(count):
        app, name = order[number % len(order)]
        yield _task(app, name, Random(f"task/{seed}/{number}"))


def _interleaved(dice: Random) -> list[tuple[App, str]]:
    places = [
        ((position + 0.5) / len(app.templates), app, name)
        for app in APPS.values()
        for position, name in enumerate(dice.sample(sorted(app.templates), len(app.templates)))
    ]
    return [(app, name) for _, app, name in sorted(places, key=lambda place: place[0])]


def _task(app: App, name: str, dice: Random) -> PhoneTask:
    state = first_state(dice)
    draft = app.templates[name](dice, state["apps"])
    allowed = [{"path": check["path"]} for check in draft.checks if check["op"] in ("equals", "absent")]
    allowed += [rule | {"path": [each.id, *rule["path"]]} for each in APPS.values() for rule in each.harmless]
    goal = copied({"checks": draft.checks, "allowed": allowed, "look": draft.look})
    return PhoneTask(dice.choice(draft.wordings), app.name, f"{app.id}.{name}", Setup(state, goal))
