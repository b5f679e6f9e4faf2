"""The gate in front of every page of a project."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.core.errors import InputError
from apps.core.models import Project, Role, User
from apps.core.projects import project_access

View = Callable[..., HttpResponseBase]


class ProjectRequest(HttpRequest):
    user: User
    project: Project
    role: Role


def admit(user: User, name: str, needed: Role) -> tuple[Project, Role]:
    access = project_access(user, name)
    if access is None:
        raise Http404("There is no such project, or you are not a member of it.")
    if access[1] < needed:
        raise PermissionDenied(f"This needs the {needed.label} role; you are a {access[1].label} here.")
    return access


def project_page(needed: Role = Role.VIEWER) -> Callable[[View], View]:
    """Pages only read. They change things through the API."""

    def decorate(view: View) -> View:
        @wraps(view)
        def gate(request: Any, project: str, **arguments: Any) -> HttpResponseBase:
            request.project, request.role = admit(request.user, project, needed)
            try:
                return view(request, **arguments)
            except InputError as error:
                return render(request, "400.html", {"exception": error}, status=400)

        return login_required(require_safe(gate))

    return decorate
