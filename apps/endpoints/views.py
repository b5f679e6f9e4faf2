from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.core.access import ProjectRequest
from apps.endpoints.api import MANAGERS_ONLY
from apps.endpoints.models import DIALECT_NAMES, Endpoint
from apps.endpoints.selectors import endpoint_overview, may_list_endpoints


@login_required
@require_safe
def endpoints(request: ProjectRequest) -> HttpResponse:
    if not may_list_endpoints(request.user):
        raise PermissionDenied(MANAGERS_ONLY)
    context = {"rows": endpoint_overview(), "defaults": Endpoint(), "dialects": DIALECT_NAMES}
    return render(request, "endpoints/list.html", context)
