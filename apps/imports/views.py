from django.http import HttpResponse
from django.shortcuts import render

from apps.core.access import ProjectRequest, project_page
from apps.core.models import Role


@project_page(Role.MANAGER)
def upload(request: ProjectRequest) -> HttpResponse:
    return render(request, "imports/upload.html")
