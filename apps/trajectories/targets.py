"""Which steps are SFT targets. Replay, the export page and the export itself all ask this one expression."""

from dataclasses import dataclass

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When

from apps.tasks.models import Decision, Task
from apps.trajectories.models import BAD_LABELS, Author, Label, Step

SELECTIONS = {
    "verified": ("human", "verifier", "critic"),
    "reviewed": ("human",),
    "claimed": ("human", "verifier", "critic", "claimed"),
}

# Why a step is left out, and what would bring it in.
REASONS = {
    "benchmark_task": ("the task belongs to a benchmark", ""),
    "evaluation_run": ("the run is an evaluation", ""),
    "task_rejected": ("a person rejected the task", ""),
    "running": ("the episode is still running", ""),
    "run_error": ("the run ended in an error", ""),
    "failed": ("the trajectory failed", ""),
    "not_verified": (
        "nobody has approved the trajectory",
        "approve trajectories in replay, or trust the agent's own word (--select claimed)",
    ),
    "no_verdict": ("the trajectory has no verdict, not even the agent's", "approve trajectories in replay"),
    "goal_edited": ("the goal was edited, and the verifier checks the old one", "approve trajectories in replay"),
    "goal_cut": ("the goal is cut short", "complete the goal in replay"),
    "no_screenshot": ("the screenshot is missing", "import the run again, with the file"),
    "invalid": ("the reply has no valid action", "correct the action in replay"),
    "labelled_bad": ("a reviewer labelled the step bad", ""),
    "copied": ("a fork copied the step from a trajectory that is exported too", ""),
    "no_effect": ("the action changed nothing on screen", ""),
    "weak": ("the weak policy acted", "label the step good, or include weak steps (--include-weak)"),
    "no_thought": ("no thought was recorded", "type one in replay, or export actions alone (--no-thought)"),
    "unwritable": ("this dialect cannot write the text", "choose another dialect"),
}


@dataclass(frozen=True)
class Selection:
    select: str = "verified"
    refined: bool = False
    include_weak: bool = False
    no_thought: bool = False


def trajectory_conditions(selection: Selection, path: str = "") -> dict[str, Q]:
    def of(**fields: object) -> Q:
        return Q(**{path + name: value for name, value in fields.items()})

    def twin(key: str, **fields: object) -> Q:
        same_text = Task.objects.filter(
            project=OuterRef(f"{path}task__project"), text_key=OuterRef(f"{path}task__{key}")
        )
        return Q(Exists(same_text.filter(**fields)))

    # Text decides, so that neither the order of imports nor a rewording lets a benchmark's task through.
    in_benchmark = (
        of(task__benchmark__gt="") | twin("text_key", benchmark__gt="") | twin("current_key", benchmark__gt="")
    )
    # A goal with no app may be any of the tasks with its text, until someone rates it by itself.
    maybe_rejected = of(task__app="", task__decision="") & twin("current_key", decision=Decision.REJECTED)
    return {
        "benchmark_task": in_benchmark,
        "evaluation_run": of(is_evaluation=True),
        "task_rejected": of(task__decision=Decision.REJECTED) | maybe_rejected,
        "running": of(is_running=True),
        "run_error": of(is_error=True, decided_by=""),
        "failed": of(outcome=False),
        "no_verdict": of(decided_by=""),
        "not_verified": ~of(decided_by__in=SELECTIONS[selection.select]),
        "goal_edited": of(task__setup_key__gt="", decided_by="verifier")
        & ~of(task__current_key=F(f"{path}task__text_key")),
        "goal_cut": of(task__is_cut=True),
    }


def step_conditions(selection: Selection) -> dict[str, Q]:
    uncorrected = Q(corrected_action__isnull=True)
    conditions = {
        "no_screenshot": Q(screenshot=None),
        "invalid": uncorrected & Q(action__isnull=True),
        "labelled_bad": uncorrected & (Q(label__in=BAD_LABELS) | (Q(label="") & _faulted_elsewhere())),
        "no_effect": uncorrected & Q(had_effect=False),
    }
    if not selection.include_weak:
        conditions["weak"] = uncorrected & Q(author=Author.WEAK) & ~Q(label=Label.GOOD)
    if not selection.no_thought:
        conditions["no_thought"] = Q(thought="", edited_thought="")
        if selection.refined:
            conditions["no_thought"] &= Q(rewritten_thought="")
    # A step that forks share is taught once, by the first successful trajectory in which it is a target.
    taken = Step.objects.filter(trajectory__outcome=True, trajectory__decided_by__in=SELECTIONS[selection.select])
    taken = taken.filter(*(~conditions[name] for name in ("weak", "no_thought") if name in conditions))
    origin = OuterRef("origin_id")
    earlier = taken.filter(Q(pk=origin) | Q(origin=origin), pk__lt=OuterRef("pk"))
    return conditions | {"copied": uncorrected & Q(origin__isnull=False) & Q(Exists(earlier))}


def _faulted_elsewhere() -> Q:
    """A step and its copies in forks are one step, so a fault that was found in one is in all."""
    faulted = Step.objects.filter(Q(label__in=BAD_LABELS) | Q(corrected_action__isnull=False))
    by_a_copy = faulted.filter(origin__isnull=False).values("origin")
    of_a_copy = Q(origin__in=by_a_copy) | Q(Exists(faulted.filter(pk=OuterRef("origin_id"))))
    return Q(pk__in=by_a_copy) | (Q(origin__isnull=False) & of_a_copy)


def first_reason(conditions: dict[str, Q]) -> Case:
    """The first reason that applies, or "" for a target."""
    return Case(*(When(condition, then=Value(name)) for name, condition in conditions.items()), default=Value(""))


def left_out(selection: Selection) -> Case:
    return first_reason(trajectory_conditions(selection, "trajectory__") | step_conditions(selection))


def reason_counts(steps: QuerySet[Step], selection: Selection) -> dict[str, int]:
    return dict(steps.values_list(left_out(selection)).annotate(Count("id")))
