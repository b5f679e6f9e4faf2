from typing import Any

from django_filters.rest_framework import ChoiceFilter, FilterSet, NumberFilter
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet
from apps.core.models import Role
from apps.jobs.api import JobSerializer
from apps.rollouts import serializers as shapes
from apps.rollouts.control import ORDERS, episode_act, episode_order
from apps.rollouts.models import Mode
from apps.rollouts.options import RolloutOptions
from apps.rollouts.rewriting import RewriteOptions, rewrite_start
from apps.rollouts.selectors import episode_rows, runnable_tasks
from apps.rollouts.services import demonstration_start, rollout_start


class RolloutViewSet(ProjectViewSet):
    @extend_schema(request=shapes.RolloutSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Run tasks on a device, or fork a trajectory."""
        job = rollout_start(self.project, self.user, RolloutOptions(**self.valid(shapes.RolloutSerializer)))
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(
        parameters=[shapes.RolloutSerializer],
        responses=inline_serializer("RolloutPreview", {"tasks": serializers.IntegerField()}),
    )
    @action(detail=False)
    def preview(self, request: Request, **kwargs: Any) -> Response:
        """How many tasks these options would run."""
        options = RolloutOptions(**self.valid(shapes.RolloutSerializer))
        return Response({"tasks": runnable_tasks(self.project, options).count()})


class RewriteViewSet(ProjectViewSet):
    @extend_schema(request=shapes.RewriteSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Have a model rewrite conclusions and thoughts, for exports with `refined`."""
        job = rewrite_start(self.project, self.user, RewriteOptions(**self.valid(shapes.RewriteSerializer)))
        return Response(JobSerializer(job).data, status=202)


class EpisodeFilter(FilterSet):
    job = NumberFilter("job_id", max_value=10**18)
    mode = ChoiceFilter(choices=Mode.choices)


class OrderSerializer(serializers.Serializer):
    order = serializers.ChoiceField(ORDERS)


class EpisodeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    queryset = episode_rows()
    serializer_class = shapes.EpisodeSerializer
    filterset_class = EpisodeFilter
    write_role = Role.REVIEWER

    @extend_schema(request=shapes.DemonstrationSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Start an episode that you carry out by hand. `episodes/?job=` lists it once its phone is ready."""
        job = demonstration_start(self.project, self.user, **self.valid(shapes.DemonstrationSerializer))
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(request=OrderSerializer)
    @action(detail=True, methods=["post"])
    def order(self, request: Request, **kwargs: Any) -> Response:
        """Pause, resume, allow one step, stop, call the expert, take over or hand back."""
        episode_order(self.get_object().pk, self.user, self.role, self.valid(OrderSerializer)["order"])
        return self.retrieve(request)

    @extend_schema(request=shapes.ActSerializer)
    @action(detail=True, methods=["post"])
    def act(self, request: Request, **kwargs: Any) -> Response:
        """Take a step by hand, after taking over. Answers once it is stored, or with `is_acting` after 10 s."""
        episode_act(self.get_object().pk, self.user, **self.valid(shapes.ActSerializer))
        return self.retrieve(request)
