from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import AnyAccept, ProjectViewSet, id_field
from apps.core.errors import InputError
from apps.datasets.delivery import dataset_zip
from apps.datasets.models import Dataset
from apps.datasets.options import FORMATS, MAX_SCREENSHOTS, MIN_IMAGE_PIXELS, ExportOptions
from apps.datasets.selectors import export_preview, sample_preview
from apps.datasets.services import export_start
from apps.jobs.api import JobSerializer
from apps.trajectories.dialects import DIALECTS, MAX_PIXELS
from apps.trajectories.models import Step
from apps.trajectories.targets import SELECTIONS


class ExportSerializer(serializers.Serializer):
    format = serializers.ChoiceField(FORMATS, required=False)
    dialect = serializers.ChoiceField(list(DIALECTS), required=False)
    select = serializers.ChoiceField(list(SELECTIONS), required=False)
    refined = serializers.BooleanField(default=False)
    include_weak = serializers.BooleanField(default=False)
    no_thought = serializers.BooleanField(default=False)
    max_pixels = serializers.IntegerField(min_value=MIN_IMAGE_PIXELS, max_value=MAX_PIXELS, required=False)
    screenshots = serializers.IntegerField(min_value=1, max_value=MAX_SCREENSHOTS, required=False)


class SampleQuerySerializer(ExportSerializer):
    step = id_field()


class LeftOutSerializer(serializers.Serializer):
    reason = serializers.CharField()
    steps = serializers.IntegerField()
    text = serializers.CharField()
    advice = serializers.CharField()


class PreviewSerializer(serializers.Serializer):
    samples = serializers.IntegerField()
    left_out = LeftOutSerializer(many=True)


class DatasetSerializer(serializers.ModelSerializer):
    class Meta:
        model = Dataset
        fields = ["version", "digest", "samples", "options", "counts", "created_at"]


class DatasetViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    queryset = Dataset.objects.select_related("project")
    serializer_class = DatasetSerializer
    lookup_field = "version"
    sorts = ["-id"]

    @extend_schema(request=ExportSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Freeze a dataset. The job's `result` has its `version`; when nothing qualifies, its `error` says why."""
        job = export_start(self.project, self.user, ExportOptions(**self.valid(ExportSerializer)))
        return Response(JobSerializer(job).data, status=202)

    @extend_schema(parameters=[ExportSerializer], responses=PreviewSerializer)
    @action(detail=False)
    def preview(self, request: Request, **kwargs: Any) -> Response:
        """How many samples these options would give now, and what they would leave out."""
        samples, left_out = export_preview(self.project, ExportOptions(**self.valid(ExportSerializer)))
        return Response(PreviewSerializer({"samples": samples, "left_out": left_out}).data)

    @extend_schema(parameters=[SampleQuerySerializer], responses=dict)
    @action(detail=False)
    def sample(self, request: Request, **kwargs: Any) -> Response:
        """The row that one step gives once it qualifies."""
        given = self.valid(SampleQuerySerializer)
        steps = Step.objects.select_related("trajectory__task").filter(trajectory__project=self.project)
        row = sample_preview(get_object_or_404(steps, pk=given.pop("step")), ExportOptions(**given))
        if row is None:
            raise InputError(
                "This step gives no sample: it needs a screenshot and an action that the dialect can write."
            )
        return Response(row)

    @extend_schema(responses={(200, "application/zip"): bytes})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def download(self, request: Request, **kwargs: Any) -> StreamingHttpResponse:
        dataset = self.get_object()
        disposition = content_disposition_header(as_attachment=True, filename=f"{dataset.name}.zip")
        return StreamingHttpResponse(
            dataset_zip(dataset), "application/zip", headers={"Content-Disposition": disposition}
        )
