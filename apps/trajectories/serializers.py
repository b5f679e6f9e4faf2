from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.api import shown
from apps.core.screenshots import image_shown
from apps.emulators.actions import BUTTONS, FIELDS, STATUSES
from apps.tasks.models import Task
from apps.trajectories.models import VERDICT_SOURCES, Step, StepRevision, Trajectory
from apps.trajectories.selectors import steps_of
from apps.trajectories.targets import REASONS, Selection, first_reason, step_conditions, trajectory_conditions
from apps.trajectories.turns import described

MAX_TEXT = 20_000
STEP_REASON = first_reason(step_conditions(Selection()))
TRAJECTORY_REASON = first_reason(trajectory_conditions(Selection()))


def _point() -> serializers.ListField:
    return serializers.ListField(child=serializers.FloatField(), min_length=2, max_length=2, required=False)


class ActionSerializer(serializers.Serializer):
    """Points are fractions of the screenshot, from its top left corner."""

    kind = serializers.ChoiceField(list(FIELDS))
    point = _point()
    end = _point()
    text = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_TEXT)
    button = serializers.ChoiceField(BUTTONS, required=False)
    status = serializers.ChoiceField(STATUSES, required=False)
    seconds = serializers.FloatField(required=False)


class StepEditSerializer(serializers.Serializer):
    """An empty value returns to the original."""

    thought = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    conclusion = serializers.CharField(required=False, allow_blank=True, max_length=MAX_TEXT)
    action = ActionSerializer(required=False, allow_null=True)


class StepRevisionSerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="user.username", default=None, allow_null=True)

    class Meta:
        model = StepRevision
        fields = ["user", "model", "prompt_version", "field", "value", "created_at"]


class StepSerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="user.username", default=None, allow_null=True)
    image = serializers.SerializerMethodField()
    description = serializers.SerializerMethodField()
    corrected_description = serializers.SerializerMethodField()

    class Meta:
        model = Step
        exclude = ["trajectory", "screenshot", "elements"]

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_image(self, step: Step) -> dict[str, Any] | None:
        return image_shown(step.trajectory.project, step.screenshot)

    def _describe(self, step: Step, action: Any, target: Any) -> str:
        return described(action, target, step.screenshot.size if step.screenshot else (1, 1)) if action else ""

    def get_description(self, step: Step) -> str:
        return self._describe(step, step.action, step.target)

    def get_corrected_description(self, step: Step) -> str:
        return self._describe(step, step.corrected_action, step.corrected_target)


class ReplayStepSerializer(StepSerializer):
    left_out = serializers.SerializerMethodField(help_text="Why a default export would pass over this step.")

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_left_out(self, step: Any) -> dict[str, str] | None:
        return _explained(step.reason)


def _explained(reason: str) -> dict[str, str] | None:
    return {"reason": reason, "text": REASONS[reason][0]} if reason else None


class TaskBriefSerializer(serializers.ModelSerializer):
    class Meta:
        model = Task
        fields = ["id", "instruction", "app", "is_cut", "benchmark", "decision"]


class RunSerializer(serializers.ModelSerializer):
    """A trajectory, apart from its task and steps."""

    outcome = serializers.BooleanField(allow_null=True)
    decided_by = serializers.CharField()

    class Meta:
        model = Trajectory
        fields = ["id", "name", "goal", "source", "authors", "step_count", "interventions", "coordinates"]
        fields += [*(f"{source}_verdict" for source in VERDICT_SOURCES), "outcome", "decided_by", "verification"]
        fields += ["is_evaluation", "is_error", "is_running", "ending", "parent", "forked_at"]


class TrajectorySerializer(RunSerializer):
    task = TaskBriefSerializer()

    class Meta(RunSerializer.Meta):
        fields = [*RunSerializer.Meta.fields, "task"]


class ReplaySerializer(TrajectorySerializer):
    steps = serializers.SerializerMethodField()
    final_image = serializers.SerializerMethodField(help_text="The screen after the last step.")
    forks = serializers.PrimaryKeyRelatedField[Trajectory](many=True, read_only=True)
    left_out = serializers.SerializerMethodField(help_text="Why a default export would pass over all of its steps.")

    class Meta(TrajectorySerializer.Meta):
        fields = [*TrajectorySerializer.Meta.fields, "left_out", "forks", "final_image", "steps"]

    @extend_schema_field(ReplayStepSerializer(many=True))
    def get_steps(self, trajectory: Trajectory) -> Any:
        return shown(ReplayStepSerializer, steps_of(trajectory).annotate(reason=STEP_REASON))

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_final_image(self, trajectory: Trajectory) -> dict[str, Any] | None:
        return image_shown(trajectory.project, trajectory.final_screenshot)

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_left_out(self, trajectory: Trajectory) -> dict[str, str] | None:
        return _explained(Trajectory.objects.values_list(TRAJECTORY_REASON, flat=True).get(pk=trajectory.pk))
