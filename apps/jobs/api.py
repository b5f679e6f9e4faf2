from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet
from apps.jobs.models import Job
from apps.jobs.selectors import job_progress
from apps.jobs.services import job_cancel, job_discard, job_resume


class JobSummarySerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Job
        fields = ["id", "kind", "title", "status", "error", "url", "created_at", "finished_at"]


class JobSerializer(JobSummarySerializer):
    progress = serializers.SerializerMethodField()

    class Meta(JobSummarySerializer.Meta):
        fields = [*JobSummarySerializer.Meta.fields, "progress", "question", "result", "is_closed"]

    @extend_schema_field(dict)
    def get_progress(self, job: Job) -> dict[str, Any]:
        return asdict(job_progress(job))


class ResumeSerializer(serializers.Serializer):
    answers = serializers.DictField(child=serializers.CharField(max_length=1000), default=dict)


class JobViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    queryset = Job.objects.select_related("project")
    sorts = ["-id"]

    def get_serializer_class(self) -> type[serializers.ModelSerializer]:
        return JobSummarySerializer if self.action == "list" else JobSerializer

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, **kwargs: Any) -> Response:
        """Stop the job. Its finished items stay."""
        job_cancel(self.get_object())
        return self.retrieve(request)

    @extend_schema(request=ResumeSerializer)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, **kwargs: Any) -> Response:
        """Run the unfinished items. `answers` settles the job's `question`."""
        job_resume(self.get_object(), self.valid(ResumeSerializer)["answers"])
        return self.retrieve(request)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, **kwargs: Any) -> Response:
        """Give up on a stopped job and delete its upload."""
        job_discard(self.get_object())
        return self.retrieve(request)
