import os
from collections.abc import Iterable

from django.db import transaction

from apps.core.errors import InputError
from apps.core.text import fingerprint
from apps.emulators.drivers import driver_get
from apps.emulators.leases import device_leased
from apps.jobs.kinds import JobKind, Json
from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.screens.grouping import captures_group
from apps.screens.intake import captures_store, walk_add
from apps.screens.services import ExploreOptions
from apps.screens.walking import walk


class Exploration(JobKind):
    """One item for each walk."""

    name = "exploration"

    def runners(self, job: Job) -> int:
        return 1 if driver_get(job.options["device"]).is_exclusive else min(8, (os.cpu_count() or 1) + 1)

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        options = ExploreOptions(**lease.job.options)
        apps = [options.app] if options.app else driver_get(options.device).apps
        return ({"app": apps[count % len(apps)], "round": count // len(apps)} for count in range(options.walks)), {}

    def work(self, lease: Lease) -> None:
        project, options, app = lease.job.project, ExploreOptions(**lease.job.options), lease.item.payload["app"]
        seed = int(fingerprint(str(options.seed), app, str(lease.item.payload["round"]))[:12], 16)
        with device_leased(options.device, lease) as device:
            draft = walk(device, app, seed, options.steps, lease.progress)
        draft.device = options.device
        captured = captures_store(project, draft.captures)
        for problem in captured.problems.values():
            raise InputError(f"A screenshot from {options.device} is {problem}.")
        with transaction.atomic():
            lease.complete({"walks": 1, "transitions": walk_add(project, draft, captured)})

    def summarize(self, job: Job, results: Iterable[Json]) -> Json:
        done = list(results)
        totals = {name: sum(each.get(name, 0) for each in done) for name in ("walks", "transitions")}
        return totals | {"screens": job.result.get("screens", 0) + captures_group(job.project)}
