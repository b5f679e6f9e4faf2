"""A command's job runs on a Celery worker of the command's own, which can read what the command can."""

import sys
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tqdm import tqdm

from apps.core.errors import InputError
from apps.jobs.kinds import kind_get
from apps.jobs.models import Job, Status
from apps.jobs.selectors import job_progress
from apps.jobs.services import job_cancel, jobs_revive
from openmobile_web.processes import Child, run_worker

BAR = "{desc} {percentage:3.0f}%|{bar:30}| {elapsed}<{remaining}"
tqdm.monitor_interval = 0  # no thread, since this process forks


def progress_bar(title: str, total: float) -> tqdm:
    """Shown once the work has taken a while, and cleared afterwards."""
    delay = 0.5 if sys.stderr.isatty() else 3
    return tqdm(desc=title, total=total, bar_format=BAR, delay=delay, leave=False, mininterval=0.3, miniters=0)


def run_job(start: Callable[[str], Job]) -> Job:
    """Raises InputError unless the job ends well."""
    job = await_job(start)
    if job.status != Status.DONE:
        raise InputError(job.error or f"Job {job.pk} was cancelled.")
    return job


def await_job(start: Callable[[str], Job]) -> Job:
    """`start` is given the queue to send the job to."""
    queue = f"command-{uuid.uuid4().hex}"
    job = start(queue)
    kind_get(job.kind)  # the worker inherits the loaded modules
    worker = Child(partial(run_worker, queue))
    try:
        _wait(job, worker, queue)
    except (KeyboardInterrupt, SystemExit) as stop:
        with suppress(InputError):
            job_cancel(job)
        raise InputError(f"Interrupted. `openmobile job resume {job.pk}` does the rest.") from stop
    finally:
        worker.stop()
    job.refresh_from_db()
    if job.status == Status.DONE:
        kind_get(job.kind).close(job)  # the worker may have been stopped just before it did
    return job


def _wait(job: Job, worker: Child, queue: str) -> None:
    began = time.monotonic()
    with progress_bar(job.title, 1) as bar:
        while True:
            worker.keep_alive()
            waited = time.monotonic() - began
            time.sleep(min(0.3, 0.01 + waited / 30))
            job.refresh_from_db(fields=["status"])
            if not job.is_active:
                return
            if waited > 0.5:
                bar.update(job_progress(job).fraction - bar.n)
                jobs_revive(queue, pk=job.pk)
