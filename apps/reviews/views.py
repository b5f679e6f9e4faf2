from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.core.access import ProjectRequest, project_page
from apps.core.models import Role
from apps.reviews.rubric import RUBRIC
from apps.tasks.api import TaskSerializer


@project_page()
def task_page(request: ProjectRequest, task_id: int) -> HttpResponse:
    task = get_object_or_404(request.project.tasks, pk=task_id)
    return render(request, "reviews/rate.html", {"first": TaskSerializer(task).data, "rubric": RUBRIC})


@project_page(Role.REVIEWER)
def rate(request: ProjectRequest) -> HttpResponse:
    return render(request, "reviews/rate.html", {"first": None, "rubric": RUBRIC})
