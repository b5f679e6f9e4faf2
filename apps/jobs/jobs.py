"""The one Celery task: run items of a job."""

import logging
import time
from dataclasses import asdict

from celery import shared_task
from django.db import close_old_connections, connection, transaction

from apps.core.errors import Ambiguous, InputError
from apps.core.text import storable
from apps.jobs.heartbeat import heartbeat
from apps.jobs.kinds import kind_get
from apps.jobs.leases import Interrupted, Lease
from apps.jobs.models import Item
from apps.jobs.services import job_dispatch, job_settle

log = logging.getLogger(__name__)

TURN_SECONDS = 5
MAX_ATTEMPTS = 5


@shared_task(name="jobs.run")
def run(job_id: int, queue: str) -> None:
    try:
        _take_turn(job_id, queue)
    finally:
        connection.close()  # a worker has many threads, and the idle ones need none


def _take_turn(job_id: int, queue: str) -> None:
    turn_ends = time.monotonic() + TURN_SECONDS
    while lease := Lease.claim(job_id):
        _run_item(lease, queue)
        if time.monotonic() > turn_ends:  # go to the back of the queue, so that other jobs get a turn
            job_dispatch(job_id, queue)
            return
    job_settle(job_id)


def _run_item(lease: Lease, queue: str) -> None:
    if lease.item.attempts > MAX_ATTEMPTS:
        lease.fail(f"A worker stopped {MAX_ATTEMPTS} times on the same item; it may have run out of memory.")
        return
    try:
        with heartbeat(lease):
            if lease.item.is_plan:
                _plan(lease, queue)
            else:
                kind_get(lease.job.kind).work(lease)
    except Interrupted:
        lease.release()
    except Ambiguous as error:
        lease.fail(storable(str(error)), {"option": error.option, "choices": [asdict(c) for c in error.choices]})
    except InputError as error:
        lease.fail(storable(str(error)))
    except Exception as error:
        log.exception("Job %s, item %s", lease.job.pk, lease.item.pk)
        close_old_connections()
        lease.fail(storable(f"{type(error).__name__}: {error}".partition("\n")[0]))


def _plan(lease: Lease, queue: str) -> None:
    kind = kind_get(lease.job.kind)
    payloads, result = kind.plan(lease)
    with transaction.atomic():
        items = Item.objects.bulk_create((Item(job=lease.job, payload=each) for each in payloads), batch_size=200)
        lease.complete(result)
    job_dispatch(lease.job.pk, queue, min(kind.runners(lease.job), len(items)) - 1)
