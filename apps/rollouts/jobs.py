from collections.abc import Iterable
from importlib import import_module
from typing import ClassVar

from django.db.models import Count

from apps.core.errors import InputError
from apps.core.text import storable
from apps.emulators.leases import device_leased
from apps.emulators.phone import Phone
from apps.endpoints.selectors import usage
from apps.jobs.kinds import JobKind, Json
from apps.jobs.leases import Interrupted, Lease
from apps.jobs.models import Job
from apps.rollouts.broadcast import announce
from apps.rollouts.cast import switch_for
from apps.rollouts.closing import episode_finish, episodes_break_off
from apps.rollouts.loop import Loop
from apps.rollouts.opening import episode_open, episode_seed
from apps.rollouts.options import RolloutOptions
from apps.rollouts.recording import Recorder
from apps.rollouts.rewriting import RewriteOptions, Rewriter, rewritable
from apps.rollouts.selectors import rollout_summary, runnable_tasks
from apps.trajectories.models import StepRevision


class AsksModels:
    answers: ClassVar[tuple[str, ...]] = ("token_budget",)

    def runners(self, job: Job) -> int:
        return job.options["concurrency"]

    def read_answer(self, name: str, value: str) -> int:
        if not (value.isdecimal() and len(value) < 16 and int(value)):
            raise InputError("The token budget must be a whole number above 0.")
        return int(value)


class Rollout(AsksModels, JobKind):
    """One item for each attempt at a task."""

    name = "rollout"

    def warm_up(self) -> None:
        import_module("apps.endpoints.transport")
        Phone().capture()

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        options = RolloutOptions(**lease.job.options)
        ids = runnable_tasks(lease.job.project, options).values_list("id", flat=True)
        return ({"task": number, "attempt": attempt} for number in ids for attempt in range(options.attempts)), {}

    def work(self, lease: Lease) -> None:
        try:
            self._run_episode(lease)
        except Interrupted:
            raise
        except Exception as error:
            reason = storable(str(error)) if isinstance(error, InputError) else f"{type(error).__name__} in the worker"
            episodes_break_off(lease.job.episodes.filter(item=lease.item, holder=lease.item.holder), reason, True)
            raise

    def _run_episode(self, lease: Lease) -> None:
        options, task = RolloutOptions(**lease.job.options), lease.job.project.tasks.get(pk=lease.item.payload["task"])
        seed = episode_seed(task, options, lease.item.payload["attempt"])
        with device_leased(options.device, lease) as device:
            switch = switch_for(options, lease, device, seed)
            opened = episode_open(lease, options, task, device, seed)
            announce(opened.episode, opened.steps)
            ending = Loop(device, switch, Recorder(lease, opened), opened.situation).run()
        episode_finish(lease, opened.episode.pk, opened.steps, ending)

    def stop(self, job: Job) -> None:
        episodes_break_off(job.episodes.all(), "its job was stopped")

    def summarize(self, job: Job, results: Iterable[Json]) -> Json:
        return rollout_summary(job)


class Rewrite(AsksModels, JobKind):
    """One item for each trajectory."""

    name = "rewrite"

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        rows = rewritable(lease.job.project, RewriteOptions(**lease.job.options)).order_by("id")
        return ({"trajectory": number} for number in rows.values_list("id", flat=True)), {}

    def work(self, lease: Lease) -> None:
        trajectory = lease.job.project.trajectories.select_related("task").get(pk=lease.item.payload["trajectory"])
        Rewriter(lease, RewriteOptions(**lease.job.options), trajectory).run()
        lease.complete({"trajectories": 1})

    def summarize(self, job: Job, results: Iterable[Json]) -> Json:
        made = dict(StepRevision.objects.filter(job=job).values_list("field").annotate(Count("id")))
        return {
            "trajectories": sum(result.get("trajectories", 0) for result in results),
            "conclusions": made.get("conclusion", 0),
            "thoughts": made.get("thought", 0),
            "errors": job.items.filter(status="failed").count(),
            **usage(job=job),
        }
