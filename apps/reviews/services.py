"""Recording reviews, and writing their consensus down onto what was reviewed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from apps.core.errors import InputError
from apps.core.models import Role, User
from apps.reviews.consensus import Row, decision_of
from apps.reviews.models import Claim, StepReview
from apps.reviews.subjects import STEPS, Subject
from apps.tasks.identity import SCORES
from apps.trajectories.models import Label, Step

BATCH = 2000


@dataclass(frozen=True)
class Reviewer:
    user: User
    role: Role
    change: str = ""
    """A name for what they are doing, by which it can be undone."""


def task_answer(decision: str | None, scores: Sequence[int | None]) -> Row:
    """Three scores, a decision, or both. Without a decision, the scores decide."""
    given = [score for score in scores if score is not None]
    if len(given) != len(SCORES) and (given or not decision):
        raise InputError("Give all of complexity, clarity and reasonableness, or else a decision.")
    return {"value": decision or decision_of(*given[1:]), **dict(zip(SCORES, scores, strict=True))}


@transaction.atomic
def reviews_record(subject: Subject, items: QuerySet, reviewer: Reviewer, answer: Row | None) -> int:
    """Make `answer` this person's review of each item; None withdraws it. A repeat changes nothing.

    Returns how many items there were.
    """
    ids = _lock(items)
    if subject.finished and items.exclude(subject.finished).exists():
        raise InputError(f"This {subject.name} is still running. Judge it once it has ended.")
    for start in range(0, len(ids), BATCH):
        _record(subject, ids[start : start + BATCH], reviewer, answer)
    return len(ids)


@transaction.atomic
def reviews_undo(subject: Subject, items: QuerySet, reviewer: Reviewer) -> None:
    """Withdraw what `reviewer.change` added to these items, and bring back what it replaced."""
    if not reviewer.change:
        reviews_record(subject, items, reviewer, None)
        return
    ids = _lock(items)
    own = subject.reviews.objects.filter(item_id__in=ids, user=reviewer.user)
    live = own.filter(withdrawn_at=None)
    live.filter(made_by=reviewer.change).update(withdrawn_at=Now())
    replaced = own.filter(withdrawn_by=reviewer.change).exclude(item_id__in=live.values("item_id"))
    latest = replaced.order_by("item_id", "-id").distinct("item_id")
    own.filter(id__in=latest.values("id")).update(withdrawn_at=None, withdrawn_by="")
    _write_down(subject, _live(subject, ids))


def _lock(items: QuerySet) -> list[int]:
    return list(items.select_for_update(no_key=True, of=["self"]).order_by("id").values_list("id", flat=True))


def _live(subject: Subject, ids: list[int]) -> dict[int, list[Row]]:
    live: dict[int, list[Row]] = {number: [] for number in ids}
    for row in subject.reviews.objects.filter(item_id__in=ids, withdrawn_at=None).order_by("id").values():
        live[row["item_id"]].append(row)
    return live


def _write_down(subject: Subject, standing: dict[int, list[Row]]) -> None:
    outcomes: dict[tuple[Any, ...], list[int]] = defaultdict(list)
    for number, reviews in standing.items():
        outcomes[tuple(subject.consensus(reviews).items())].append(number)
    for fields, numbers in outcomes.items():
        subject.items.objects.filter(id__in=numbers).update(**dict(fields))


def _record(subject: Subject, ids: list[int], reviewer: Reviewer, answer: Row | None) -> None:
    own = {"user_id": reviewer.user.pk, "is_ruling": reviewer.role >= Role.MANAGER, **(answer or {})}
    withdrawn, standing = [], {}
    for number, reviews in _live(subject, ids).items():
        if answer and reviews and own.items() <= reviews[-1].items():
            continue
        withdrawn += [review["id"] for review in reviews if review["user_id"] == reviewer.user.pk]
        others = [review for review in reviews if review["user_id"] != reviewer.user.pk]
        standing[number] = [*others, own] if answer else others
    if withdrawn:
        subject.reviews.objects.filter(id__in=withdrawn).update(withdrawn_at=Now(), withdrawn_by=reviewer.change)
    if answer:
        added = (subject.reviews(item_id=number, made_by=reviewer.change, **own) for number in standing)
        subject.reviews.objects.bulk_create(added)
        Claim.objects.filter(kind=subject.name, item_id__in=ids).delete()
    _write_down(subject, standing)


@transaction.atomic
def step_label(step: Step, reviewer: Reviewer, label: str) -> None:
    """An empty label withdraws. A person marks one first error in a trajectory; their earlier mark becomes bad."""
    if label == Label.FIRST_ERROR:
        marks = StepReview.objects.filter(user=reviewer.user, value=label, withdrawn_at=None).exclude(item=step)
        earlier = marks.filter(item__trajectory_id=step.trajectory_id).values("item_id")
        reviews_record(STEPS, Step.objects.filter(id__in=earlier), reviewer, {"value": Label.BAD})
    reviews_record(STEPS, Step.objects.filter(pk=step.pk), reviewer, {"value": label} if label else None)
