from django.http import HttpResponse
from django.shortcuts import render

from apps.core.access import ProjectRequest, project_page
from apps.core.paging import keyset_page
from apps.datasets.options import MAX_SCREENSHOTS, MIN_IMAGE_PIXELS
from apps.trajectories.dialects import DIALECTS, MAX_PIXELS


@project_page()
def dataset_list(request: ProjectRequest) -> HttpResponse:
    datasets, cursor = keyset_page(request.project.datasets.select_related("user"), request.GET, ["-id"])
    limits = {"screenshots": MAX_SCREENSHOTS, "fewest_pixels": MIN_IMAGE_PIXELS, "most_pixels": MAX_PIXELS}
    context = {"datasets": datasets, "cursor": cursor, "dialects": DIALECTS, "limits": limits}
    return render(request, "datasets/list.html", context)
