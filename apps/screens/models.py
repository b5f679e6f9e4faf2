from django.db import models
from django.db.models import Q
from django.urls import reverse

from apps.core.models import Project, Screenshot


class Screen(models.Model):
    """Captures of one app that look alike, or that a person says are the same."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="screens", db_index=False)
    app = models.TextField()
    cover = models.ForeignKey(Screenshot, models.RESTRICT, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["project", "app", "id"], name="screens_by_app")]

    def get_absolute_url(self) -> str:
        return reverse("screen", args=[self.project.slug, self.pk])


class Capture(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="captures", db_index=False)
    screenshot = models.ForeignKey(Screenshot, models.RESTRICT, related_name="+", db_index=False)
    app = models.TextField()
    package = models.TextField()
    elements = models.JSONField()
    phash = models.BinaryField()
    screen = models.ForeignKey(Screen, models.RESTRICT, null=True, related_name="captures")
    is_founder = models.BooleanField(default=False, help_text="New captures that look like it join its screen.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["screenshot", "app"], name="one_capture_per_image")]
        indexes = [
            models.Index(fields=["project"], condition=Q(screen=None), name="ungrouped_captures"),
            models.Index(fields=["project", "app", "id"], condition=Q(is_founder=True), name="founders"),
        ]


class Walk(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="walks", db_index=False)
    key = models.UUIDField(help_text="Digest of its images and actions.")
    app = models.TextField(help_text="The app that it set out to explore.")
    source = models.TextField()
    base_task = models.TextField()
    device = models.TextField()
    start = models.JSONField(null=True, help_text="The device's state before it, where the device can tell.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_walk_per_content")]


class Transition(models.Model):
    walk = models.ForeignKey(Walk, models.CASCADE, related_name="transitions", db_index=False)
    index = models.PositiveIntegerField()
    before = models.ForeignKey(Capture, models.RESTRICT, related_name="departures")
    after = models.ForeignKey(Capture, models.RESTRICT, related_name="arrivals")
    action = models.JSONField(null=True)
    description = models.TextField()
    target = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["walk", "index"], name="one_transition_per_index")]
