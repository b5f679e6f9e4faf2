"""Which tasks a rollout takes, and episodes as they are shown."""

from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from apps.core.filtering import filtered
from apps.core.models import Project
from apps.endpoints.selectors import usage
from apps.jobs.models import Job, Status
from apps.rollouts.models import UNFINISHED, Episode
from apps.rollouts.options import RolloutOptions
from apps.tasks.identity import name_key
from apps.tasks.models import Decision, Task
from apps.tasks.selectors import TaskFilter, app_names
from apps.trajectories.models import Step, Trajectory

ONLY = {"all": None, "new": Q(is_error=False) & ~Q(script_key=UNFINISHED), "unsolved": Q(outcome=True)}
"""For each choice, the trajectories that take a task out of it."""
RECENT = 12
MOST_LIVE = 300


def runnable_tasks(project: Project, options: RolloutOptions) -> QuerySet[Task]:
    query = {name: getattr(options, name) for name in ("search", "app", "decision") if getattr(options, name)}
    if options.app:
        query["app"] = {name_key(app): app for app in app_names(project)}.get(name_key(options.app), options.app)
    tasks = filtered(TaskFilter, project.tasks.exclude(decision=Decision.REJECTED).filter(is_cut=False), query)
    for_device = Q(setup__device=options.device)
    tasks = tasks.filter(for_device if options.is_scripted else for_device | Q(setup_key=""))
    if options.tasks:
        tasks = tasks.filter(id__in=options.tasks)
    if had := ONLY[options.only]:
        tasks = tasks.exclude(Exists(Trajectory.objects.filter(had, task=OuterRef("pk"))))
    return tasks.order_by("id")[: options.limit]


def episode_rows() -> QuerySet[Episode]:
    related = ("project", "task", "controller", "trajectory__project", "trajectory__final_screenshot")
    return Episode.objects.select_related(*related).defer("start", "task__details")


def wall_versions(project: Project, job_id: int | None = None) -> dict[int, int]:
    """The version of each episode that is live, and of the latest that have ended."""
    rows = project.episodes.filter(**{"job_id": job_id} if job_id else {}).values_list("id", "version")
    ended = rows.filter(ended_at__isnull=False).order_by("-ended_at")[:RECENT]
    return dict(rows.filter(ended_at=None).order_by("id")[:MOST_LIVE].union(ended, all=True))


def rollout_summary(job: Job) -> dict[str, Any]:
    """An error is no verdict, and neither is a stop: both stay out of `succeeded` and `failed`."""
    stopped, done = Q(item__result__stopped=True), Q(item__status=Status.DONE)
    succeeded = done & Q(trajectory__outcome=True)
    counts = job.episodes.filter(item__isnull=False).aggregate(
        done=Count("id", filter=done),
        stopped=Count("id", filter=stopped),
        succeeded=Count("id", filter=succeeded),
        only_claimed=Count("id", filter=succeeded & Q(trajectory__decided_by="claimed")),
        repeats=Count("id", filter=Q(is_repeat=True)),
        steps=Sum(F("trajectory__step_count") - Coalesce("trajectory__forked_at", 0), default=0),
    )
    done_count, errors = counts.pop("done"), job.items.filter(is_plan=False, status=Status.FAILED).count()
    own_steps = Step.objects.filter(
        trajectory__episodes__job=job, trajectory__episodes__item__isnull=False, origin=None
    )
    return {
        "episodes": done_count + errors,
        "failed": done_count - counts["succeeded"] - counts["stopped"],
        "errors": errors,
        **counts,
        "interventions": own_steps.filter(monitor__intervened=True).count(),
        "tool_calls": own_steps.filter(action__kind="tool").count(),
        **usage(job=job),
    }
