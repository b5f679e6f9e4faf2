from typing import Any

from django.db.models import Q, QuerySet
from django_filters.rest_framework import FilterSet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from apps.core.api import ProjectViewSet
from apps.core.errors import InputError
from apps.core.filtering import filtered
from apps.core.models import Role
from apps.reviews import serializers as shapes
from apps.reviews.models import StepReview, TaskReview, TrajectoryReview
from apps.reviews.queues import Queue
from apps.reviews.services import Reviewer, reviews_record, reviews_undo, step_label, task_answer
from apps.reviews.subjects import STEPS, TASKS, TRAJECTORIES, Subject
from apps.tasks.api import TaskSerializer
from apps.tasks.identity import SCORES
from apps.tasks.selectors import TaskFilter
from apps.trajectories.api import replay_of
from apps.trajectories.models import Step
from apps.trajectories.selectors import TrajectoryFilter
from apps.trajectories.serializers import ReplaySerializer, TrajectorySerializer


class ReviewViewSet(mixins.ListModelMixin, ProjectViewSet):
    write_role = Role.REVIEWER
    project_path = "item__project"
    serializer_class: type[BaseSerializer] = shapes.ReviewSerializer

    def get_queryset(self) -> QuerySet:
        return super().get_queryset().filter(withdrawn_at=None).select_related("user")

    def reviewer(self, change: str = "") -> Reviewer:
        return Reviewer(self.user, self.role, change)


