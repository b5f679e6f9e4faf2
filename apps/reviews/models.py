from django.db import models
from django.db.models import Q

from apps.core.models import User
from apps.tasks.models import Decision, Task
from apps.trajectories.models import Label, Step, Trajectory


class Verdict(models.TextChoices):
    PASS = "pass"
    FAIL = "fail"


class Review(models.Model):
    """One person's word on one item. A change of mind withdraws the row and adds another."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    is_ruling = models.BooleanField(help_text="A manager gave it, so it sets aside the reviews before it.")
    created_at = models.DateTimeField(auto_now_add=True)
    withdrawn_at = models.DateTimeField(null=True)
    made_by = models.CharField(max_length=64, default="", help_text="The client's name for the change, for undo.")
    withdrawn_by = models.CharField(max_length=64, default="")

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["item", "user"], condition=Q(withdrawn_at=None), name="one_live_%(class)s")
        ]


class TaskReview(Review):
    item = models.ForeignKey(Task, models.CASCADE, related_name="reviews")
    value = models.CharField(max_length=8, choices=Decision)
    complexity = models.PositiveSmallIntegerField(null=True)
    clarity = models.PositiveSmallIntegerField(null=True)
    reasonableness = models.PositiveSmallIntegerField(null=True)


class TrajectoryReview(Review):
    item = models.ForeignKey(Trajectory, models.CASCADE, related_name="reviews")
    value = models.CharField(max_length=4, choices=Verdict)


class StepReview(Review):
    item = models.ForeignKey(Step, models.CASCADE, related_name="reviews")
    value = models.CharField(max_length=11, choices=Label)


class Claim(models.Model):
    """While it lasts, nobody else is offered this task or trajectory."""

    kind = models.CharField(max_length=10)
    item_id = models.BigIntegerField()
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "item_id"], name="one_claim_per_item")]


class Skip(models.Model):
    """This person is not offered this item again."""

    kind = models.CharField(max_length=10)
    item_id = models.BigIntegerField()
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind", "item_id"], name="one_skip_per_item")]
