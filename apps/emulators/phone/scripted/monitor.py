"""Judges a learner's last step from the states before and after it. It knows nothing of who the learner is."""

from dataclasses import dataclass
from functools import partial

from apps.emulators.actions import Action
from apps.emulators.device import Json
from apps.emulators.phone import system
from apps.emulators.phone.device import Phone
from apps.emulators.phone.display import lay_out
from apps.emulators.phone.lettering import lowered, quoted, sentence
from apps.emulators.phone.scripted.expert import recount
from apps.emulators.phone.scripted.guide import Guide
from apps.emulators.phone.scripted.plan import Job, answer_of, guide_for, jobs, next_step
from apps.emulators.phone.verifier import holds


@dataclass
class Finding:
    intervene: bool
    reason: str
    summary: str
    """Where the task stands."""


def monitor_check(phone: Phone, before: Json | None, last: Action | None, proposed: Action | None = None) -> Finding:
    now = guide_for(phone)
    met = _met(now)
    summary = f"{sentence(now.screen.seen)} Requirements met: {len(met)} of {len(now.task.goal['checks'])}."
    if proposed and proposed.kind in ("answer", "terminate"):
        fault = _fault_of_ending(phone, now, proposed)
        return Finding(bool(fault), fault or "The task is done as asked, so the episode may end.", summary)
    if before is None or last is None:
        return Finding(False, "There is no step to judge yet.", summary)
    then = Guide(now.task, before, partial(lay_out, before))
    fault = _fault_of_step(then, now)
    if not fault or _is_solution(then, last):
        return Finding(False, "The last step did no harm, and the task can be finished from here.", summary)
    joint = " " if fault.startswith("and ") and not fault.startswith("and now") else ", "
    return Finding(True, f"The learner {recount(last, then.screen)}{joint}{fault}.", summary)


def _met(guide: Guide) -> list[str]:
    start, end = guide.task.state["apps"], guide.state["apps"]
    return [check["says"] for check in guide.task.goal["checks"] if holds(check, start, end)]


def _fault_of_ending(phone: Phone, now: Guide, proposed: Action) -> str:
    verdict = phone.verify(proposed.text)
    assert verdict
    if proposed.status == "failure":
        return f"The learner wants to give up, although the task {'is done' if verdict.passed else 'is still open'}."
    if answer_of(now) is not None and proposed.kind == "terminate":
        return "The learner wants to stop without answering the question."
    if unmet := [says for says, met in verdict.checks if not met]:
        if answer_of(now) is not None:
            return f"The learner wants to answer {quoted(proposed.text or '')}, which is not what the phone shows."
        return f"The learner wants to stop, but it is not yet true that {lowered(unmet[0])}."
    if verdict.side_effects:
        damage = [job.chore.wrong for job in jobs(now) if job.chore.wrong] or verdict.side_effects
        return f"The learner wants to stop, but {lowered(damage[0])}."
    return ""


def _fault_of_step(then: Guide, now: Guide) -> str:
    """As a clause that follows what the learner did."""
    if all(then.state[part] == now.state[part] for part in ("apps", "ui")):
        return "which had no effect"
    if (
        (was := system.front(then.state))
        and (session := system.front(now.state))
        and _is_padded(was.form, session.form)
    ):
        return "which only added more blank space"
    left = jobs(now)
    damage = [job for job in left if job.chore.wrong]
    if then.state["apps"] != now.state["apps"]:
        known = {job.chore.wrong for job in jobs(then)}
        if fresh := [job for job in damage if job.chore.wrong not in known]:
            return f"and now {fresh[0].chore.wrong}"
        if undone := [says for says in _met(then) if says not in _met(now)]:
            return f"so it is no longer true that {lowered(undone[0])}"
        return ""
    if left:
        return _fault_of_place(then, now, damage or left) or _fault_of_retreat(then, now)
    if _is_deciding(now) and not _is_deciding(then):
        return f"and now {now.screen.seen}, although the task is already done"
    return ""


def _is_padded(before: Json, form: Json) -> bool:
    """Whether a text that already ended in two blanks got nothing but further ones."""
    texts = [(old, form.get(name)) for name, old in before.items() if isinstance(old, str) and old[-2:].isspace()]
    return any(new and len(new) > len(old) > 1 and new.rstrip() == old.rstrip() for old, new in texts)


def _is_deciding(guide: Guide) -> bool:
    """Whether a dialog or a draft is open, where the next tap may change data."""
    session = system.front(guide.state)
    route = session and session.app.routes[session.frame["route"]]
    return bool(route and (route.template is None or route.leave))


def _fault_of_retreat(then: Guide, now: Guide) -> str:
    """Closing the very dialog or draft in which the next part of the task gets done."""
    was, session = system.front(then.state), system.front(now.state)
    if not (was and session and _is_deciding(then)) or len(session.stack) >= len(was.stack):
        return ""
    for job in jobs(then)[:1]:
        if (step := next_step(then, job)) and not step.retreat:
            return f"and so closed what it needed in order to {job.chore.aim}"
    return ""


def _fault_of_place(then: Guide, now: Guide, left: list[Job]) -> str:
    was, session = system.front(then.state), system.front(now.state)
    chore, needed = left[0].chore, {job.app.id for job in left}
    purpose = f"although {chore.wrong}" if chore.wrong else f"which does not help to {chore.aim}"
    if not session:
        gone = was and needed == {was.app.id} and not now.state["ui"]["overview"]
        return f"and left {left[0].app.name} with the task unfinished" if gone else ""
    if session.app.id not in needed:
        look = now.task.goal["look"]
        if look and look["app"] == session.app.id and not chore.wrong:
            return ""
        stayed = was and was.app is session.app
        if stayed and was and len(session.stack) <= len(was.stack):
            return ""
        return f"and {'went deeper into' if stayed else 'opened'} {session.app.name}, {purpose}"
    if not was or was.app is not session.app:
        return ""
    steps = [next_step(now, job) for job in left if job.app is session.app]
    if any(not step or not (step.retreat or step.wrong) for step in steps):
        return ""
    if any(was.frame[part] != session.frame[part] for part in ("route", "args")):
        hub = session.app.routes[session.frame["route"]].hub
        backed_out = len(session.stack) < len(was.stack) or now.offers("discard")
        return "" if hub or backed_out else f"and now {now.screen.seen}, {purpose}"
    if was.form == session.form:
        return ""
    erasing = all(str(was.form.get(name, "")).startswith(str(value)) for name, value in session.form.items())
    slips = [step.wrong for step in steps if step and step.wrong]
    return "" if erasing else f"and now {slips[0]}" if slips else purpose


def _is_solution(then: Guide, last: Action) -> bool:
    """Whether the expert could have done the same."""
    for job in jobs(then):
        if (step := next_step(then, job)) and step.action.kind == last.kind:
            if step.action == last:
                return True
            if last.kind == "click" and last.point and step.action.point:
                control = then.screen.hit(last.point)
                if control and "percent" not in control.args and control is then.screen.hit(step.action.point):
                    return True
        if job.chore.wrong:
            break
    return False
