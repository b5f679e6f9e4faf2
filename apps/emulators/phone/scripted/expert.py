"""The policy that solves a task from any state, and says why it does what it does."""

from dataclasses import dataclass
from random import Random

from apps.emulators.actions import Action, describe
from apps.emulators.phone.device import Phone
from apps.emulators.phone.drawing import SIZE
from apps.emulators.phone.lettering import listed, lowered, quoted, sentence
from apps.emulators.phone.screen import Screen
from apps.emulators.phone.scripted.guide import VERBS, Guide, Step
from apps.emulators.phone.scripted.plan import Job, answer_of, guide_for, has_looked, jobs, next_step

REASONS = (
    "To {aim}, I'll {verb} {object}.",
    "{Doing} {object} will let me {aim}.",
    "I'll {verb} {object} to {aim}.",
    "Next I'll {verb} {object} in order to {aim}.",
    "I need to {aim}, so I'll {verb} {object}.",
    "The next thing is to {aim}, which I can do by {doing} {object}.",
    "I want to {aim}, so I'm going to {verb} {object}.",
)
BRIEF = 4
"""So many of the reasons still read well after a sentence that already says what is wanted."""
OPENINGS = ("{}", "{}", "right now {}", "I can see that {}")
PURPOSES = ("I still have to {}.", "My goal for now is to {}.", "I'm working to {}.")
DETOURS = ("I can't {} from here.", "I have to {}, and that is done elsewhere.", "This isn't the place to {}.")
ENDINGS = ("That is everything the task asked for.", "Nothing is left to do.", "The task is complete.")


@dataclass
class Move:
    action: Action
    thought: str
    conclusion: str


def expert_move(phone: Phone) -> Move:
    return solve(guide_for(phone), Random(phone.state_digest()))[0]


def solve(guide: Guide, dice: Random) -> tuple[Move, Step | None]:
    """The next move, and its step unless it ends the episode. A careless guide passes over all damage."""
    left = [job for job in jobs(guide) if not (guide.careless and job.chore.wrong)]
    if lost := next((job.chore for job in left if job.chore.steps is None), None):
        thought = f"{sentence(lost.wrong)} The app offers no way to undo that, so I can't finish the task as asked."
        return Move(
            Action("terminate", status="failure"), thought, "Stopped, since the damage could not be undone."
        ), None
    if left and (step := next_step(guide, left[0])):
        return narrate(step, _situation(guide, left[0], step, dice), dice), step
    if (answer := answer_of(guide)) is not None:
        finding = sentence(guide.task.goal["look"]["finding"])
        closing = dice.choice(
            ("That answers the question.", "I can give that as the answer.", "That is what was asked.")
        )
        thought = f"{sentence(guide.screen.seen)} {finding} {closing}"
        return Move(Action("answer", text=answer), thought, f"Answered {quoted(answer)}."), None
    done = listed([lowered(check["says"]) for check in guide.task.goal["checks"]])
    thought = (
        f"{sentence(guide.screen.seen)} {sentence(dice.choice(('now {}', '{}', 'as requested, {}')).format(done))}"
    )
    return Move(Action("terminate", status="success"), f"{thought} {dice.choice(ENDINGS)}", "Finished the task."), None


def narrate(step: Step, situation: str, dice: Random) -> Move:
    doing, did = VERBS[step.verb]
    reason = dice.choice(REASONS[:BRIEF] if ". " in situation else REASONS)
    words = {"aim": step.aim, "verb": step.verb, "object": step.object, "doing": doing, "Doing": doing.capitalize()}
    return Move(step.action, f"{situation} {reason.format(**words)}", f"{did} {step.object} to {step.aim}.")


def recount(action: Action, screen: Screen) -> str:
    """What anyone's action did on that screen, as a clause with no subject."""
    if action.kind in ("click", "long_press") and action.point:
        control = screen.hit(action.point)
        name = quoted(control.label) if control and control.action != "nothing" else "an empty part of the screen"
        return f"{'tapped' if action.kind == 'click' else 'long-pressed'} {name}"
    if action.kind == "type":
        return f"typed {quoted(action.text or '')}"
    return lowered(describe(action, SIZE).removesuffix("."))


def _situation(guide: Guide, job: Job, step: Step, dice: Random) -> str:
    """One or two sentences on what is on the screen, and on what is wrong."""
    seen, look = dice.choice(OPENINGS).format(guide.screen.seen), guide.task.goal["look"]
    if step.wrong:
        return sentence(f"{seen}, but {step.wrong}")
    if step.remark and (step.verb == "scroll" or not job.chore.wrong):
        seen += f", {'but' if step.verb == 'scroll' else 'and'} {step.remark}"
    if job.chore.wrong:
        return f"{sentence(job.chore.wrong)} {sentence(seen)}"
    if answer_of(guide) is None and has_looked(guide):
        copying = step.action.text is not None and step.action.text in look["finding"]
        if copying or (guide.state["ui"]["front"] == look["app"] and guide.at(look["route"])):
            return f"{sentence(seen)} {sentence(look['finding'])}"
    if step.aim != job.chore.aim and (step.retreat or step.verb == "scroll" or dice.random() < 0.4):
        return f"{sentence(seen)} {dice.choice(DETOURS if step.retreat else PURPOSES).format(job.chore.aim)}"
    return sentence(seen)
