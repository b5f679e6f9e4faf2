from django.contrib.postgres.indexes import GinIndex, OpClass
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now, Upper

from apps.core.models import Project, User


class Decision(models.TextChoices):
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Task(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="tasks", db_index=False)
    instruction = models.TextField()
    app = models.TextField()
    benchmark = models.TextField(help_text="A benchmark's tasks are never exported.")
    text_key = models.UUIDField(help_text="Digest of the text as it arrived, so an edit does not change identity.")
    current_key = models.UUIDField(help_text="Digest of the text as it is now.")
    setup_key = models.CharField(max_length=32, db_default="", help_text="Digest of its setup, if it has one.")
    is_cut = models.BooleanField(help_text="The source kept only part of the instruction.")
    source = models.TextField()
    details = models.JSONField(help_text="The source's other columns.")
    judge = models.JSONField(null=True, help_text="A model's scores.")
    created_at = models.DateTimeField(db_default=Now())

    # People's consensus, written down by the reviews app.
    decision = models.CharField(max_length=8, choices=Decision, db_default="")
    complexity = models.FloatField(null=True)
    clarity = models.FloatField(null=True)
    reasonableness = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["project", "id"], name="tasks_in_order"),
            models.Index(fields=["project", "app", "id"], name="tasks_by_app"),
            models.Index(fields=["project", "id"], condition=Q(decision=""), name="tasks_unrated"),
            models.Index(fields=["text_key"], name="tasks_by_text"),
            models.Index(fields=["text_key"], condition=Q(benchmark__gt=""), name="tasks_of_benchmarks"),
            GinIndex(OpClass(Upper("instruction"), name="gin_trgm_ops"), name="tasks_search"),
        ]


class TaskSetup(models.Model):
    """The state that a task starts from, and what its device checks at the end."""

    task = models.OneToOneField(Task, models.CASCADE, primary_key=True, related_name="setup")
    device = models.TextField()
    state = models.JSONField()
    goal = models.JSONField()


class TaskRevision(models.Model):
    task = models.ForeignKey(Task, models.CASCADE, related_name="revisions")
    user = models.ForeignKey(User, models.PROTECT)
    before = models.TextField()
    after = models.TextField()
    text_key = models.UUIDField(db_index=True, help_text="Digest of `after`, by which imports also find the task.")
    created_at = models.DateTimeField(auto_now_add=True)
