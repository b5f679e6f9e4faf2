"""What the stand-in model server says in rollouts."""

import json
import re

from apps.emulators.actions import Action
from apps.emulators.device import Setup
from apps.emulators.phone import Phone, expert_move
from apps.trajectories.dialects import DIALECTS
from apps.trajectories.effects import ENDINGS

SCREEN = (1080, 2400)
DONE = Action("terminate", status="success")
HOME = Action("system_button", button="Home")


def tap(x, y):
    return Action("click", (x, y))


def says(action, dialect="qwen3vl", thought="This comes next.", screen=SCREEN):
    return DIALECTS[dialect].format(action, screen, thought, f"Did a {action.kind}.")


def verdict(intervene, reason="All is well."):
    return json.dumps({"reason": reason, "summary": "Little is done.", "should_intervene": intervene})


def steps_so_far(request):
    return len(re.findall(r"Step \d+: ", request.user))


def phone_for(task, actions=()):
    phone = Phone()
    phone.reset(Setup(task.setup.state, task.setup.goal))
    for action in actions:
        phone.act(action)
    return phone


def solution(task, after=()):
    """The actions that finish the task once those in `after` have been taken."""
    phone, actions = phone_for(task, after), []
    while not actions or actions[-1].kind not in ENDINGS:
        actions.append(expert_move(phone).action)
        phone.act(actions[-1])
    return actions


def following(actions, dialect="qwen3vl"):
    """A `respond` that goes by the history it is sent, so a repeated question gets the same answer."""
    return lambda request: says(actions[min(steps_so_far(request), len(actions) - 1)], dialect)


def solving(tasks):
    solvers = {task.instruction: following(solution(task)) for task in tasks}
    return lambda request: next(solve for goal, solve in solvers.items() if goal in request.user)(request)


def by_model(**responders):
    return lambda request: responders[request.model](request)
