"""Storing a trajectory, or adding to the one that it repeats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from apps.core.database import lock_content
from apps.core.errors import InputError
from apps.core.models import Project, Screenshot
from apps.core.pixels import Size
from apps.emulators.actions import Action
from apps.emulators.elements import Element, target_of
from apps.tasks.identity import Draft
from apps.tasks.services import task_for_goal
from apps.trajectories.dialects import Frame
from apps.trajectories.drafts import StepDraft, TrajectoryDraft
from apps.trajectories.effects import claim, effects
from apps.trajectories.models import Step, StepRevision, Trajectory

Screens = Sequence[Screenshot | None]


@dataclass(frozen=True)
class Reading:
    """How to take one import's trajectories."""

    coordinates: str
    frame: Callable[[Size], Frame]
    is_stated: bool = False
    """A person chose `coordinates`, so they replace an earlier reading."""
    benchmark: str = ""
    is_evaluation: bool = False


@dataclass
class Added:
    invalid_steps: list[Step]
    tasks: int = 0
    trajectories: int = 0
    steps: int = 0
    rewrites: int = 0
    was_reread: bool = False


@transaction.atomic
def trajectory_add(project: Project, draft: TrajectoryDraft, screens: Screens, reading: Reading) -> Added:
    lock_content(project.pk)
    known = _repeated(project, draft, screens)
    if known is None and not any(screens):
        raise InputError(f"none of its screenshots can be read: {draft.unreadable}")
    trajectory, stored, is_new_task = (*known, False) if known else _create(project, draft, screens, reading)
    added = Added([], tasks=int(is_new_task), trajectories=int(not known))
    added.was_reread = reading.is_stated and any(screens) and reading.coordinates != trajectory.coordinates
    fresh = [
        Step(trajectory=trajectory, index=index, reply=step.reply, author=step.author, model=step.model)
        for index, step in enumerate(draft.steps[len(stored) :], len(stored))
    ]
    steps, before = stored + fresh, [_state(step) for step in stored]
    for step, given, screen in zip(steps, draft.steps, screens, strict=False):
        step.screenshot = step.screenshot or screen
        step.elements, step.monitor = (max(step.elements, given.elements, key=len), step.monitor or given.monitor)
    _read_replies(steps, draft.steps, reading, start=0 if added.was_reread else len(stored))
    if added.was_reread:
        trajectory.coordinates = reading.coordinates
    trajectory.is_evaluation |= reading.is_evaluation or bool(reading.benchmark)
    _derive(trajectory, steps)
    revisions = _take_rewrites(steps, draft.steps)
    Step.objects.bulk_create(fresh)
    changed = [step for step, state in zip(stored, before, strict=True) if _state(step) != state]
    Step.objects.bulk_update(changed, FILLED_IN)
    StepRevision.objects.bulk_create(revisions)
    added.steps, added.rewrites = len(fresh), len(revisions)
    added.invalid_steps = [step for step in fresh if step.problem]
    return added


FILLED_IN = ["screenshot", "elements", "monitor", "action", "problem", "target", "had_effect"]
FILLED_IN += ["rewritten_thought", "rewritten_conclusion"]


def _state(step: Step) -> list[object]:
    return [getattr(step, name) for name in FILLED_IN]


def _repeated(project: Project, draft: TrajectoryDraft, screens: Screens) -> tuple[Trajectory, list[Step]] | None:
    """Same goal and replies, and the same image wherever both have one."""
    twins = project.trajectories.filter(script_key=draft.script_key)
    images = Step.objects.filter(trajectory__in=twins).values_list("trajectory_id", "index", "screenshot_id")
    offered = {index: screen.pk for index, screen in enumerate(screens) if screen}
    seen, differing = set(), set()
    for twin_id, index, screenshot_id in images:
        seen.add(twin_id)
        if screenshot_id and offered.get(index, screenshot_id) != screenshot_id:
            differing.add(twin_id)
    matches = seen - differing
    if len(matches) > 1 and not any(screens):
        raise InputError("without its screenshots it matches several trajectories")
    if not matches:
        return None
    twin = twins.get(pk=min(matches))
    return twin, list(twin.steps.select_related("screenshot").order_by("index"))


def _create(
    project: Project, draft: TrajectoryDraft, screens: Screens, reading: Reading
) -> tuple[Trajectory, list[Step], bool]:
    identity = " ".join([draft.script_key, *(screen.sha256 for screen in screens if screen)])
    task = Draft(draft.goal, benchmark=reading.benchmark, source=draft.source)
    task_id, is_new_task = task_for_goal(project, task, cut_from=identity if draft.is_cut else "")
    fields = {name: getattr(draft, name) for name in ("name", "source", "goal", "script_key", "ending", "is_error")}
    trajectory = project.trajectories.create(task_id=task_id, coordinates=reading.coordinates, **fields)
    return trajectory, [], is_new_task


def _read_replies(steps: list[Step], drafts: list[StepDraft], reading: Reading, start: int) -> None:
    size = next(step.screenshot.size for step in steps if step.screenshot)
    for step, draft in zip(steps, drafts, strict=False):
        size = step.screenshot.size if step.screenshot else size
        if step.index >= start:
            reply = draft.parts.read(reading.frame(size))
            step.thought, step.conclusion, step.problem = reply.thought, reply.conclusion, reply.problem
            step.action = reply.action and reply.action.as_json()


def summary_of(steps: Sequence[Step]) -> dict[str, Any]:
    return {
        "authors": "".join(step.author[0] for step in steps),
        "step_count": len(steps),
        "interventions": sum(step.intervened for step in steps),
    }


def _derive(trajectory: Trajectory, steps: list[Step]) -> None:
    actions = [Action.from_json(step.action) if step.action else None for step in steps]
    contents = [step.screenshot.content if step.screenshot else None for step in steps]
    for step, action, had_effect in zip(steps, actions, effects(actions, contents), strict=True):
        target = target_of(action, map(Element._make, step.elements))
        step.had_effect, step.target = had_effect, target and list(target)
    Trajectory.objects.filter(pk=trajectory.pk).update(
        coordinates=trajectory.coordinates,
        is_evaluation=trajectory.is_evaluation,
        **summary_of(steps),
        cover=[step.screenshot.sha256 for step in steps if step.screenshot][-1],
        claimed_verdict=None if trajectory.is_error else claim(actions[-1]),
    )


def _take_rewrites(steps: list[Step], drafts: list[StepDraft]) -> list[StepRevision]:
    if not any(draft.rewrites for draft in drafts):
        return []
    earlier = StepRevision.objects.filter(step__trajectory=steps[0].trajectory, user=None)
    seen = set(earlier.values_list("step__index", "field", "value"))
    revisions = []
    for step, draft in zip(steps, drafts, strict=False):
        for field, text in draft.rewrites.items():
            if (step.index, field, text) not in seen:
                setattr(step, f"rewritten_{field}", text)
                revisions.append(StepRevision(step=step, field=field, value=text))
    return revisions
