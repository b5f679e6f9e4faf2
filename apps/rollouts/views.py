from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from apps.core.access import ProjectRequest, project_page
from apps.core.filtering import number_in
from apps.core.models import Role
from apps.emulators.drivers import drivers
from apps.endpoints.selectors import endpoint_list
from apps.rollouts.options import RolloutOptions
from apps.rollouts.rewriting import RewriteOptions, rewritable
from apps.rollouts.selectors import runnable_tasks
from apps.tasks.selectors import app_names
from apps.trajectories.models import Step
from apps.trajectories.selectors import TrajectoryFilter

OFFERED_TASKS = 100


@project_page()
def wall(request: ProjectRequest) -> HttpResponse:
    project = request.project
    if trajectory := number_in(request.GET, "trajectory"):
        first = get_object_or_404(project.episodes.filter(trajectory=trajectory).order_by("id")[:1])
        return redirect("episode", project.slug, first.pk)
    number = number_in(request.GET, "job")
    job = get_object_or_404(project.jobs, pk=number, kind="rollout") if number else None
    unsolved = runnable_tasks(project, RolloutOptions("human", only="unsolved", limit=OFFERED_TASKS))
    return render(request, "rollouts/wall.html", {"job": job, "tasks": unsolved.only("instruction", "project")})


@project_page()
def episode(request: ProjectRequest, episode_id: int) -> HttpResponse:
    found = get_object_or_404(request.project.episodes.defer("start"), pk=episode_id)
    return render(request, "rollouts/episode.html", {"episode": found})


@project_page(Role.MANAGER)
def rollout_form(request: ProjectRequest) -> HttpResponse:
    project, number = request.project, number_in(request.GET, "fork")
    steps = Step.objects.filter(trajectory__project=project).select_related("trajectory__task")
    context = {
        "fork": get_object_or_404(steps, pk=number) if number else None,
        "endpoints": endpoint_list(),
        "devices": drivers(),
        "apps": app_names(project),
        "defaults": RolloutOptions,
    }
    return render(request, "rollouts/form.html", context)


@project_page(Role.MANAGER)
def rewrite_form(request: ProjectRequest) -> HttpResponse:
    filters = {name: request.GET[name] for name in TrajectoryFilter.base_filters if request.GET.get(name)}
    count = rewritable(request.project, RewriteOptions("", filters)).count()
    context = {"endpoints": endpoint_list(), "filters": filters, "count": count}
    return render(request, "rewrites/form.html", context)
