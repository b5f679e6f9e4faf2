from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from apps.core.screenshots import screenshot_url
from apps.emulators.actions import BUTTONS, FIELDS, STATUSES
from apps.tasks.models import Task
from apps.trajectories.models import VERDICT_SOURCES, Step, StepRevision, Trajectory
from apps.trajectories.targets import REASONS, Selection, first_reason, step_conditions, trajectory_conditions
from apps.trajectories.turns import described

MAX_TEXT = 20_000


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
        fields = ["user", "field", "value", "created_at"]


class StepSerializer(serializers.ModelSerializer):
    image = serializers.SerializerMethodField()
    description = serializers.SerializerMethodField()
    corrected_description = serializers.SerializerMethodField()
    left_out = serializers.SerializerMethodField(help_text="Why a default export would pass over this step.")

    class Meta:
        model = Step
        exclude = ["trajectory", "screenshot", "elements"]

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_image(self, step: Step) -> dict[str, Any] | None:
        if step.screenshot is None:
            return None
        url = screenshot_url(self.context["project"], step.screenshot.sha256)
        urls = {size: f"{url}{size}/" for size in ("original", "preview", "thumb")}
        return {"width": step.screenshot.width, "height": step.screenshot.height, **urls}

    def _describe(self, step: Step, action: Any, target: Any) -> str:
        return described(action, target, step.screenshot.size if step.screenshot else (1, 1)) if action else ""

    def get_description(self, step: Step) -> str:
        return self._describe(step, step.action, step.target)

    def get_corrected_description(self, step: Step) -> str:
        return self._describe(step, step.corrected_action, step.corrected_target)

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_left_out(self, step: Any) -> dict[str, str] | None:
        return _explained(step.reason)


def _explained(reason: str) -> dict[str, str] | None:
    return {"reason": reason, "text": REASONS[reason][0]} if reason else None


class TaskBriefSerializer(serializers.ModelSerializer):
    class Meta:
        model = Task
        fields = ["id", "instruction", "app", "is_cut", "benchmark", "decision"]


class TrajectorySerializer(serializers.ModelSerializer):
    task = TaskBriefSerializer()
    outcome = serializers.BooleanField(allow_null=True)
    decided_by = serializers.CharField()

    class Meta:
        model = Trajectory
        fields = ["id", "name", "task", "goal", "source", "authors", "step_count", "interventions", "coordinates"]
        fields += [*(f"{source}_verdict" for source in VERDICT_SOURCES), "outcome", "decided_by"]
        fields += ["is_evaluation", "is_error", "ending"]


class ReplaySerializer(TrajectorySerializer):
    steps = serializers.SerializerMethodField()
    left_out = serializers.SerializerMethodField(help_text="Why a default export would pass over all of its steps.")

    class Meta(TrajectorySerializer.Meta):
        fields = [*TrajectorySerializer.Meta.fields, "left_out", "steps"]

    @extend_schema_field(StepSerializer(many=True))
    def get_steps(self, trajectory: Trajectory) -> Any:
        steps = trajectory.steps.select_related("screenshot").defer("elements").order_by("index")
        steps = steps.annotate(reason=first_reason(step_conditions(Selection())))
        return StepSerializer(steps, many=True, context={"project": trajectory.project}).data

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_left_out(self, trajectory: Trajectory) -> dict[str, str] | None:
        reason = first_reason(trajectory_conditions(Selection()))
        return _explained(Trajectory.objects.values_list(reason, flat=True).get(pk=trajectory.pk))
