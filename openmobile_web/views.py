"""Pages and routes that span layers."""

from typing import Any

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from drf_spectacular.utils import extend_schema
from kombu.exceptions import OperationalError
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.access import ProjectRequest, project_page
from apps.core.api import ProjectViewSet
from apps.endpoints.selectors import usage
from apps.jobs.models import ACTIVE
from apps.jobs.selectors import job_progress
from openmobile_web.celery import app
from openmobile_web.overview import project_stats, success_by_app


@project_page()
def home(request: ProjectRequest) -> HttpResponse:
    project = request.project
    running = project.jobs.filter(status__in=ACTIVE).defer("result").order_by("id")[:10]
    context = {
        "stats": project_stats(project),
        "spent": usage(project=project),
        "apps": success_by_app(project),
        "running": [(job, job_progress(job)) for job in running],
        "waiting": project.jobs.filter(question__isnull=False).defer("result").order_by("id")[:10],
    }
    return render(request, "home.html", context)


class StatsViewSet(ProjectViewSet):
    pagination_class = None

    @extend_schema(responses={200: {"type": "object", "additionalProperties": {"type": "integer"}}})
    def stats(self, request: Request, **kwargs: Any) -> Response:
        """The counts of `openmobile stats`."""
        return Response(project_stats(self.project))


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor, app.connection_for_write() as broker:
            cursor.execute("SELECT 1")
            broker.ensure_connection(max_retries=0, timeout=2)
    except (DatabaseError, OperationalError):
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
