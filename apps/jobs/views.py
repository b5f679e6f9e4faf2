from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.core.access import ProjectRequest, project_page
from apps.core.paging import keyset_page
from apps.jobs.selectors import job_progress


@project_page()
def job_list(request: ProjectRequest) -> HttpResponse:
    jobs, cursor = keyset_page(request.project.jobs.select_related("user").defer("result"), request.GET, ["-id"])
    return render(request, "jobs/list.html", {"jobs": jobs, "cursor": cursor})


@project_page()
def job_detail(request: ProjectRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(request.project.jobs, pk=job_id)
    context = {"job": job, "progress": job_progress(job), "report": f"{job.kind}s/report.html"}
    return render(request, "jobs/detail.html", context)
