from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.api import StrictSerializer, id_field, seed_field
from apps.core.screenshots import image_shown
from apps.rollouts.models import Episode
from apps.rollouts.options import MAX_STEPS, STRATEGIES, RolloutOptions
from apps.rollouts.selectors import ONLY
from apps.tasks.identity import MAX_INSTRUCTION
from apps.trajectories.serializers import MAX_TEXT, ActionSerializer, RunSerializer, TaskBriefSerializer

MAX_CONCURRENCY = 64
MAX_NAMED = 1000


def _name(about: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=300, help_text=about)


def _number(most: int, about: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, max_value=most, help_text=about)


def _ids(about: str) -> serializers.ListField:
    return serializers.ListField(child=id_field(), required=False, max_length=MAX_NAMED, help_text=about)


class SpendingSerializer(StrictSerializer):
    concurrency = _number(MAX_CONCURRENCY, "How many run at once.")
    token_budget = _number(10**15, "Stop asking models once this many tokens are used.")


class RolloutSerializer(SpendingSerializer):
    strategy = serializers.ChoiceField(list(STRATEGIES))
    learner = _name("An endpoint, or scripted-learner.")
    expert = _name("An endpoint, or scripted.")
    monitor = _name("An endpoint, or scripted. The expert, by default.")
    device = serializers.CharField(default=RolloutOptions.device, max_length=300)
    tasks = _ids("Only these tasks.")
    search = _name("Only tasks that hold these words.")
    app = _name("Only this app's tasks.")
    decision = serializers.ChoiceField(["accepted", "unrated"], required=False, allow_blank=True)
    only = serializers.ChoiceField(list(ONLY), required=False, help_text="new: never run. unsolved: never passed.")
    limit = _number(10**9, "The first so many tasks.")
    attempts = _number(64, "Episodes for each task.")
    fork = id_field(required=False, help_text="Start on this step's screen, after the steps before it.")
    seed = seed_field()
    max_steps = _number(MAX_STEPS, "The most steps that policies take in an episode.")
    probability = serializers.FloatField(required=False, min_value=0, max_value=1, help_text="The expert's, in random.")
    expert_steps = _number(MAX_STEPS, "How long an intervention lasts.")
    max_interventions = _number(MAX_STEPS, "At this intervention the expert keeps control.")
    pace = serializers.FloatField(required=False, min_value=0, max_value=60, help_text="Least seconds to a step.")
    paused = serializers.BooleanField(required=False, help_text="Each episode waits to be resumed.")
    evaluation = serializers.BooleanField(required=False, help_text="Never export these trajectories.")


class RewriteSerializer(SpendingSerializer):
    endpoint = serializers.CharField(max_length=300)
    filters = serializers.DictField(
        child=serializers.CharField(allow_blank=True), required=False, help_text="As for the list of trajectories."
    )
    trajectories = _ids("Only these trajectories.")
    include_weak = serializers.BooleanField(required=False, help_text="Write thoughts for weak steps too.")
    again = serializers.BooleanField(required=False, help_text="Also redo texts that a model has rewritten.")


class DemonstrationSerializer(serializers.Serializer):
    """Give exactly one."""

    task = id_field(required=False)
    instruction = serializers.CharField(required=False, max_length=MAX_INSTRUCTION)
    fork = id_field(required=False, help_text="A step to take again.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if len(given) != 1:
            raise serializers.ValidationError("Give one of a task, a new instruction or a step to fork.")
        return given


class ActSerializer(serializers.Serializer):
    action = ActionSerializer()
    thought = serializers.CharField(default="", allow_blank=True, max_length=MAX_TEXT)
    step = serializers.IntegerField(default=None, min_value=0, help_text="Refuse unless this many steps were taken.")


class EpisodeSerializer(serializers.ModelSerializer):
    task = TaskBriefSerializer()
    trajectory = RunSerializer(allow_null=True, help_text="None if the episode ended before its first step.")
    controller = serializers.CharField(source="controller.username", default=None, allow_null=True)
    screen = serializers.SerializerMethodField(help_text="As it is now.")
    is_acting = serializers.SerializerMethodField(help_text="A person's action waits to be carried out.")

    class Meta:
        model = Episode
        fields = ["id", "version", "job", "task", "trajectory", "cast", "screen", "last", "note", "is_repeat"]
        fields += ["mode", "controller", "steps_allowed", "wants_expert", "wants_stop", "is_acting", "ended_at"]

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_screen(self, episode: Episode) -> dict[str, Any] | None:
        return image_shown(episode.project, episode.trajectory.final_screenshot if episode.trajectory else None)

    def get_is_acting(self, episode: Episode) -> bool:
        return episode.pending is not None
