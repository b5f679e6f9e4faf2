from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from apps.core.models import Project, User


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = [Status.QUEUED, Status.RUNNING]


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(User, models.PROTECT, null=True)
    kind = models.CharField(max_length=30)
    title = models.TextField()
    options = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    result = models.JSONField(default=dict)
    error = models.TextField(default="")
    question = models.JSONField(null=True, help_text="The option and choices that would let the job go on.")
    is_closed = models.BooleanField(default=False, help_text="Done or discarded, so not to be resumed.")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    dispatched_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(status__in=ACTIVE), name="active_jobs")]

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.project.slug, self.pk])

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE


class Item(models.Model):
    """One piece of a job, with its own status, so that a rerun does only what is missing."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="items")
    is_plan = models.BooleanField(default=False, help_text="This item's work is to list the others.")
    payload = models.JSONField(default=dict)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    fraction = models.FloatField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(default="")
    question = models.JSONField(null=True)
    holder = models.TextField(default="")
    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["job", "id"], condition=Q(status__in=ACTIVE), name="open_items")]
