"""How several people's reviews become the one value that exports use."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from apps.tasks.identity import SCORES
from apps.tasks.models import Decision
from apps.trajectories.models import Label

Row = dict[str, Any]

PASS_MARK = 4
# Where people differ, the value that keeps doubtful data out of a dataset comes first.
CAUTION = [
    Decision.REJECTED,
    "fail",
    Label.FIRST_ERROR,
    Label.BAD,
    Label.RECOVERY,
    Label.GOOD,
    Decision.ACCEPTED,
    "pass",
]


def decision_of(clarity: int, reasonableness: int) -> Decision:
    return Decision.ACCEPTED if min(clarity, reasonableness) >= PASS_MARK else Decision.REJECTED


def _agreed(reviews: Sequence[Row]) -> str:
    """Of the latest manager's review and those after it, the most cautious. Reviews come oldest first."""
    start = max((index for index, review in enumerate(reviews) if review["is_ruling"]), default=0)
    return min((review["value"] for review in reviews[start:]), key=CAUTION.index, default="")


def task_consensus(reviews: Sequence[Row]) -> Row:
    scored = [review for review in reviews if review["clarity"]]
    means = {name: fmean(review[name] for review in scored) if scored else None for name in SCORES}
    return {"decision": _agreed(reviews), **means}


def trajectory_consensus(reviews: Sequence[Row]) -> Row:
    return {"human_verdict": _agreed(reviews) == "pass" if reviews else None}


def step_consensus(reviews: Sequence[Row]) -> Row:
    return {"label": _agreed(reviews)}
