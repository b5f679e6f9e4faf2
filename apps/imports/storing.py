"""Putting one part of an import into a project."""

from dataclasses import dataclass, field

from apps.core import pixels
from apps.core.errors import InputError
from apps.core.models import Project, Screenshot
from apps.core.screenshots import screenshots_store
from apps.imports.formats import tasklists
from apps.imports.formats.episode import Episode
from apps.imports.formats.notes import Note
from apps.imports.formats.parts import Part
from apps.imports.formats.sources import Source
from apps.imports.services import ImportOptions
from apps.jobs.leases import Lease
from apps.tasks.identity import Draft
from apps.tasks.services import tasks_add
from apps.trajectories.intake import Reading, trajectory_add

IMAGE_BATCH = 16


@dataclass
class Report:
    """The first six count what is new; `read` and `walks` also count what was already there."""

    tasks: int = 0
    trajectories: int = 0
    steps: int = 0
    transitions: int = 0
    screens: int = 0
    rewrites: int = 0
    read: int = 0
    walks: int = 0
    cut_goals: int = 0
    skipped: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)


def task_list_store(project: Project, source: Source, part: Part, options: ImportOptions) -> Report:
    name, data = source.shown(part.path), source.read(part.path, tasklists.MAX_BYTES)
    column = options.column or None
    listed = tasklists.read_task_list(name, data, column=column, certain=not (part.was_named or column))
    drafts = [Draft(row.instruction, row.app, options.benchmark, name, row.details, row.judge) for row in listed.rows]
    return Report(tasks_add(project, drafts), read=len(drafts), skipped=listed.skipped, warnings=listed.warnings)


def episode_screens(lease: Lease, source: Source, episode: Episode) -> list[Screenshot | None]:
    """A step whose screenshot cannot be read is kept without one."""
    outcomes: dict[int, Screenshot | InputError] = {}
    for start in range(0, len(episode.images), IMAGE_BATCH):
        lease.progress(start, len(episode.images))
        files = {}
        for index, path in enumerate(episode.images[start : start + IMAGE_BATCH], start):
            try:
                files[index] = source.read(path, pixels.MAX_BYTES)
            except InputError as error:
                outcomes[index] = error
        outcomes.update(zip(files, screenshots_store(lease.job.project, list(files.values())), strict=True))
    problems = {index: each for index, each in sorted(outcomes.items()) if isinstance(each, InputError)}
    episode.draft.unreadable = str(next(iter(problems.values()), ""))
    if len(problems) < len(outcomes):
        for index, problem in problems.items():
            episode.warnings.append(
                source.note(episode.images[index], f"{problem}; step {index + 1} has no screenshot")
            )
    return [each if isinstance(each, Screenshot) else None for _, each in sorted(outcomes.items())]


def episode_store(
    project: Project, part: Part, episode: Episode, screens: list[Screenshot | None], options: ImportOptions
) -> Report:
    for step in episode.draft.steps:
        step.model = options.model if step.author != "weak" else ""
    reading = Reading(part.coordinates, part.frame, bool(options.coordinates), options.benchmark, options.evaluation)
    added = trajectory_add(project, episode.draft, screens, reading)
    report = Report(added.tasks, added.trajectories, added.steps, rewrites=added.rewrites, read=1)
    report.cut_goals = added.trajectories if episode.draft.is_cut else 0
    remarks = [f"step {step.index + 1} is kept as an invalid step: {step.problem}" for step in added.invalid_steps]
    if added.was_reread:
        remarks.append(f"was imported before; its coordinates are now read as {part.coordinates}")
    report.warnings = episode.warnings + [Note(episode.draft.source, remark) for remark in remarks]
    return report
