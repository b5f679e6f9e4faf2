"""One thread and one statement keep all of a process's leases alive, however many items it runs."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, connection

from apps.jobs.leases import LEASE, Lease
from apps.jobs.models import ACTIVE

SECONDS = 0.4
RENEW = """
    UPDATE jobs_item item
    SET leased_until = statement_timestamp() + make_interval(secs => %s), fraction = beat.fraction
    FROM unnest(%s::bigint[], %s::text[], %s::float8[]) beat(id, holder, fraction), jobs_job job
    WHERE item.id = beat.id AND item.holder = beat.holder AND item.status = 'running' AND job.id = item.job_id
    RETURNING item.holder, job.status
"""

_beating: set[Lease] = set()
_lock = threading.Lock()
_thread: threading.Thread | None = None


@contextmanager
def heartbeat(lease: Lease) -> Iterator[None]:
    """Meanwhile, extend the lease, publish its progress and notice a cancellation."""
    global _thread
    with _lock:
        _beating.add(lease)
        if not (_thread and _thread.is_alive()):
            _thread = threading.Thread(target=_beat, daemon=True)
            _thread.start()
    try:
        yield
    finally:
        with _lock:
            _beating.remove(lease)


def _beat() -> None:
    while True:
        time.sleep(SECONDS)
        with _lock:
            leases = list(_beating)
        try:
            if leases:
                _renew(leases)
        except DatabaseError:
            connection.close()


def _renew(leases: list[Lease]) -> None:
    columns = zip(*((lease.item.pk, lease.item.holder, lease.fraction) for lease in leases), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(RENEW, [LEASE.total_seconds(), *map(list, columns)])
        statuses = dict(cursor.fetchall())
    for lease in leases:
        lease.is_interrupted = statuses.get(lease.item.holder) not in ACTIVE
