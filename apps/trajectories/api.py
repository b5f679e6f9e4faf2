from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet
from apps.core.models import Role
from apps.trajectories.models import Step
from apps.trajectories.revisions import step_revise
from apps.trajectories.selectors import SORTS, TrajectoryFilter, trajectory_rows
from apps.trajectories.serializers import (
    ReplaySerializer,
    StepEditSerializer,
    StepRevisionSerializer,
    TrajectorySerializer,
)


def replay_of(trajectory_id: int) -> dict[str, Any]:
    return ReplaySerializer(trajectory_rows().get(pk=trajectory_id)).data


class TrajectoryViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    queryset = trajectory_rows()
    filterset_class = TrajectoryFilter
    sorts = SORTS

    def get_serializer_class(self) -> type[serializers.ModelSerializer]:
        return TrajectorySerializer if self.action == "list" else ReplaySerializer


class StepViewSet(ProjectViewSet):
    queryset = Step.objects.only("id", "trajectory_id")
    project_path = "trajectory__project"
    write_role = Role.REVIEWER

    @extend_schema(request=StepEditSerializer, responses=ReplaySerializer)
    def partial_update(self, request: Request, **kwargs: Any) -> Response:
        """Edit the thought or conclusion, or correct the action. Answers with the whole trajectory."""
        step = self.get_object()
        step_revise(step.pk, self.user, self.valid(StepEditSerializer))
        return Response(replay_of(step.trajectory_id))

    @extend_schema(responses=StepRevisionSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def revisions(self, request: Request, **kwargs: Any) -> Response:
        revisions = self.get_object().revisions.select_related("user").order_by("id")
        return Response(StepRevisionSerializer(revisions, many=True).data)
