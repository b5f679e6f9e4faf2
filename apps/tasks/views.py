from django.http import HttpResponse
from django.shortcuts import render

from apps.core.access import ProjectRequest, project_page
from apps.core.filtering import filtered
from apps.core.models import Role
from apps.core.paging import keyset_page
from apps.tasks.models import Decision
from apps.tasks.selectors import SORTS, TaskFilter, app_names, task_rows


@project_page()
def task_list(request: ProjectRequest) -> HttpResponse:
    matching = filtered(TaskFilter, task_rows().filter(project=request.project), request.GET)
    tasks, cursor = keyset_page(matching.defer("details"), request.GET, SORTS)
    context = {"rows": tasks, "cursor": cursor, "total": matching.count(), "apps": app_names(request.project)}
    is_barred = request.GET.get("decision") == Decision.REJECTED or request.GET.get("cut") == "true"
    context["can_roll_out"] = request.role >= Role.MANAGER and not is_barred
    return render(request, "tasks/list.html", context)
