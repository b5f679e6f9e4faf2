"""A weak policy: it follows the solution, slips now and then, and never notices harm to the data."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from apps.emulators.actions import Action
from apps.emulators.phone.device import Phone
from apps.emulators.phone.lettering import quoted, sentence
from apps.emulators.phone.scripted.expert import Move, narrate, recount, solve
from apps.emulators.phone.scripted.guide import Guide, Step
from apps.emulators.phone.scripted.plan import answer_of, guide_for

# The chance of each mistake, at a step where it can be made.
LOOP, EARLY_END, WRONG_TAP, WRONG_TEXT = 0.05, 0.055, 0.17, 0.42
REPEATS = (3, 14)
NEIGHBOURS = 4
INSISTING = (
    "That doesn't seem to have registered, so I'll do it again.",
    "The screen is not what I expected yet. One more try should do it.",
    "The app is probably slow to respond, so I'll repeat that.",
)


def learner_move(phone: Phone, seed: int, history: Sequence[Action]) -> Move:
    guide = replace(
        guide_for(phone), typed=[action.text for action in history if action.kind == "type" and action.text]
    )
    episode = f"{seed}/{guide.task.state['clock']}/{guide.task.goal['checks'][0]['says']}"
    dice = Random(f"{episode}/{len(history)}")
    if _is_looping(episode, history):
        thought = f"{sentence(guide.screen.seen)} {dice.choice(INSISTING)}"
        return Move(history[-1], thought, sentence(recount(history[-1], guide.screen)))
    move, step = solve(guide, dice)
    if step is None:
        return move
    if len(history) > 1 and dice.random() < EARLY_END:
        return _end_early(guide, dice)
    slip = None
    if step.action.kind == "type" and dice.random() < WRONG_TEXT:
        text = _mistyped(step.action.text or "", dice)
        slip = replace(step, action=Action("type", text=text), object=quoted(text))
    elif step.action.kind in ("click", "long_press") and dice.random() < WRONG_TAP:
        slip = _mistapped(guide, step, dice)
    return narrate(slip, sentence(guide.screen.seen), dice) if slip else move


def _is_looping(episode: str, history: Sequence[Action]) -> bool:
    """Whether a loop starts at this step, or started during the run of equal actions that the history ends with."""
    for start in range(len(history), 0, -1):
        if history[start - 1] != history[-1]:
            break
        dice = Random(f"{episode}/loop/{start}")
        if dice.random() < LOOP and len(history) - start < dice.randint(*REPEATS):
            return history[-1].kind not in ("answer", "terminate")
    return False


def _end_early(guide: Guide, dice: Random) -> Move:
    seen = sentence(guide.screen.seen)
    if answer_of(guide) is not None:
        thought = f"{seen} What the question asks about is not here, so it doesn't seem to be on this phone."
        return Move(Action("answer", text="I cannot find it."), thought, "Answered that it could not be found.")
    claim = dice.choice(("That should have taken care of it.", "It looks as if everything is already as requested."))
    return Move(Action("terminate", status="success"), f"{seen} {claim}", "Finished the task.")


def _mistyped(text: str, dice: Random) -> str:
    """With one character dropped, doubled or swapped with the next."""
    at = dice.choice([position for position, character in enumerate(text) if not character.isspace()] or [0])
    head, here, after, rest = text[:at], text[at], text[at + 1 : at + 2], text[at + 2 :]
    slips = (head + after + rest, head + here * 2 + after + rest, head + after + here + rest)
    return dice.choice([slip for slip in slips if slip and not text.startswith(slip)] or [text + here])


def _mistapped(guide: Guide, step: Step, dice: Random) -> Step | None:
    screen, aimed = guide.screen, step.action.point
    meant = aimed and screen.hit(aimed)
    assert aimed and meant
    others = [
        (point, control)
        for control in screen.targets.values()
        if control.layer != "system" and control.action != "nothing" and control is not meant
        if control.action != "launch" or control.args != meant.args
        if (point := screen.point_on(control))
    ]
    if not others:
        return None
    point, control = dice.choice(sorted(others, key=lambda other: math.dist(other[0], aimed))[:NEIGHBOURS])
    return replace(step, action=replace(step.action, point=point), object=control.name)
