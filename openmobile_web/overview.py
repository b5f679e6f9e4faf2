"""A project at a glance, across all layers."""

from typing import Any

from django.db.models import Count, F, Q, Sum

from apps.core.models import Project
from apps.reviews.models import TaskReview
from apps.screens.models import Transition
from apps.tasks.models import Decision
from apps.trajectories.selectors import STATES


def project_stats(project: Project) -> dict[str, int]:
    tasks = project.tasks.aggregate(
        tasks=Count("id"),
        tasks_kept=Count("id", filter=Q(decision=Decision.ACCEPTED)),
        tasks_unrated=Count("id", filter=Q(decision="")),
        cut_goals=Count("id", filter=Q(is_cut=True)),
    )
    trajectories = project.trajectories.aggregate(
        trajectories=Count("id"),
        steps=Sum("step_count", default=0),
        **{name: Count("id", filter=STATES[name]) for name in ("succeeded", "reviewed", "unreviewed")},
    )
    return {
        **tasks,
        **trajectories,
        "screens": project.screens.count(),
        "transitions": Transition.objects.filter(walk__project=project).count(),
        "functionalities": 0,  # nothing in this release makes them
        "task_reviews": TaskReview.objects.filter(item__project=project, withdrawn_at=None).count(),
        "exported": project.datasets.order_by("-version").values_list("samples", flat=True).first() or 0,
    }


def success_by_app(project: Project) -> list[Any]:
    """A run that ended in an error says nothing of the agent, and stays out."""
    succeeded = STATES["succeeded"]
    counts = {
        "runs": Count("id"),
        "succeeded": Count("id", filter=succeeded),
        "claimed": Count("id", filter=succeeded & Q(decided_by="claimed")),
        "undecided": Count("id", filter=STATES["undecided"]),
    }
    runs = project.trajectories.filter(is_running=False).exclude(is_error=True, decided_by="")
    return list(runs.values(app=F("task__app")).annotate(**counts).order_by("-runs", "app")[:30])
