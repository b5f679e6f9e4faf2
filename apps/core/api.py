"""What all API routes share: the project gate and the shape of errors."""

from collections.abc import Iterable
from functools import cache
from typing import Any, cast

from django.db.models import QuerySet
from rest_framework import serializers, views
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from apps.core.access import admit
from apps.core.errors import InputError
from apps.core.models import Project, Role, User

MAX_ID = 2**63 - 1


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RecursionError):
        error = InputError("The request is nested too deeply.")
    return views.exception_handler(ParseError(str(error)) if isinstance(error, InputError) else error, context)


@cache
def _instance(serializer: Any) -> serializers.BaseSerializer:
    return serializer()


def shown(serializer: Any, rows: Iterable[Any]) -> list[Any]:
    """For serializers with no context. Making one costs several times as much as using it, so each is made once."""
    return [_instance(serializer).to_representation(row) for row in rows]


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ID, **options)


def seed_field() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_ID, default=0)


class StrictSerializer(serializers.Serializer):
    """For the options of long jobs, where a misspelt limit would be paid for."""

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if unknown := sorted(self.initial_data.keys() - self.fields.keys()):
            raise serializers.ValidationError({unknown[0][:80]: "There is no such option."})
        return given


class AnyAccept(DefaultContentNegotiation):
    """For routes that send files: whatever the client accepts, errors are JSON."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> tuple[Any, str]:
        return renderers[0], renderers[0].media_type


class BaseViewSet(GenericViewSet):
    lookup_value_regex = "[0-9]{1,18}"

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def valid(self, serializer: type[serializers.BaseSerializer]) -> dict[str, Any]:
        request = self.request
        given = serializer(data=request.query_params if request.method in SAFE_METHODS else request.data)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)


class ProjectViewSet(BaseViewSet):
    """Any member may read; writing needs `write_role`. Rows of other projects do not exist."""

    write_role = Role.MANAGER
    project_path = "project"
    project: Project
    role: Role

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        needed = Role.VIEWER if request.method in SAFE_METHODS else self.write_role
        self.project, self.role = admit(self.user, kwargs["project"], needed)

    def get_queryset(self) -> QuerySet:
        rows = super().get_queryset()
        if getattr(self, "swagger_fake_view", False):
            return rows.none()
        return rows.filter(**{self.project_path: self.project})
