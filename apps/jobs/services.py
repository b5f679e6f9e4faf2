"""Postgres is the truth about a job. A Celery message only says "this job has work"."""

import logging
from datetime import timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Now
from kombu.exceptions import OperationalError

from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.text import storable
from apps.jobs.kinds import kind_get
from apps.jobs.models import ACTIVE, Item, Job, Status

log = logging.getLogger(__name__)

DEFAULT_QUEUE = settings.CELERY_TASK_DEFAULT_QUEUE
REVIVE_AFTER = timedelta(seconds=10)


def job_dispatch(job_id: int, queue: str, runners: int = 1) -> None:
    Job.objects.filter(pk=job_id).update(dispatched_at=Now())
    try:
        for _ in range(runners):
            current_app.send_task("jobs.run", args=[job_id, queue], queue=queue)
    except OperationalError as error:
        log.warning("Job %s waits for Redis: %s", job_id, error)


def job_start(
    project: Project, user: User | None, kind: str, title: str, options: dict[str, Any], queue: str = DEFAULT_QUEUE
) -> Job:
    with transaction.atomic():
        job = Job.objects.create(project=project, user=user, kind=kind, title=storable(title), options=options)
        Item.objects.create(job=job, is_plan=True)
    job_dispatch(job.pk, queue)
    return job


def _locked(job_id: int) -> Job:
    return Job.objects.select_for_update(no_key=True).get(pk=job_id)


@transaction.atomic
def job_cancel(job: Job) -> None:
    """Finished items stay, and running ones stop at their next chance."""
    job = _locked(job.pk)
    if not job.is_active:
        raise InputError(f"Job {job.pk} is not running; it is {job.status}.")
    _conclude(job, Status.CANCELLED)


def job_resume(job: Job, answers: dict[str, str], queue: str = DEFAULT_QUEUE) -> None:
    """Run exactly the items that have not finished."""
    kind = kind_get(job.kind)
    if unknown := sorted(set(answers) - set(kind.answers)):
        raise InputError(f"This job has no option {unknown[0]!r} to set.")
    with transaction.atomic():
        job = _locked(job.pk)
        if job.is_closed:
            raise InputError(f"Job {job.pk} {'is done' if job.status == Status.DONE else 'was discarded'}.")
        job.items.filter(status=Status.FAILED).update(status=Status.QUEUED, error="", question=None, attempts=0)
        job.options |= {name: kind.read_answer(name, value) for name, value in answers.items()}
        job.status, job.error, job.question, job.finished_at = Status.QUEUED, "", None, None
        job.save()
    job_dispatch(job.pk, queue, kind.runners(job))


@transaction.atomic
def job_discard(job: Job) -> None:
    """Give up on a stopped job. What it had already added stays."""
    job = _locked(job.pk)
    if job.is_active:
        raise InputError(f"Job {job.pk} is still running. Cancel it first.")
    job.question = None
    _close(job)


def job_settle(job_id: int) -> None:
    """Conclude the job if none of its items is left to run."""
    if Item.objects.filter(job_id=job_id, status__in=ACTIVE).exists():
        return
    with transaction.atomic():
        job = _locked(job_id)
        if job.is_closed or job.items.filter(status__in=ACTIVE).exists():
            return
        failed = job.items.filter(status=Status.FAILED).order_by("question", "id").first()
        if failed:
            job.error, job.question = failed.error, failed.question
        _conclude(job, Status.FAILED if failed else Status.DONE)


def _conclude(job: Job, status: Status) -> None:
    results = job.items.filter(status=Status.DONE).order_by("id").values_list("result", flat=True)
    kind = kind_get(job.kind)
    kind.stop(job)
    job.result = kind.summarize(job, results.iterator())
    job.status, job.finished_at = status, Now()
    job.save()
    if status == Status.DONE:
        _close(job)


def _close(job: Job) -> None:
    job.is_closed = True
    job.save(update_fields=["is_closed", "question"])
    transaction.on_commit(lambda: kind_get(job.kind).close(job), robust=True)


def jobs_revive(queue: str = DEFAULT_QUEUE, **only: Any) -> None:
    """Send again for jobs that nobody works on: their message was lost, or their worker died."""
    leased = Item.objects.filter(job=OuterRef("pk"), status=Status.RUNNING, leased_until__gt=Now())
    idle = Job.objects.filter(~Exists(leased), status__in=ACTIVE, dispatched_at__lt=Now() - REVIVE_AFTER, **only)
    for job in idle:
        job_dispatch(job.pk, queue, kind_get(job.kind).runners(job))
