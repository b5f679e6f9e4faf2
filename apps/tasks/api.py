from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet, seed_field
from apps.core.models import Role
from apps.jobs.api import JobSerializer
from apps.tasks.identity import MAX_INSTRUCTION, SCORES
from apps.tasks.jobs import MAX_PHONE_TASKS, phone_tasks_start
from apps.tasks.models import Task, TaskRevision
from apps.tasks.selectors import SORTS, TaskFilter, task_rows
from apps.tasks.services import task_edit


class TaskSerializer(serializers.ModelSerializer):
    judge = serializers.SerializerMethodField(help_text="Hidden until a person has rated the task.")

    class Meta:
        model = Task
        fields = ["id", "instruction", "app", "is_cut", "benchmark", "decision", *SCORES, "judge", "source", "details"]
        read_only_fields = fields

    @extend_schema_field(serializers.DictField(allow_null=True))
    def get_judge(self, task: Task) -> dict[str, int] | None:
        return task.judge if task.decision else None


class TaskEditSerializer(serializers.Serializer):
    instruction = serializers.CharField(max_length=MAX_INSTRUCTION)


class TaskRevisionSerializer(serializers.ModelSerializer):
    user = serializers.CharField(source="user.username")

    class Meta:
        model = TaskRevision
        fields = ["user", "before", "after", "created_at"]


class TaskViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectViewSet):
    queryset = task_rows()
    serializer_class = TaskSerializer
    filterset_class = TaskFilter
    sorts = SORTS
    write_role = Role.REVIEWER

    @extend_schema(request=TaskEditSerializer)
    def partial_update(self, request: Request, **kwargs: Any) -> Response:
        """Reword the task, or complete a cut goal. The earlier text is kept as a revision."""
        task = task_edit(self.get_object().pk, self.user, self.valid(TaskEditSerializer)["instruction"])
        return Response(TaskSerializer(task).data)

    @extend_schema(responses=TaskRevisionSerializer(many=True))
    @action(detail=True, pagination_class=None, filter_backends=[])
    def revisions(self, request: Request, **kwargs: Any) -> Response:
        revisions = self.get_object().revisions.select_related("user").order_by("id")
        return Response(TaskRevisionSerializer(revisions, many=True).data)


class PhoneTasksSerializer(serializers.Serializer):
    count = serializers.IntegerField(min_value=1, max_value=MAX_PHONE_TASKS)
    seed = seed_field()


class PhoneTasksViewSet(ProjectViewSet):
    @extend_schema(request=PhoneTasksSerializer, responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Make tasks with verifiers for the built-in phone. The same seed makes the same tasks."""
        job = phone_tasks_start(self.project, self.user, **self.valid(PhoneTasksSerializer))
        return Response(JobSerializer(job).data, status=202)