class QueueViewSet(ReviewViewSet):
    """Reviews. `next`, `counts`, `unskip` and `bulk` take the filters of the items' list route in their URL."""

    subject: Subject
    filters: type[FilterSet]
    item_serializer: type[BaseSerializer]

    @property
    def items(self) -> QuerySet:
        return self.subject.items.objects.filter(project=self.project)

    @property
    def queue(self) -> Queue:
        return Queue(self.subject, filtered(self.filters, self.items, self.request.query_params), self.user)

    def answer(self, value: str) -> dict[str, Any]:
        return {"value": value}

    def record(self, given: dict[str, Any], answer: dict[str, Any]) -> Any:
        item_id = given[self.subject.name]
        item = self.items.filter(pk=item_id)
        if not reviews_record(self.subject, item, self.reviewer(given["change"]), answer):
            raise NotFound(f"This project has no {self.subject.name} {item_id}.")
        return item.get()

    @action(detail=False, methods=["post"], url_path="next", url_name="next")
    def claim(self, request: Request, **kwargs: Any) -> Response:
        """Claim the next unreviewed item for ten minutes. Asking again gives the same one. 204 when none is free."""
        ids = self.queue.claim(**self.valid(shapes.NextSerializer))
        if not ids:
            return Response(status=204)
        first, *upcoming = self.item_serializer(self.items.filter(id__in=ids).order_by("id"), many=True).data
        return Response({self.subject.name: first, "upcoming": upcoming})

    @extend_schema(responses=shapes.CountsSerializer)
    @action(detail=False)
    def counts(self, request: Request, **kwargs: Any) -> Response:
        return Response(self.queue.counts())

    @extend_schema(request=shapes.IdsSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def release(self, request: Request, **kwargs: Any) -> Response:
        """Give claimed items back."""
        self.queue.release(self.valid(shapes.IdsSerializer)["ids"])
        return Response(status=204)

    @extend_schema(request=shapes.ItemSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def skip(self, request: Request, **kwargs: Any) -> Response:
        """Leave this item to others."""
        self.queue.skip(get_object_or_404(self.items, pk=self.valid(shapes.ItemSerializer)["id"]).pk)
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=False, methods=["post"])
    def unskip(self, request: Request, **kwargs: Any) -> Response:
        """Be offered the items that you skipped."""
        self.queue.unskip()
        return Response(status=204)

    @extend_schema(request=shapes.UndoSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def undo(self, request: Request, **kwargs: Any) -> Response:
        """Take back a named change, or with none withdraw your review. Also lifts your skip, and claims the item."""
        given = self.valid(shapes.UndoSerializer)
        item = self.items.filter(pk=given["id"])
        reviews_undo(self.subject, item, self.reviewer(given["change"]))
        queue = Queue(self.subject, item, self.user)
        queue.unskip()
        queue.claim()
        return Response(status=204)

    @extend_schema(request=shapes.BulkSerializer, responses=shapes.BulkResultSerializer)
    @action(detail=False, methods=["post"])
    def bulk(self, request: Request, **kwargs: Any) -> Response:
        """Give the same review to many items, or withdraw yours from them."""
        given = self.valid(shapes.BulkSerializer)
        values = [value for value, _ in self.subject.reviews._meta.get_field("value").choices]
        if given["value"] not in ("", *values):
            raise InputError(f"value must be {' or '.join(values)}, or empty.")
        # A misspelt filter would otherwise widen the action to the whole project.
        if unknown := sorted(request.query_params.keys() - self.filters.base_filters.keys()):
            raise InputError(f"There is no filter {unknown[0]!r}.")
        items = self.queue.items if given["all"] else self.items.filter(id__in=given["ids"])
        items = items.filter(self.subject.finished)
        answer = self.answer(given["value"]) if given["value"] else None
        return Response({"count": reviews_record(self.subject, items, self.reviewer(), answer)})


@extend_schema_view(
    claim=extend_schema(request=shapes.NextSerializer, responses={200: shapes.NextTaskSerializer, 204: None})
)
class TaskReviewViewSet(QueueViewSet):
    queryset = TaskReview.objects.all()
    serializer_class = shapes.StoredTaskReviewSerializer
    subject, filters, item_serializer = TASKS, TaskFilter, TaskSerializer

    def answer(self, value: str) -> dict[str, Any]:
        return task_answer(value, [None] * len(SCORES))

    @extend_schema(request=shapes.TaskReviewSerializer, responses={201: TaskSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Three scores, a decision, or both. Clarity and reasonableness of 4 or more accept."""
        given = self.valid(shapes.TaskReviewSerializer)
        task = self.record(given, task_answer(given.get("decision"), [given.get(name) for name in SCORES]))
        return Response(TaskSerializer(task).data, status=201)


@extend_schema_view(
    claim=extend_schema(request=shapes.NextSerializer, responses={200: shapes.NextTrajectorySerializer, 204: None})
)
class TrajectoryReviewViewSet(QueueViewSet):
    queryset = TrajectoryReview.objects.all()
    subject, filters, item_serializer = TRAJECTORIES, TrajectoryFilter, ReplaySerializer

    @extend_schema(request=shapes.TrajectoryReviewSerializer, responses={201: TrajectorySerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        given = self.valid(shapes.TrajectoryReviewSerializer)
        trajectory = self.record(given, self.answer(given["verdict"]))
        return Response(TrajectorySerializer(trajectory).data, status=201)


class StepReviewViewSet(ReviewViewSet):
    queryset = StepReview.objects.all()
    project_path = "item__trajectory__project"

    @extend_schema(request=shapes.StepReviewSerializer, responses={201: ReplaySerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Label a step; an empty label withdraws yours. Answers with the whole trajectory."""
        given = self.valid(shapes.StepReviewSerializer)
        step = self.step(given["step"])
        step_label(step, self.reviewer(given["change"]), given["label"])
        return Response(replay_of(step.trajectory_id), status=201)

    @extend_schema(request=shapes.UndoSerializer, responses=ReplaySerializer)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request, **kwargs: Any) -> Response:
        """Take back a named change to this step, with what it did to the others; or with none withdraw your label."""
        given = self.valid(shapes.UndoSerializer)
        step = self.step(given["id"])
        steps = Step.objects.filter(Q(trajectory_id=step.trajectory_id) if given["change"] else Q(pk=step.pk))
        reviews_undo(STEPS, steps, self.reviewer(given["change"]))
        return Response(replay_of(step.trajectory_id))

    def step(self, number: int) -> Step:
        return get_object_or_404(Step.objects.only("trajectory_id"), trajectory__project=self.project, pk=number)
