from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower

from apps.core.models import Project, User
from apps.jobs.models import Job

DIALECT_NAMES = ("qwen3vl", "qwen25vl", "qwen35")
RESERVED_NAMES = ("scripted", "scripted-learner", "human")


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Endpoint(models.Model):
    """One model on an OpenAI-compatible server. All projects share it, and its limits."""

    name = models.CharField(max_length=60)
    base_url = models.CharField("base URL", max_length=500)
    model = models.CharField(max_length=200)
    dialect = models.CharField(max_length=20, choices=[(name, name) for name in DIALECT_NAMES], default="qwen3vl")
    sealed_key = models.TextField(default="", editable=False)
    max_concurrent = models.PositiveIntegerField("calls at once", default=64, validators=_between(1, 1000))
    calls_per_minute = models.PositiveIntegerField("calls a minute", null=True, validators=_between(1, 10**6))
    timeout = models.FloatField(default=120, validators=_between(1, 3600), help_text="Seconds for one attempt.")
    max_tokens = models.PositiveIntegerField("reply tokens", null=True, validators=_between(1, 10**7))
    max_pixels = models.PositiveIntegerField("image pixels", null=True, validators=_between(65_536, 12_845_056))
    send_temperature = models.BooleanField(default=True)
    extra = models.JSONField("extra parameters", default=dict, blank=True)
    price_in = models.FloatField(default=0, validators=_between(0, 10**6), help_text="Per million prompt tokens.")
    price_out = models.FloatField(default=0, validators=_between(0, 10**6), help_text="Per million other tokens.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("name"), name="one_endpoint_per_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def has_key(self) -> bool:
        return bool(self.sealed_key)


class Call(models.Model):
    """One attempt to get an answer."""

    # No constraint, so that a call under way can still be recorded after its endpoint is removed.
    endpoint = models.ForeignKey(Endpoint, models.SET_NULL, null=True, db_constraint=False, related_name="calls")
    endpoint_name = models.TextField()
    model = models.TextField()
    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="calls")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="calls")
    purpose = models.TextField()
    prompt_version = models.TextField()
    prompt_tokens = models.PositiveIntegerField(default=0)
    completion_tokens = models.PositiveIntegerField(default=0)
    total_tokens = models.PositiveIntegerField(default=0)
    is_estimated = models.BooleanField(default=False, help_text="The server did not count all the tokens.")
    latency = models.FloatField(help_text="Seconds, without the wait for a slot.")
    cost = models.FloatField(default=0)
    error = models.TextField(default="")
    created_at = models.DateTimeField(auto_now_add=True)


class Tally(models.Model):
    """The tokens of all a job's calls, so that checking its budget reads one row."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True)
    tokens = models.PositiveBigIntegerField(default=0)


class Wording(models.Model):
    """A version of one of a project's prompts. With no `version`, a return to the product's own."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="wordings")
    author = models.ForeignKey(User, models.PROTECT, null=True)
    name = models.TextField()
    system = models.TextField(default="")
    user = models.TextField(default="")
    version = models.CharField(max_length=12, default="")
    created_at = models.DateTimeField(auto_now_add=True)
