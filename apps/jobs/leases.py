"""An item is claimed with one conditional update and an expiry, and only its holder can finish it."""

import os
import socket
import uuid
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from apps.jobs.models import ACTIVE, Item, Job, Status

LEASE = timedelta(seconds=30)


class Interrupted(Exception):
    """The job was cancelled, or the item now belongs to another worker."""


def process_name(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}:"


class Lease:
    def __init__(self, job: Job, item: Item) -> None:
        self.job = job
        self.item = item
        self.fraction = 0.0
        self.is_interrupted = False

    @classmethod
    def claim(cls, job_id: int) -> "Lease | None":
        free = Item.objects.filter(Q(leased_until=None) | Q(leased_until__lt=Now()), status__in=ACTIVE)
        free = free.filter(job_id=job_id, job__status__in=ACTIVE).select_related("job__project").order_by("id")
        with transaction.atomic():
            item = free.select_for_update(skip_locked=True, of=["self"]).first()
            if item is None:
                return None
            item.holder, item.attempts = process_name(os.getpid()) + uuid.uuid4().hex, item.attempts + 1
            Item.objects.filter(pk=item.pk).update(
                status=Status.RUNNING, holder=item.holder, attempts=item.attempts, leased_until=Now() + LEASE
            )
        if item.job.status == Status.QUEUED:
            Job.objects.filter(pk=job_id, status=Status.QUEUED).update(status=Status.RUNNING, started_at=Now())
        return cls(item.job, item)

    @property
    def _held(self) -> QuerySet[Item]:
        return Item.objects.filter(pk=self.item.pk, holder=self.item.holder, status=Status.RUNNING)

    def progress(self, done: int, total: int) -> None:
        self.fraction = done / max(total, 1)
        self.check()

    def check(self) -> None:
        """Cheap enough for any loop. Raises Interrupted when the work should stop."""
        if self.is_interrupted:
            raise Interrupted

    def hold_job(self) -> None:
        """Until the transaction ends, the job cannot be cancelled. Raises Interrupted if it has been."""
        with connection.cursor() as cursor:
            cursor.execute("SELECT status FROM jobs_job WHERE id = %s FOR SHARE", [self.job.pk])
            if cursor.fetchone()[0] not in ACTIVE:
                raise Interrupted

    def complete(self, result: dict[str, Any]) -> None:
        if not self._held.update(status=Status.DONE, result=result, payload={}, fraction=1, leased_until=None):
            raise Interrupted

    def fail(self, error: str, question: dict[str, Any] | None = None) -> None:
        self._held.update(status=Status.FAILED, error=error, question=question, leased_until=None)

    def release(self) -> None:
        self._held.update(status=Status.QUEUED, leased_until=None, fraction=0, attempts=F("attempts") - 1)


def items_release(process: str) -> None:
    """End the leases of a process that is known to be dead."""
    Item.objects.filter(status=Status.RUNNING, holder__startswith=process).update(leased_until=None)
