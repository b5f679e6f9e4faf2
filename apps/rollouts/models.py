from django.db import models
from django.db.models import Q

from apps.core.models import Project, User
from apps.jobs.models import Item, Job
from apps.tasks.models import Task
from apps.trajectories.models import Trajectory

UNFINISHED = "0" * 32
"""The `script_key` of a trajectory that is running, or was broken off."""


class Mode(models.TextChoices):
    RUNNING = "running"
    PAUSED = "paused"
    MANUAL = "manual"
    ENDED = "ended"


class Episode(models.Model):
    """One task of a rollout, as people watch and steer it. What it does is stored in its trajectory."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="episodes", db_index=False)
    job = models.ForeignKey(Job, models.CASCADE, related_name="episodes")
    item = models.OneToOneField(Item, models.SET_NULL, null=True, help_text="None once the item has begun afresh.")
    task = models.ForeignKey(Task, models.RESTRICT)
    trajectory = models.ForeignKey(Trajectory, models.SET_NULL, null=True, related_name="episodes")
    start = models.JSONField(null=True, help_text="How its first state differs from the task's; None with no state.")
    cast = models.JSONField(help_text="The `strategy`, and the names of the `learner` and `expert`.")
    last = models.JSONField(
        null=True, help_text="The latest step's `author`, `thought`, `description`, `takeover` and `at`."
    )
    holder = models.TextField(help_text="The lease that may add steps.")
    is_repeat = models.BooleanField(default=False, help_text="It gave a trajectory that was already stored.")
    note = models.TextField(default="", help_text="Why it ended early, or why a person's action was declined.")
    version = models.PositiveIntegerField(default=0, help_text="Grows with each change.")
    ended_at = models.DateTimeField(null=True)

    # People's standing orders.
    mode = models.CharField(max_length=7, choices=Mode)
    controller = models.ForeignKey(User, models.PROTECT, null=True, db_index=False)
    steps_allowed = models.PositiveIntegerField(default=0)
    wants_expert = models.BooleanField(default=False)
    wants_stop = models.BooleanField(default=False)
    pending = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["project", "id"], name="episodes_in_order"),
            models.Index(fields=["project", "id"], condition=Q(ended_at=None), name="live_episodes"),
            models.Index(fields=["project", "-ended_at"], name="ended_episodes"),
        ]
