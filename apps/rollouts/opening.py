"""Putting a device and a trajectory where an episode begins: at the task's start, at a fork, or where it broke off."""

from dataclasses import dataclass, replace
from itertools import chain

from django.db import transaction
from django.db.models import F
from django.utils.text import slugify

from apps.core.screenshots import original_read, screenshot_store
from apps.core.text import fingerprint
from apps.emulators.actions import Action
from apps.emulators.device import Device, Json, Setup
from apps.emulators.states import applied, changes
from apps.jobs.leases import Lease
from apps.rollouts.closing import episodes_break_off
from apps.rollouts.models import UNFINISHED, Episode, Mode
from apps.rollouts.moves import Past, Situation
from apps.rollouts.options import RolloutOptions
from apps.rollouts.selectors import episode_rows
from apps.tasks.models import Task, TaskSetup
from apps.trajectories.forking import steps_inherit
from apps.trajectories.intake import summary_of
from apps.trajectories.models import Step, Trajectory
from apps.trajectories.turns import history_entry


@dataclass
class Opened:
    episode: Episode
    steps: list[Step]
    situation: Situation


def episode_seed(task: Task, options: RolloutOptions, attempt: int) -> int:
    """From content alone, so that a seed gives the same episode in any project."""
    return int(fingerprint(str(options.seed), task.text_key.hex, task.setup_key, str(attempt))[:15], 16)


def past_of(step: Step) -> Past:
    assert step.screenshot
    action = Action.from_json(step.action) if step.action else None
    told = history_entry(step, step.screenshot.size, refined=False)
    return Past(step.author, action, told, step.intervened, bool(step.origin_id))


def episode_open(lease: Lease, options: RolloutOptions, task: Task, device: Device, seed: int) -> Opened:
    stored = TaskSetup.objects.filter(task=task).first()
    base = stored.state if stored else {}
    device.reset(Setup(stored.state, stored.goal) if stored else None)
    state = device.snapshot()
    episode = Episode(project=lease.job.project, job=lease.job, item=lease.item, task=task)
    episode.cast = {name: getattr(options, name) for name in ("strategy", "learner", "expert")}
    episode.start = None if state is None else list(changes(base, state))
    episode, source, count = _continued(episode, options)
    steps = list(source.steps.filter(index__lt=count).select_related("screenshot").order_by("index")) if source else []
    earlier_state = _restore(device, base, episode, steps) if source else None
    screen = device.observe()
    picture = screenshot_store(episode.project, screen.image, screen.pixels)
    screen = replace(screen, pixels=None)
    with transaction.atomic():
        lease.hold_job()  # so that a cancellation either sees this episode or prevents it
        trajectory = episode.trajectory or _new_trajectory(episode, options, seed, source, count)
        if source and source != trajectory:
            steps = steps_inherit(trajectory, steps)
        fields = {"is_running": True, "is_error": False, "ending": "", "final_screenshot": picture}
        Trajectory.objects.filter(pk=trajectory.pk).update(**summary_of(steps), **fields, cover=picture.sha256)
        _take_hold(episode, trajectory, lease, options)
    episode = episode_rows().get(pk=episode.pk)
    situation = Situation(trajectory.goal, screen, [past_of(step) for step in steps], earlier_state=earlier_state)
    if steps and (last := steps[-1].screenshot):
        situation.earlier_image = original_read(last.sha256, last.extension)
    return Opened(episode, steps, situation)


def _continued(fresh: Episode, options: RolloutOptions) -> tuple[Episode, Trajectory | None, int]:
    """The episode's row, and the trajectory and number of steps that it starts after."""
    earlier = Episode.objects.filter(item=fresh.item).first()
    if earlier and earlier.trajectory_id:
        Episode.objects.filter(pk=earlier.pk).update(holder="")  # a worker that lost the lease adds no more
        begun = Trajectory.objects.get(pk=earlier.trajectory_id)
        if earlier.start is not None and not begun.steps.filter(changes__isnull=True).exists():
            # A person's verdict must not come to cover steps that they never saw.
            earlier.trajectory = begun if begun.human_verdict is None else None
            return earlier, begun, begun.step_count
        episodes_break_off(Episode.objects.filter(pk=earlier.pk), "its worker stopped", is_error=True)
        Episode.objects.filter(pk=earlier.pk).update(item=None)
    elif earlier:
        earlier.start, fresh = fresh.start, earlier
    if options.fork is None:
        return fresh, None, 0
    step = Step.objects.select_related("trajectory").get(pk=options.fork)
    fresh.start = Episode.objects.filter(trajectory=step.trajectory).values_list("start", flat=True)[0]
    return fresh, step.trajectory, step.index


def _restore(device: Device, base: Json, episode: Episode, steps: list[Step]) -> Json | None:
    """Returns the state before the last of the steps."""
    before_last = applied(base, chain(episode.start or [], *(step.changes or [] for step in steps[:-1])))
    device.restore(applied(before_last, steps[-1].changes or []) if steps else before_last)
    return before_last if steps else None


def _new_trajectory(
    episode: Episode, options: RolloutOptions, seed: int, parent: Trajectory | None, count: int
) -> Trajectory:
    task, kind = episode.task, f"fork{count}-{options.strategy}" if parent else options.strategy
    return episode.project.trajectories.create(
        task=task,
        job=episode.job,
        name="_".join(filter(None, [slugify(task.app)[:40], kind, f"{seed:015x}"[:8]])),
        goal=task.instruction,
        script_key=UNFINISHED,
        source=f"rollout on {options.device}",
        is_evaluation=options.evaluation or bool(task.benchmark) or bool(parent and parent.is_evaluation),
        parent=parent,
        forked_at=count if parent else None,
    )


def _take_hold(episode: Episode, trajectory: Trajectory, lease: Lease, options: RolloutOptions) -> None:
    """An episode whose worker died keeps its orders; any other starts as the rollout says."""
    episode.trajectory, episode.holder = trajectory, lease.item.holder
    fields = ["trajectory", "holder", "start", "version"]
    if episode.pk is None or episode.ended_at:
        by_hand = options.strategy == "human"
        episode.mode = Mode.MANUAL if by_hand else Mode.PAUSED if options.paused else Mode.RUNNING
        episode.controller, episode.ended_at, episode.note = lease.job.user if by_hand else None, None, ""
        fields += ["mode", "controller", "ended_at", "note"]
    if episode.pk:
        episode.version = F("version") + 1
    episode.save(update_fields=fields if episode.pk else None)
