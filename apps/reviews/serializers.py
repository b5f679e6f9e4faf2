from typing import Any

from rest_framework import serializers

from apps.core.api import MAX_ID, id_field
from apps.reviews.models import Verdict
from apps.tasks.api import TaskSerializer
from apps.tasks.models import Decision
from apps.trajectories.models import Label
from apps.trajectories.serializers import ReplaySerializer


def _score() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=5, required=False, allow_null=True)


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=id_field(), max_length=10_000, **options)


class ChangeSerializer(serializers.Serializer):
    change = serializers.CharField(max_length=64, default="", help_text="Any unique name, by which `undo` finds this.")


class UndoSerializer(ChangeSerializer):
    id = id_field()


class NextSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, max_value=10, default=1, help_text="How many to claim.")
    exclude = _ids(default=list, help_text="Items that you hold already and do not want again.")
    only = id_field(required=False, help_text="Claim this item, if it is unreviewed and free.")
    after = serializers.IntegerField(
        min_value=0, max_value=MAX_ID, required=False, help_text="Go over the items after this id, reviewed or not."
    )


class IdsSerializer(serializers.Serializer):
    ids = _ids()


class ItemSerializer(serializers.Serializer):
    id = id_field()


class CountsSerializer(serializers.Serializer):
    left = serializers.IntegerField()
    skipped = serializers.IntegerField()


class BulkSerializer(serializers.Serializer):
    ids = _ids(required=False)
    all = serializers.BooleanField(default=False, help_text="Every item that the filters in the URL match.")
    value = serializers.CharField(
        allow_blank=True, help_text="accepted or rejected; pass or fail; or empty, to withdraw your review."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if given["all"] == ("ids" in given):
            raise serializers.ValidationError("Give either ids or all.")
        return given


class BulkResultSerializer(serializers.Serializer):
    count = serializers.IntegerField()


class ReviewSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    item = serializers.IntegerField(source="item_id")
    user = serializers.CharField(source="user.username")
    value = serializers.CharField()
    created_at = serializers.DateTimeField()


class StoredTaskReviewSerializer(ReviewSerializer):
    complexity = _score()
    clarity = _score()
    reasonableness = _score()


class TaskReviewSerializer(ChangeSerializer):
    task = id_field()
    complexity = _score()
    clarity = _score()
    reasonableness = _score()
    decision = serializers.ChoiceField(Decision.choices, required=False)


class TrajectoryReviewSerializer(ChangeSerializer):
    trajectory = id_field()
    verdict = serializers.ChoiceField(Verdict.choices)


class StepReviewSerializer(ChangeSerializer):
    step = id_field()
    label = serializers.ChoiceField(Label.choices, allow_blank=True)  # type: ignore[assignment]


class NextTaskSerializer(serializers.Serializer):
    task = TaskSerializer()
    upcoming = TaskSerializer(many=True)


class NextTrajectorySerializer(serializers.Serializer):
    trajectory = ReplaySerializer()
    upcoming = ReplaySerializer(many=True)
