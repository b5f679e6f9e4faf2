from django.http import HttpResponse
from django.shortcuts import render

from apps.core.access import ProjectRequest, project_page
from apps.core.filtering import filtered
from apps.core.paging import keyset_page
from apps.tasks.selectors import SORTS, TaskFilter, app_names, task_rows


@project_page()
def task_list(request: ProjectRequest) -> HttpResponse:
    matching = filtered(TaskFilter, task_rows().filter(project=request.project), request.GET)
    tasks, cursor = keyset_page(matching.defer("details"), request.GET, SORTS)
    context = {"rows": tasks, "cursor": cursor, "total": matching.count(), "apps": app_names(request.project)}
    return render(request, "tasks/list.html", context)
