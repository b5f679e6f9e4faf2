from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.accounts import token_create
from apps.core.api import BaseViewSet
from apps.core.errors import InputError
from apps.core.models import Project, Token
from apps.core.projects import project_ensure, project_list


class ProjectSerializer(serializers.ModelSerializer):
    url = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Project
        fields = ["slug", "name", "url", "created_at"]
        read_only_fields = ["slug"]


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class ProjectsViewSet(mixins.ListModelMixin, BaseViewSet):
    """Your projects. A site admin can create one."""

    queryset = Project.objects.all()
    serializer_class = ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return project_list(self.user)

    def create(self, request: Request) -> Response:
        if not self.user.is_superuser:
            raise PermissionDenied("Only a site admin can create a project.")
        project, is_new = project_ensure(self.valid(ProjectSerializer)["name"])
        if not is_new:
            raise InputError(f"There is already a project named {project.name}.")
        return Response(ProjectSerializer(project).data, status=201)


class TokensViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, BaseViewSet):
    """Your API tokens."""

    queryset = Token.objects.all()
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user_id=self.user.pk)

    @extend_schema(responses={201: NewTokenSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        token, secret = token_create(self.user, self.valid(TokenSerializer)["name"])
        return Response({**TokenSerializer(token).data, "token": secret}, status=201)
