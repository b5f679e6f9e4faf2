from dataclasses import dataclass

from django.db.models import Avg, Count, Q
from django.utils import timezone

from apps.jobs.models import Job, Status


@dataclass(frozen=True)
class Progress:
    fraction: float
    items: int
    items_done: int
    items_failed: int
    seconds_left: int | None


def job_progress(job: Job) -> Progress:
    counts = job.items.filter(is_plan=False).aggregate(
        fraction=Avg("fraction", default=0),
        items=Count("id"),
        items_done=Count("id", filter=Q(status=Status.DONE)),
        items_failed=Count("id", filter=Q(status=Status.FAILED)),
    )
    fraction, seconds_left = counts["fraction"], None
    if job.status == Status.RUNNING and job.started_at and fraction > 0.02:
        seconds_left = round((timezone.now() - job.started_at).total_seconds() * (1 - fraction) / fraction)
    return Progress(**counts, seconds_left=seconds_left)
