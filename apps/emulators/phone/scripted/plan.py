"""What is left to do for a task, over all apps, and the step with which each part of it goes on."""

from dataclasses import dataclass, replace

from apps.emulators.device import DeviceError
from apps.emulators.phone.app import App
from apps.emulators.phone.device import Phone
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.scripted.guide import Chore, Guide, Step, Steps


@dataclass(frozen=True)
class Job:
    app: App
    chore: Chore


def guide_for(phone: Phone) -> Guide:
    if not phone.task or not phone.task.goal:
        raise DeviceError("Scripted policies work only on the tasks that the built-in phone made.")
    return Guide(phone.task, phone.state, phone.screen)


def answer_of(guide: Guide) -> str | None:
    return next((check["value"] for check in guide.task.goal["checks"] if check["op"].startswith("answer")), None)


def jobs(guide: Guide) -> list[Job]:
    """Repairs come first, then looking up what the instruction leaves out, then the work."""
    found = [Job(app, chore) for app in APPS.values() for chore in app.chores(guide)]
    repairs, work = [job for job in found if job.chore.wrong], [job for job in found if not job.chore.wrong]
    look = guide.task.goal["look"]
    if look and (answer_of(guide) is not None or (work and not has_looked(guide))):
        app = APPS[look["app"]]
        work.insert(0, Job(app, Chore(look["aim"], _look(guide, app))))
    return repairs + work


def has_looked(guide: Guide) -> bool:
    """An app keeps its pages when it is left, so its stack shows whether the place was visited."""
    look = guide.task.goal["look"]
    frames = guide.state["ui"]["stacks"].get(look["app"], []) if look else []
    return any(frame["route"] == look["route"] and look["args"].items() <= frame["args"].items() for frame in frames)


def next_step(guide: Guide, job: Job) -> Step | None:
    """None when the job is to look at something that is in view, or cannot be done."""
    if job.chore.steps is None:
        return None
    return next(_enter(guide, job), None) or next(job.chore.steps, None)


def _enter(guide: Guide, job: Job) -> Steps:
    ui, app = guide.state["ui"], job.app
    if ui["front"] == app.id and not ui["overview"]:
        return
    if guide.offers("launch", app=app.id):
        yield from guide.tap(job.chore.aim, "launch", app=app.id)
    yield replace(guide.press("Home", f"get to the home screen and open {app.name}"), retreat=True)


def _look(guide: Guide, app: App) -> Steps:
    look = guide.task.goal["look"]
    yield from app.visit(guide, look["route"], **look["args"])
    if fact := guide.screen.find("fact", name=look["fact"]):
        yield from guide.reveal(fact)
