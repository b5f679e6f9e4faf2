"""The Demo project, filled by really running the pipeline with the scripted policies."""

from functools import partial
from itertools import count

from apps.core.models import Project
from apps.datasets.options import ExportOptions
from apps.datasets.services import export_start
from apps.rollouts.options import SCRIPTED, SCRIPTED_LEARNER, RolloutOptions
from apps.rollouts.services import rollout_start
from apps.screens.services import ExploreOptions, explore_start
from apps.tasks.jobs import phone_tasks_start
from openmobile_web.cli.waiting import run_job

WALKS = 6
TASKS = 24
ROLLOUTS = (
    RolloutOptions("intervention", SCRIPTED_LEARNER, SCRIPTED, limit=9),
    RolloutOptions("self", SCRIPTED_LEARNER, limit=3),
)


def demo_project() -> Project:
    """Never a project of the user's own that happens to be called Demo."""
    if known := Project.objects.filter(is_demo=True).first():
        return known
    taken = set(Project.objects.filter(slug__startswith="demo").values_list("slug", flat=True))
    suffix = next(text for text in ("" if n == 1 else f"-{n}" for n in count(1)) if f"demo{text}" not in taken)
    return Project.objects.create(slug=f"demo{suffix}", name=f"Demo{suffix}", is_demo=True)


def demo_fill(project: Project) -> None:
    """The export comes last and marks the work as done. Each stage adds only what an interrupted run left out."""
    run_job(partial(explore_start, project, None, ExploreOptions(walks=WALKS)))
    run_job(partial(phone_tasks_start, project, None, TASKS, 0))
    for options in ROLLOUTS:
        run_job(partial(rollout_start, project, None, options))
    run_job(partial(export_start, project, None, ExportOptions()))
