"""The reviews and revisions behind each sample."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from apps.reviews.models import StepReview, TaskReview, TrajectoryReview
from apps.tasks.models import TaskRevision
from apps.trajectories.models import StepRevision


def _ids_by(rows: QuerySet, column: str) -> dict[int, list[int]]:
    grouped = defaultdict(list)
    for owner, number in rows.order_by("id").values_list(column, "id"):
        grouped[owner].append(number)
    return grouped


class Provenance:
    """For one batch of trajectories. It names rows by id, so that no reviewer's name leaves with a dataset."""

    def __init__(self, trajectories: Sequence[Any]) -> None:
        ids, tasks = [each.id for each in trajectories], [each.task_id for each in trajectories]
        live = {"withdrawn_at": None}
        self.task_reviews = _ids_by(TaskReview.objects.filter(item__in=tasks, **live), "item")
        self.verdicts = _ids_by(TrajectoryReview.objects.filter(item__in=ids, **live), "item")
        self.labels = _ids_by(StepReview.objects.filter(item__trajectory__in=ids, **live), "item")
        self.task_revisions = _ids_by(TaskRevision.objects.filter(task__in=tasks), "task")
        self.revisions = _ids_by(StepRevision.objects.filter(step__trajectory__in=ids), "step")

    def entry(self, sample_id: str, trajectory: Any, step: Any) -> dict[str, Any]:
        return {
            "id": sample_id,
            "task": trajectory.task_id,
            "trajectory": trajectory.id,
            "step": step.id,
            "author": "human" if step.corrected_action else step.author,
            "model": step.model,
            "prompt_version": step.prompt_version,
            "corrected": step.corrected_action is not None,
            "verdict_source": trajectory.decided_by,
            "task_reviews": self.task_reviews.get(trajectory.task_id, []),
            "trajectory_reviews": self.verdicts.get(trajectory.id, []),
            "step_reviews": self.labels.get(step.id, []),
            "task_revisions": self.task_revisions.get(trajectory.task_id, []),
            "step_revisions": self.revisions.get(step.id, []),
        }
