"""A model rewrites a trajectory's conclusions and thoughts. Each text is a revision, saved as soon as it arrives."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from apps.core.errors import InputError
from apps.core.filtering import filtered
from apps.core.models import Project, User
from apps.core.pixels import Pixels
from apps.core.screenshots import original_read
from apps.core.text import counted
from apps.emulators.actions import to_pixels
from apps.endpoints.chat import Answer, Question, Unusable
from apps.endpoints.selectors import endpoint_get
from apps.endpoints.wording import prompt_get
from apps.jobs.leases import Lease
from apps.jobs.models import Job
from apps.jobs.services import DEFAULT_QUEUE, job_start
from apps.rollouts import prompting
from apps.rollouts.asking import sized
from apps.rollouts.cast import model_for
from apps.rollouts.moves import Finding
from apps.trajectories.dialects import numbered
from apps.trajectories.models import Author, Step, StepRevision, Trajectory
from apps.trajectories.selectors import TrajectoryFilter
from apps.trajectories.targets import Selection, first_reason, step_conditions, trajectory_conditions
from apps.trajectories.turns import described, history_entry

TEMPERATURE = 0.4


@dataclass(frozen=True)
class RewriteOptions:
    endpoint: str
    filters: dict[str, str] = field(default_factory=dict)
    trajectories: list[int] = field(default_factory=list)
    include_weak: bool = False
    again: bool = False
    concurrency: int = 16
    token_budget: int | None = None


def rewritable(project: Project, options: RewriteOptions) -> QuerySet[Trajectory]:
    """Unless some are named, or a state is, those that an export could take: nobody trains on the rest."""
    if unknown := sorted(options.filters.keys() - TrajectoryFilter.base_filters.keys()):
        raise InputError(f"There is no filter {unknown[0][:40]!r}.")
    rows = filtered(TrajectoryFilter, project.trajectories.filter(is_running=False), options.filters)
    if options.trajectories:
        return rows.filter(id__in=options.trajectories)
    if options.filters.get("state"):
        return rows
    return rows.alias(reason=first_reason(trajectory_conditions(Selection("claimed")))).filter(reason="")


def rewrite_start(project: Project, user: User | None, options: RewriteOptions, queue: str = DEFAULT_QUEUE) -> Job:
    endpoint, count = endpoint_get(options.endpoint), rewritable(project, options).count()
    if not count:
        raise InputError("Nothing to rewrite: no trajectory matches that succeeded, or claims to.")
    title = f"Rewrite {counted(count, 'trajectory', 'trajectories')} with {endpoint.name}"
    return job_start(project, user, "rewrite", title, asdict(options), queue)


def _read(answer: Answer) -> str:
    text = answer.text.rpartition("</think>")[2].strip()
    if answer.is_truncated or not text:
        raise Unusable("the reply was cut off at the token limit" if answer.is_truncated else "the reply has no text")
    if "<tool_call>" in text:
        raise Unusable("the reply is an action, and not plain text")
    return text


class Rewriter:
    def __init__(self, lease: Lease, options: RewriteOptions, trajectory: Trajectory) -> None:
        self.lease, self.options, self.trajectory = lease, options, trajectory
        self.model, self.dialect = model_for(options.endpoint, lease)
        kinds = {"conclusion": prompting.CONCLUSION, "thought": prompting.THOUGHT}
        self.prompts = {name: prompt_get(lease.job.project, kind) for name, kind in kinds.items()}

    def run(self) -> None:
        """Only targets need a thought, and only they and the steps before them need a conclusion."""
        reason = first_reason(step_conditions(Selection(include_weak=self.options.include_weak, no_thought=True)))
        rows = self.trajectory.steps.select_related("screenshot").defer("elements", "changes").order_by("index")
        steps: list[Any] = list(rows.annotate(reason=reason))
        while steps and steps[-1].reason:
            steps.pop()
        made = StepRevision.objects.filter(step__trajectory=self.trajectory, user=None)
        corrected_since = StepRevision.objects.filter(step=OuterRef("step"), field="action", id__gt=OuterRef("id"))
        made = made.exclude(Exists(corrected_since), field="thought")
        if self.options.again:
            made = made.filter(created_at__gte=self.lease.job.created_at)
        done, history = set(made.values_list("step_id", "field")), list[str]()
        for step in steps:
            for name in _wanted(step):
                self.lease.progress(step.index, len(steps))
                if (step.pk, name) not in done:
                    self._rewrite(step, name, history)
            history.append(history_entry(step, step.screenshot.size if step.screenshot else (1, 1), refined=True))

    def _rewrite(self, step: Step, name: str, history: list[str]) -> None:
        assert step.screenshot
        size, prompt = step.screenshot.size, self.prompts[name]
        is_corrected = name == "thought" and step.corrected_action
        action, target = (step.corrected_action, step.corrected_target) if is_corrected else (step.action, step.target)
        assert action
        image = original_read(step.screenshot.sha256, step.screenshot.extension)
        if action["kind"] in ("click", "long_press"):
            image = Pixels.decode(image).ringed(to_pixels(action["point"], size))
        finding = step.monitor and Finding(**step.monitor)
        messages = prompt.fill(
            goal=self.trajectory.task.instruction,
            history=numbered(history),
            thought="" if is_corrected else step.edited_thought or step.thought,
            conclusion=step.conclusion,
            problem=finding.reason if finding and finding.is_about_the_screen else "",
            action=described(action, target, size),
        )
        question = Question("rewrite", prompt.version, *messages, [sized(image, size, self.dialect)], TEMPERATURE)
        text = self.model.ask(question, _read)
        setattr(step, f"rewritten_{name}", text)
        with transaction.atomic():
            step.save(update_fields=[f"rewritten_{name}"])
            origin = {"model": self.model.name, "prompt_version": prompt.version, "job": self.lease.job}
            step.revisions.create(field=name, value=text, **origin)


def _wanted(step: Any) -> list[str]:
    """What a person typed stands, so it is not rewritten."""
    is_typed = step.edited_thought or (step.author == Author.HUMAN and step.thought)
    wanted = {"conclusion": step.action and not step.edited_conclusion, "thought": not step.reason and not is_typed}
    return [name for name, is_wanted in wanted.items() if is_wanted and step.screenshot]
