from django.db.models import F, Q, QuerySet
from django_filters.rest_framework import BooleanFilter, CharFilter, ChoiceFilter, FilterSet, NumberFilter

from apps.core.filtering import WordsFilter
from apps.trajectories.models import Step, Trajectory

SORTS = ["id", "name", "app", "step_count", "interventions"]
STATES = {
    "running": Q(is_running=True),
    "unreviewed": Q(human_verdict=None, is_running=False),
    "reviewed": Q(human_verdict__isnull=False),
    "approved": Q(human_verdict=True),
    "rejected": Q(human_verdict=False),
    "succeeded": Q(outcome=True),
    "failed": Q(outcome=False),
    "undecided": Q(decided_by="", is_error=False, is_running=False),
    "error": Q(is_error=True),
}


class TrajectoryFilter(FilterSet):
    search = WordsFilter("task__instruction")
    app = CharFilter("task__app")
    task = NumberFilter("task_id", max_value=10**18)
    job = NumberFilter("job_id", max_value=10**18, label="The rollout that first made it")
    state = ChoiceFilter(choices=[(name, name) for name in STATES], method="by_state")
    intervened = BooleanFilter(method="by_intervention")
    cut = BooleanFilter("task__is_cut")

    def by_state(self, rows: QuerySet[Trajectory], name: str, value: str) -> QuerySet[Trajectory]:
        return rows.filter(STATES[value])

    def by_intervention(self, rows: QuerySet[Trajectory], name: str, value: bool) -> QuerySet[Trajectory]:
        return rows.filter(interventions__gt=0) if value else rows.filter(interventions=0)


def trajectory_rows() -> QuerySet[Trajectory]:
    return Trajectory.objects.select_related("task", "project").defer("task__details").annotate(app=F("task__app"))


def steps_of(trajectory: Trajectory, since: int = 0) -> QuerySet[Step]:
    steps = trajectory.steps.filter(index__gte=since).select_related("screenshot", "user")
    return steps.defer("elements").order_by("index")
