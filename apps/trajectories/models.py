from django.db import models
from django.db.models import Case, Q, Value, When
from django.db.models.functions import Coalesce

from apps.core.models import Project, Screenshot, User
from apps.jobs.models import Job
from apps.tasks.models import Task

VERDICT_SOURCES = ("human", "verifier", "critic", "claimed")
"""The first that is present decides."""


class Author(models.TextChoices):
    WEAK = "weak"
    STRONG = "strong"
    HUMAN = "human"
    UNKNOWN = "unknown"


class Label(models.TextChoices):
    GOOD = "good"
    BAD = "bad"
    RECOVERY = "recovery"
    FIRST_ERROR = "first_error"


BAD_LABELS = (Label.BAD, Label.FIRST_ERROR)


class Trajectory(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="trajectories", db_index=False)
    task = models.ForeignKey(Task, models.RESTRICT, related_name="trajectories")
    name = models.TextField(help_text="Its run folder, which begins each sample id.")
    goal = models.TextField(help_text="As the agent was given it. Exports use the task's current text.")
    script_key = models.UUIDField(db_index=True, help_text="Digest of the goal and the replies.")
    source = models.TextField()
    coordinates = models.CharField(max_length=6, help_text="How the replies were read: grid or pixels.")
    is_evaluation = models.BooleanField(default=False)
    ending = models.TextField(default="", help_text="Why it stopped early.")
    is_error = models.BooleanField(default=False, help_text="A device or endpoint failed, which is no verdict.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+", help_text="The rollout that made it.")
    is_running = models.BooleanField(default=False)
    final_screenshot = models.ForeignKey(Screenshot, models.RESTRICT, null=True, related_name="+")
    verification = models.JSONField(null=True, help_text="The verifier's `checks` and `side_effects`.")
    parent = models.ForeignKey("self", models.RESTRICT, null=True, related_name="forks")
    forked_at = models.PositiveIntegerField(null=True, help_text="How many of its parent's steps it begins with.")
    created_at = models.DateTimeField(auto_now_add=True)

    # A summary of the steps, for lists.
    authors = models.TextField(default="", help_text="The initial of each step's author.")
    step_count = models.PositiveIntegerField(default=0)
    interventions = models.PositiveIntegerField(default=0)
    cover = models.CharField(max_length=64, default="", help_text="The hash of its last screenshot.")

    human_verdict = models.BooleanField(null=True)
    verifier_verdict = models.BooleanField(null=True)
    critic_verdict = models.BooleanField(null=True)
    claimed_verdict = models.BooleanField(null=True)
    outcome = models.GeneratedField(
        expression=Coalesce(*(f"{source}_verdict" for source in VERDICT_SOURCES)),
        output_field=models.BooleanField(null=True),
        db_persist=True,
    )
    decided_by = models.GeneratedField(
        expression=Case(
            *(When(**{f"{source}_verdict__isnull": False}, then=Value(source)) for source in VERDICT_SOURCES),
            default=Value(""),
        ),
        output_field=models.TextField(),
        db_persist=True,
    )

    class Meta:
        verbose_name_plural = "trajectories"
        indexes = [
            models.Index(fields=["project", "id"], name="trajectories_in_order"),
            models.Index(fields=["project", "id"], condition=Q(human_verdict=None), name="trajectories_unreviewed"),
        ]


class Step(models.Model):
    """What the agent did is never changed by a review. The latest revisions stand in columns beside it."""

    trajectory = models.ForeignKey(Trajectory, models.CASCADE, related_name="steps", db_index=False)
    index = models.PositiveIntegerField(help_text="From 0.")
    screenshot = models.ForeignKey(Screenshot, models.RESTRICT, null=True, help_text="The screen before the action.")
    author = models.CharField(max_length=7, choices=Author)
    model = models.TextField(default="")
    user = models.ForeignKey(User, models.PROTECT, null=True, db_index=False, help_text="Who took a human step.")
    prompt_version = models.CharField(max_length=12, default="")
    reply = models.TextField()
    thought = models.TextField(default="")
    conclusion = models.TextField(default="")
    action = models.JSONField(null=True)
    problem = models.TextField(default="", help_text="Why there is no action.")
    had_effect = models.BooleanField(default=True)
    elements = models.JSONField(default=list)
    target = models.JSONField(null=True, help_text="The element that the action touched.")
    monitor = models.JSONField(null=True, help_text="`intervened`, `reason` and `summary`, if it was asked.")
    changes = models.JSONField(null=True, help_text="What it did to the state, on a device that has one.")
    origin = models.ForeignKey("self", models.RESTRICT, null=True, db_index=False, help_text="What a fork copied.")

    edited_thought = models.TextField(default="")
    edited_conclusion = models.TextField(default="")
    corrected_action = models.JSONField(null=True)
    corrected_target = models.JSONField(null=True)
    rewritten_thought = models.TextField(default="")
    rewritten_conclusion = models.TextField(default="")
    label = models.CharField(max_length=11, choices=Label, default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["trajectory", "index"], name="one_step_per_index")]
        indexes = [models.Index(fields=["origin"], condition=Q(origin__isnull=False), name="copied_steps")]

    @property
    def intervened(self) -> bool:
        return bool(self.monitor and self.monitor["intervened"])


class StepRevision(models.Model):
    step = models.ForeignKey(Step, models.CASCADE, related_name="revisions")
    user = models.ForeignKey(User, models.PROTECT, null=True, help_text="None for a model's rewrite.")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    model = models.TextField(default="")
    prompt_version = models.CharField(max_length=12, default="")
    field = models.CharField(max_length=10, help_text="thought, conclusion or action.")
    value = models.JSONField(null=True, help_text="None returns to the original.")
    created_at = models.DateTimeField(auto_now_add=True)
