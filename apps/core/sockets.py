"""The gate in front of every websocket."""

import io
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from apps.core.accounts import token_user
from apps.core.models import Project, User
from apps.core.projects import project_access


def socket_request(scope: Any) -> ASGIRequest:
    return ASGIRequest({**scope, "method": "GET"}, io.BytesIO())


def socket_project(request: ASGIRequest, name: str) -> Project | None:
    """The project, if the caller may read it at this moment."""
    user = _user(request)
    access = project_access(user, name) if isinstance(user, User) else None
    return access[0] if access else None


def _user(request: ASGIRequest) -> object:
    try:
        host = request.get_host()
    except DisallowedHost:
        return None
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token_user(token)
    # A browser sends its cookies from any page, also from one on another port of this host.
    origin = request.headers.get("Origin", "")
    if origin not in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS):
        return None
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(
        request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    )
    return get_user(request)
