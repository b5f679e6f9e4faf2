from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from apps.core.access import ProjectRequest, project_page
from apps.core.filtering import filtered
from apps.core.paging import keyset_page
from apps.tasks.selectors import app_names
from apps.trajectories.dialects import DIALECTS
from apps.trajectories.selectors import SORTS, TrajectoryFilter, trajectory_rows
from apps.trajectories.serializers import ReplaySerializer


@project_page()
def trajectory_list(request: ProjectRequest) -> HttpResponse:
    matching = filtered(TrajectoryFilter, trajectory_rows().filter(project=request.project), request.GET)
    rows, cursor = keyset_page(matching, request.GET, SORTS)
    context = {"rows": rows, "cursor": cursor, "total": matching.count(), "apps": app_names(request.project)}
    return render(request, "trajectories/list.html", context)


@project_page()
def replay(request: ProjectRequest, trajectory_id: int | None = None) -> HttpResponse:
    """With no trajectory named, the page claims the next one that needs a verdict."""
    first = None
    if trajectory_id is not None:
        trajectory = get_object_or_404(trajectory_rows(), project=request.project, pk=trajectory_id)
        if trajectory.is_running:
            return redirect(reverse("wall", args=[request.project.slug], query={"trajectory": trajectory.pk}))
        first = ReplaySerializer(trajectory).data
    return render(request, "trajectories/replay.html", {"first": first, "dialects": DIALECTS})


@project_page()
def compare(request: ProjectRequest, trajectory_id: int, other_id: int) -> HttpResponse:
    rows = trajectory_rows().filter(project=request.project, step_count__gt=0)
    pair = [ReplaySerializer(get_object_or_404(rows, pk=number)).data for number in (trajectory_id, other_id)]
    return render(request, "trajectories/compare.html", {"pair": pair})
