from itertools import islice

from apps.core.models import Project, User
from apps.core.text import counted
from apps.emulators.drivers import PHONE
from apps.jobs.kinds import JobKind
from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start
from apps.tasks.identity import Draft, setup_key
from apps.tasks.services import tasks_add

MAX_PHONE_TASKS = 50_000
BATCH = 200


def phone_tasks_start(project: Project, user: User | None, count: int, seed: int, queue: str = DEFAULT_QUEUE) -> Job:
    title = f"Make {counted(count, 'task')} for the built-in phone"
    return job_start(project, user, PhoneTasks.name, title, {"count": count, "seed": seed}, queue)


class PhoneTasks(JobKind):
    name = "task"

    def work(self, lease: Lease) -> None:
        from apps.emulators.phone import make_tasks

        count, added = lease.job.options["count"], 0
        drafts = (
            Draft(
                made.instruction,
                made.app,
                source="built-in phone",
                details={"template": made.template},
                setup_key=setup_key(made.setup),
                setup=(PHONE, made.setup),
            )
            for made in make_tasks(count, lease.job.options["seed"])
        )
        for done in range(0, count, BATCH):
            lease.progress(done, count)
            added += tasks_add(lease.job.project, list(islice(drafts, BATCH)))
        lease.complete({"tasks": added, "known": count - added})
