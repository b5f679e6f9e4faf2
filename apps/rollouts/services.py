"""Starting rollouts. All that can be known to be wrong is refused here, before a job exists."""

from dataclasses import asdict, replace

from django.db import transaction

from apps.core.database import lock_content
from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.text import counted, tidy
from apps.emulators.drivers import PHONE, driver_get
from apps.endpoints.selectors import endpoint_get
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start
from apps.rollouts.options import PARTS, SCRIPTED, SCRIPTED_LEARNER, SCRIPTS, STRATEGIES, RolloutOptions
from apps.rollouts.selectors import runnable_tasks
from apps.tasks.identity import Draft, name_key
from apps.tasks.selectors import app_names
from apps.tasks.services import task_for_goal
from apps.trajectories.models import Step

MAX_EPISODES = 1_000_000


def rollout_start(project: Project, user: User | None, options: RolloutOptions, queue: str = DEFAULT_QUEUE) -> Job:
    options = _cast(options)
    if options.fork:
        options = _forked(project, options, options.fork)
    if driver_get(options.device).is_exclusive:
        options = replace(options, concurrency=1)
    if options.is_scripted and options.device != PHONE:
        raise InputError("The scripted policies work only on the built-in phone.")
    if unknown := sorted(
        set(options.tasks) - set(project.tasks.filter(id__in=options.tasks).values_list("id", flat=True))
    ):
        raise InputError(f"{project.name} has no task {unknown[0]}.")
    count = runnable_tasks(project, options).count()
    if not count:
        raise InputError(_why_no_tasks(project, options))
    if count * options.attempts > MAX_EPISODES:
        raise InputError(f"A rollout has at most {MAX_EPISODES:,} episodes. Set a limit.")
    cast = " and ".join(filter(None, [options.learner, options.expert]))
    how = "by hand" if options.strategy == "human" else f"({options.strategy}: {cast})"
    what = "Fork a trajectory" if options.fork else f"Roll out {counted(count, 'task')}"
    return job_start(project, user, "rollout", f"{what} {how}", asdict(options), queue)


def _cast(options: RolloutOptions) -> RolloutOptions:
    """Keep the parts that the strategy uses. An expert may always stand by, for a person to call."""
    needed = STRATEGIES[options.strategy]
    if missing := [part for part in needed if not getattr(options, part)]:
        script = SCRIPTED_LEARNER if missing[0] == "learner" else SCRIPTED
        raise InputError(f"The {options.strategy} strategy needs its {missing[0]}: an endpoint's name, or {script}.")
    names = {"learner": options.learner if "learner" in needed else "", "expert": options.expert, "monitor": ""}
    if options.strategy == "intervention":
        names["monitor"] = options.monitor or options.expert
    for part in PARTS:
        name = names[part].lower()
        names[part] = name if name in ("", *SCRIPTS) else endpoint_get(names[part]).name
    if SCRIPTED_LEARNER in (names["expert"], names["monitor"]):
        raise InputError(f"{SCRIPTED_LEARNER} makes mistakes on purpose, so it can only be the learner.")
    return replace(options, learner=names["learner"], expert=names["expert"], monitor=names["monitor"])


def _forked(project: Project, options: RolloutOptions, step_id: int) -> RolloutOptions:
    step = Step.objects.filter(trajectory__project=project, pk=step_id).select_related("trajectory").first()
    if step is None:
        raise InputError(f"{project.name} has no step {step_id}.")
    episode = step.trajectory.episodes.select_related("job").first()
    if episode is None or step.changes is None:
        raise InputError("Only a trajectory made on the built-in phone can be forked, since that keeps every state.")
    if step.trajectory.is_running:
        raise InputError("This trajectory is still running. Take over, or fork it once it has ended.")
    device, tasks = episode.job.options["device"], [step.trajectory.task_id]
    return replace(options, device=device, tasks=tasks, search="", app="", decision="", only="all")


def _why_no_tasks(project: Project, options: RolloutOptions) -> str:
    make = f"`openmobile phone tasks --project {project.slug} --count 60`"
    if not project.tasks.exists():
        return f"{project.name} has no tasks. Import some, or make some for the built-in phone: {make}."
    if options.is_scripted and runnable_tasks(project, replace(options, learner="", expert="", monitor="")).exists():
        return f"Scripted policies solve only the built-in phone's own tasks. Name endpoints, or make some: {make}."
    if options.app and name_key(options.app) not in map(name_key, apps := app_names(project)):
        return f"No task is for an app named {options.app!r}. Apps: {', '.join(apps[:30]) or 'none'}."
    return "No task matches. Rejected tasks, cut goals and those made for another device are never rolled out."


def demonstration_start(
    project: Project, user: User, task: int | None = None, instruction: str = "", fork: int | None = None
) -> Job:
    """An episode for this person to carry out: a task, a new instruction, or a fork."""
    if instruction:
        with transaction.atomic():
            lock_content(project.pk)
            task, _ = task_for_goal(project, Draft(tidy(instruction), source="demonstration"))
    return rollout_start(project, user, RolloutOptions("human", tasks=[task] if task else [], fork=fork))
