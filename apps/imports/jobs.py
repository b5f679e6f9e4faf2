import os
from collections.abc import Iterable
from dataclasses import asdict, fields

from django.db import transaction

from apps.core.database import analyze
from apps.core.errors import InputError
from apps.imports.formats.parts import Part
from apps.imports.formats.survey import survey
from apps.imports.services import ImportOptions, source_forget, source_of
from apps.imports.storing import Report, episode_screens, episode_store, task_list_store
from apps.imports.walks import app_names_settle, walk_store
from apps.jobs.kinds import JobKind, Json
from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.screens.grouping import captures_group
from apps.screens.intake import captures_store
from apps.screens.models import Capture, Screen, Transition, Walk
from apps.tasks.models import Task
from apps.trajectories.models import Step, Trajectory

WORTH_ANALYZING = 2000


class Import(JobKind):
    """One item for each episode, each walk and each task list."""

    name = "import"
    answers = ("coordinates", "column")

    def runners(self, job: Job) -> int:
        return min(8, (os.cpu_count() or 1) + 1)

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        stated = lease.job.options["coordinates"]
        if stated not in ("", "grid", "pixels"):
            raise InputError(f"coordinates must be grid or pixels, not {stated!r}.")
        found = survey(source_of(lease.job), stated, lambda: lease.progress(0, 1))
        if walks := [part for part in found.parts if part.is_walk]:
            names = app_names_settle(lease.job.project, found.names)
            for part in walks:
                part.names = names
        result = asdict(Report(walks=len(walks), skipped=found.skipped, warnings=found.warnings))
        result["coordinates"] = [{"path": path, **asdict(decision)} for path, decision in found.decisions.items()]
        return map(vars, found.parts), result

    def work(self, lease: Lease) -> None:
        project, source, part = lease.job.project, source_of(lease.job), Part(**lease.item.payload)
        options = ImportOptions(**{each.name: lease.job.options[each.name] for each in fields(ImportOptions)})
        try:
            if part.format == "tasks":
                with transaction.atomic():
                    lease.complete(asdict(task_list_store(project, source, part, options)))
                return
            if part.is_walk:
                walk = part.read_walk(source)
                captured = captures_store(project, walk.draft.captures, lease.progress)
                with transaction.atomic():
                    lease.complete(asdict(walk_store(project, source, walk, captured)))
                return
            episode = part.read(source)
            screens = episode_screens(lease, source, episode)
            with transaction.atomic():
                lease.complete(asdict(episode_store(project, part, episode, screens, options)))
        except InputError as error:
            if part.was_named:
                raise
            lease.complete(asdict(Report(skipped=[source.note(part.path + part.label, str(error))])))

    def stop(self, job: Job) -> None:
        """No item can count screens, so the job's result carries them from one stop to the next."""
        if job.items.filter(is_plan=True, result__walks__gt=0).exists():
            job.result["screens"] = job.result.get("screens", 0) + captures_group(job.project)

    def summarize(self, job: Job, results: Iterable[Json]) -> Json:
        total: Json = asdict(Report(screens=job.result.get("screens", 0))) | {"coordinates": []}
        for result in results:
            for key, value in result.items():
                total[key] += value
        for key in ("skipped", "warnings"):  # a run folder and a merged file may raise the same point
            total[key] = list({(note["path"], note["reason"]): note for note in total[key]}.values())
        return total

    def close(self, job: Job) -> None:
        source_forget(job)
        if job.result.get("tasks", 0) >= WORTH_ANALYZING:
            analyze(Task)
        if job.result.get("steps", 0) >= WORTH_ANALYZING:
            analyze(Trajectory, Step)
        if job.result.get("transitions", 0) >= WORTH_ANALYZING:
            analyze(Walk, Transition, Capture, Screen)
