"""The three things that people review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from apps.reviews import consensus
from apps.reviews.models import StepReview, TaskReview, TrajectoryReview
from apps.tasks.models import Task
from apps.trajectories.models import Step, Trajectory
from apps.trajectories.selectors import STATES


@dataclass(frozen=True)
class Subject:
    name: str
    items: Any
    reviews: Any
    consensus: Callable[[Sequence[consensus.Row]], consensus.Row]
    unreviewed: Q = field(default_factory=Q)
    finished: Q = field(default_factory=Q)
    """The items that can be judged yet."""


TASKS = Subject("task", Task, TaskReview, consensus.task_consensus, Q(decision=""))
TRAJECTORIES = Subject(
    "trajectory", Trajectory, TrajectoryReview, consensus.trajectory_consensus, STATES["unreviewed"], ~STATES["running"]
)
STEPS = Subject("step", Step, StepReview, consensus.step_consensus)
