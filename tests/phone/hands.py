"""Ways to use the phone in tests: by the labels on its screen, at random, and through a scripted policy."""

from functools import cache

from apps.emulators.actions import Action
from apps.emulators.phone import Phone, expert_move, make_tasks
from apps.emulators.phone.installed import APPS

ENDINGS = ("answer", "terminate")
TEMPLATES = sorted(f"{app.id}.{name}" for app in APPS.values() for name in app.templates)
WORDS = ("lamp", "Home", " ", "a", "two\nlines", "<b>{{ x }}", "LARK15", "trip ", "你好 😀", "w" * 400)
BACK, HOME, MENU, ENTER = (Action("system_button", button=name) for name in ("Back", "Home", "Menu", "Enter"))
DOWN, UP = Action("swipe", (0.5, 0.7), (0.5, 0.3)), Action("swipe", (0.5, 0.3), (0.5, 0.7))


@cache
def tasks(seed=0):
    return {task.template: task for task in make_tasks(len(TEMPLATES), seed)}


def started(template, seed=0):
    phone = Phone()
    phone.reset(tasks(seed)[template].setup)
    return phone


def opened(app, phone=None):
    phone = phone or Phone()
    phone.act(Action("open", text=app))
    return phone


def labels(phone):
    return [element.label for element in phone.screen().targets]


def aim(phone, label, kind="click"):
    """At the last control with that label, after scrolling down to it."""
    for _ in range(12):
        screen = phone.screen()
        points = [screen.point_on(control) for control in screen.targets.values() if control.label == label]
        if points and points[-1]:
            return Action(kind, points[-1])
        phone.act(Action("swipe", (0.5, 0.5), (0.5, 0.2)))
    raise AssertionError(f"no {label!r} among {labels(phone)}")


def tap(phone, *names):
    for label in names:
        phone.act(aim(phone, label))


def hold(phone, label):
    phone.act(aim(phone, label, "long_press"))


def write(phone, text):
    phone.act(Action("type", text=text))


def data(phone, app):
    return phone.snapshot()["apps"][app]


def form(phone):
    ui = phone.snapshot()["ui"]
    return ui["stacks"][ui["front"]][-1]["form"]


def random_gesture(phone, dice):
    roll, screen = dice.random(), phone.screen()
    anywhere = (dice.random(), dice.random())
    if roll < 0.3 and phone.state["ui"]["focus"]:
        return Action("type", text=dice.choice(WORDS))
    if roll < 0.8:
        controls = [each for each in screen.targets.values() if each.layer != "system" or dice.random() < 0.05]
        point = screen.point_on(dice.choice(controls)) if controls else None
        return Action("click" if dice.random() < 0.85 else "long_press", point or anywhere)
    if roll < 0.92:
        return dice.choice((Action("click", anywhere), Action("swipe", anywhere, (dice.random(), dice.random()))))
    return dice.choice((BACK, BACK, BACK, ENTER, ENTER, HOME, MENU))


def play(phone, policy=expert_move, most=30):
    """The moves that a policy makes until it ends the episode."""
    moves = []
    while len(moves) < most and not (moves and moves[-1].action.kind in ENDINGS):
        moves.append(policy(phone))
        phone.act(moves[-1].action.checked())
    return moves


def verdict(phone, moves):
    return phone.verify(moves[-1].action.text if moves[-1].action.kind == "answer" else None)
