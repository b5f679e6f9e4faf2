"""Reading trajectories for export, and previews of what an export would hold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, Value, When

from apps.core.models import Project
from apps.core.text import counted
from apps.datasets.formats import sharegpt
from apps.datasets.formats.samples import Sampler
from apps.datasets.options import ExportOptions
from apps.endpoints.wording import prompt_get
from apps.trajectories.models import Step
from apps.trajectories.targets import REASONS, first_reason, reason_counts, step_conditions, trajectory_conditions
from apps.trajectories.turns import StepText

STEP_COLUMNS = ("id", "trajectory_id", "index", "author", "model", "prompt_version", *StepText.__annotations__)


def sampler_for(project: Project, options: ExportOptions) -> Sampler:
    dialect, thoughts = options.speaker(), not options.no_thought
    prompt = prompt_get(project, dialect.prompt_kind(thoughts))
    return Sampler(dialect, prompt, options.refined, thoughts, options.screenshots)


def trajectory_rows(project: Project, options: ExportOptions) -> list[Any]:
    """In an order that depends on their content, not on when they arrived."""
    rows = project.trajectories.annotate(
        reason=first_reason(trajectory_conditions(options)), text=F("task__instruction")
    )
    columns = ("id", "task_id", "name", "text", "decided_by", "step_count", "reason")
    return list(rows.order_by("name", "script_key", "cover", "id").values_list(*columns, named=True))


def step_rows(trajectory_ids: Sequence[int], reason: Case) -> dict[int, list[Any]]:
    image = {name: F(f"screenshot__{name}") for name in ("sha256", "extension", "width", "height")}
    steps = Step.objects.filter(trajectory_id__in=trajectory_ids).annotate(reason=reason, **image)
    grouped = defaultdict(list)
    for step in steps.order_by("trajectory_id", "index").values_list(*STEP_COLUMNS, "reason", *image, named=True):
        grouped[step.trajectory_id].append(step)
    return grouped


def sample_preview(step: Step, options: ExportOptions) -> dict[str, Any] | None:
    """The row that this step gives once it qualifies. None if it has no action or no screenshot."""
    conditions = step_conditions(options)
    hopeless = conditions["no_screenshot"] | conditions["invalid"]
    reason = Case(When(hopeless, then=Value("invalid")), When(pk=step.pk, then=Value("")), default=Value("other"))
    trajectory = step.trajectory
    for _, sample in sampler_for(trajectory.project, options).samples(
        trajectory.task.instruction, step_rows([trajectory.pk], reason)[trajectory.pk]
    ):
        if not isinstance(sample, str):
            return sharegpt.row(f"{trajectory.name}_step{step.index}", sample)[0]
    return None


@dataclass(frozen=True)
class LeftOut:
    reason: str
    steps: int
    text: str
    advice: str


def explained(counts: dict[str, int]) -> list[LeftOut]:
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return [LeftOut(reason, steps, *REASONS[reason]) for reason, steps in ranked]


def export_preview(project: Project, options: ExportOptions) -> tuple[int, list[LeftOut]]:
    counts = reason_counts(Step.objects.filter(trajectory__project=project), options)
    return counts.pop("", 0), explained(counts)


def why_empty(left_out: dict[str, int]) -> str:
    if not left_out:
        return "Nothing to export: this project has no trajectories. Roll out some tasks, or import runs."
    causes = [
        f"{counted(each.steps, 'step')} left out because {each.text}" + (f": {each.advice}" if each.advice else "")
        for each in explained(left_out)
    ]
    return f"Nothing to export. {'. '.join(causes)}."
