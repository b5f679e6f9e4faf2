from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet, StrictSerializer, id_field, seed_field
from apps.core.models import Role
from apps.core.screenshots import image_shown
from apps.jobs.api import JobSerializer
from apps.screens.grouping import screen_split, screens_merge
from apps.screens.models import Capture, Screen
from apps.screens.selectors import look_alikes, neighbours, screen_rows
from apps.screens.services import ExploreOptions, explore_start

MAX_WALKS = 100_000
MAX_STEPS = 200
SHOWN_CAPTURES = 500


class ExploreSerializer(StrictSerializer):
    device = serializers.CharField(default=ExploreOptions.device, max_length=300)
    app = serializers.CharField(default="", allow_blank=True, max_length=200, help_text="By default, all in turn.")
    walks = serializers.IntegerField(default=ExploreOptions.walks, min_value=1, max_value=MAX_WALKS)
    steps = serializers.IntegerField(default=ExploreOptions.steps, min_value=1, max_value=MAX_STEPS)
    seed = seed_field()


class ExplorationViewSet(ProjectViewSet):
    @extend_schema(request=ExploreSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Take seeded random walks through a device's apps."""
        job = explore_start(self.project, self.user, ExploreOptions(**self.valid(ExploreSerializer)))
        return Response(JobSerializer(job).data, status=202)


class ScreenSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url")
    capture_count = serializers.IntegerField()
    image = serializers.SerializerMethodField()

    class Meta:
        model = Screen
        fields = ["id", "url", "app", "capture_count", "image"]

    @extend_schema_field(serializers.DictField())
    def get_image(self, screen: Screen) -> Any:
        return image_shown(screen.project, screen.cover)


class CaptureSerializer(serializers.ModelSerializer):
    image = serializers.SerializerMethodField()

    class Meta:
        model = Capture
        fields = ["id", "package", "image"]

    @extend_schema_field(serializers.DictField())
    def get_image(self, capture: Capture) -> Any:
        return image_shown(self.context["project"], capture.screenshot)


class NeighbourSerializer(serializers.Serializer):
    screen = ScreenSerializer()
    action = serializers.CharField(help_text="One of the actions between the two.")
    count = serializers.IntegerField()


class LookAlikeSerializer(serializers.Serializer):
    screen = ScreenSerializer()
    bits = serializers.IntegerField(help_text="How many of the hash's 256 differ.")


class ScreenDetailSerializer(serializers.Serializer):
    screen = ScreenSerializer()
    elements = serializers.JSONField(help_text="Of its cover, each as left, top, right, bottom and label.")
    captures = CaptureSerializer(many=True, help_text=f"The first {SHOWN_CAPTURES}.")
    predecessors = NeighbourSerializer(many=True)
    successors = NeighbourSerializer(many=True)
    look_alikes = LookAlikeSerializer(many=True)


def screen_detail(screen_id: int) -> Any:
    screen = screen_rows().get(pk=screen_id)
    captures = screen.captures.select_related("screenshot").defer("elements").order_by("-is_founder", "id")
    elements = screen.captures.values_list("elements", flat=True).get(screenshot=screen.cover)
    parts = {"elements": elements, "captures": captures[:SHOWN_CAPTURES], "look_alikes": look_alikes(screen)}
    return ScreenDetailSerializer(
        {"screen": screen, **parts, **neighbours(screen)}, context={"project": screen.project}
    ).data


class MergeSerializer(serializers.Serializer):
    screen = id_field(help_text="The screen whose captures move here.")


class SplitSerializer(serializers.Serializer):
    captures = serializers.ListField(child=id_field(), min_length=1, max_length=100_000)


class ScreenViewSet(mixins.ListModelMixin, ProjectViewSet):
    queryset = screen_rows()
    serializer_class = ScreenSerializer
    filterset_fields = ["app"]
    write_role = Role.REVIEWER

    @extend_schema(responses=ScreenDetailSerializer)
    def retrieve(self, request: Request, **kwargs: Any) -> Response:
        return Response(screen_detail(self.get_object().pk))

    @extend_schema(request=MergeSerializer, responses=ScreenSerializer)
    @action(detail=True, methods=["post"])
    def merge(self, request: Request, **kwargs: Any) -> Response:
        """Take in another screen of the same app."""
        screens_merge(self.get_object(), self.valid(MergeSerializer)["screen"])
        return Response(ScreenSerializer(self.get_object()).data)

    @extend_schema(request=SplitSerializer, responses={201: ScreenSerializer})
    @action(detail=True, methods=["post"])
    def split(self, request: Request, **kwargs: Any) -> Response:
        """Make a new screen of some of this one's captures."""
        new = screen_split(self.get_object(), self.valid(SplitSerializer)["captures"])
        return Response(ScreenSerializer(screen_rows().get(pk=new.pk)).data, status=201)
