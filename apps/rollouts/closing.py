"""Ending episodes: with a verdict, or broken off in a state from which they can go on."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from apps.core.database import lock_content
from apps.core.text import fingerprint
from apps.jobs.leases import Interrupted, Lease
from apps.rollouts.broadcast import announce_stored
from apps.rollouts.loop import Ending
from apps.rollouts.models import Episode, Mode
from apps.trajectories.models import Step, Trajectory

NO_ORDERS = {"controller": None, "steps_allowed": 0, "wants_expert": False, "wants_stop": False, "pending": None}


def _end(episode: Episode, note: str, trajectory: dict[str, Any]) -> Trajectory | None:
    """Returns its trajectory, unless that has no step of its own and so is dropped."""
    ended = {"mode": Mode.ENDED, "ended_at": Now(), "holder": "", "note": note, "version": F("version") + 1}
    Episode.objects.filter(pk=episode.pk).update(**ended, **NO_ORDERS)
    rows = Trajectory.objects.filter(episodes=episode)
    rows.update(is_running=False, ending=note, **trajectory)
    kept = rows.first()
    if kept and kept.step_count <= (kept.forked_at or 0):
        kept.delete()
        kept = None
    transaction.on_commit(partial(announce_stored, episode.pk, kept.step_count - 1 if kept else None))
    return kept


@transaction.atomic
def episodes_break_off(episodes: QuerySet[Episode], reason: str, is_error: bool = False) -> None:
    for episode in episodes.filter(ended_at=None).select_for_update(no_key=True).defer("start").order_by("id"):
        _end(episode, reason, {"is_error": is_error})


@transaction.atomic
def episode_finish(lease: Lease, episode_id: int, steps: list[Step], ending: Ending) -> None:
    lock_content(lease.job.project_id)
    held = Episode.objects.filter(pk=episode_id, holder=lease.item.holder)
    episode = held.select_for_update(no_key=True).defer("start").first()
    if episode is None:
        raise Interrupted
    verdicts = {"claimed_verdict": ending.claimed, "verifier_verdict": ending.verified}
    key = fingerprint(*(repr(_identity(step)) for step in steps))
    trajectory = _end(episode, ending.reason, {**verdicts, "verification": ending.verification, "script_key": key})
    if trajectory:
        trajectory.steps.filter(index=trajectory.step_count - 1, had_effect=False).update(had_effect=True)
        if twin := _twin(trajectory):
            Episode.objects.filter(pk=episode_id).update(trajectory=twin, is_repeat=True)
            trajectory.delete()
    lease.complete({"stopped": ending.is_stopped})


def _identity(step: Step) -> tuple[Any, ...]:
    assert step.screenshot
    asked = step.monitor and step.monitor["intervened"]
    return step.screenshot.sha256, step.author, step.model, step.reply or step.pk, asked


def _twin(trajectory: Trajectory) -> Trajectory | None:
    """An earlier trajectory with the same content, unless somebody has already worked on this one."""
    same = ("task_id", "script_key", "goal", "ending", "is_evaluation", "verifier_verdict")
    twins = Trajectory.objects.filter(**{name: getattr(trajectory, name) for name in same}).exclude(pk=trajectory.pk)
    twin = twins.order_by("id").first()
    touched = trajectory.steps.filter(~Q(label="") | Q(revisions__isnull=False))
    return None if twin is None or touched.exists() or trajectory.forks.exists() else twin
