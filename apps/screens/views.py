from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.core.access import ProjectRequest, project_page
from apps.emulators.drivers import PHONE, driver_get
from apps.screens import layout
from apps.screens.api import screen_detail
from apps.screens.selectors import app_graph, screen_apps
from apps.screens.services import ExploreOptions


@project_page()
def graph(request: ProjectRequest) -> HttpResponse:
    apps = screen_apps(request.project)
    app = request.GET["app"] if request.GET.get("app") in apps else next(iter(apps), "")
    found = app_graph(request.project, app)
    edges = [each for each in found.edges if each["start"] != each["end"]]
    placed = layout.lay_out([each.pk for each in found.screens], found.roots, [(e["start"], e["end"]) for e in edges])
    for edge in edges:
        edge["path"], edge["is_main"] = (
            placed.path(edge["start"], edge["end"]),
            placed.parents.get(edge["end"]) == edge["start"],
        )
    in_reading_order = sorted(found.screens, key=lambda screen: placed.corners[screen.pk][::-1])
    context = {
        "apps": apps,
        "app": app,
        "total": apps.get(app),
        "nodes": [(screen, *placed.corners[screen.pk]) for screen in in_reading_order],
        "edges": edges,
        "layout": placed,
        "node": {"width": layout.WIDTH, "height": layout.HEIGHT},
        "phone_apps": driver_get(PHONE).apps,
        "defaults": ExploreOptions,
    }
    return render(request, "screens/graph.html", context)


@project_page()
def screen(request: ProjectRequest, screen_id: int) -> HttpResponse:
    detail = screen_detail(get_object_or_404(request.project.screens, pk=screen_id).pk)
    boxes = [
        {"x": left, "y": top, "width": right - left, "height": bottom - top, "label": label}
        for left, top, right, bottom, label in detail["elements"]
    ]
    return render(request, "screens/screen.html", {**detail, "boxes": boxes})
