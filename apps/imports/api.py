from pathlib import Path
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import ProjectViewSet
from apps.core.errors import InputError
from apps.core.models import Role
from apps.imports.services import MAX_UPLOAD, ImportOptions, import_path, import_upload
from apps.jobs.api import JobSerializer


def _optional(help_text: str, max_length: int = 200) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=max_length, help_text=help_text)


class ImportSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="A zip, a task list or a merged file.")
    path = _optional("A file or folder on the server, for site admins.", 4096)
    coordinates = serializers.ChoiceField(["grid", "pixels"], default="", allow_blank=True)
    column = _optional("The column that holds the instructions.")
    model = _optional("The model that took the steps, other than the weak ones.")
    benchmark = _optional("The benchmark that these tasks belong to. They are never exported.")
    evaluation = serializers.BooleanField(default=False, help_text="These runs are evaluations, never exported.")


class ImportViewSet(ProjectViewSet):
    serializer_class = ImportSerializer

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_UPLOAD:
            raise InputError(f"An upload has at most {MAX_UPLOAD >> 30} GB. Use `openmobile import` on the server.")
        super().initial(request, *args, **kwargs)

    @extend_schema(responses={202: JobSerializer})
    def create(self, request: Request, **kwargs: Any) -> Response:
        """Start an import. The job's `result` has the counts and what was skipped."""
        given = self.valid(ImportSerializer)
        file, path = given.pop("file", None), given.pop("path")
        if bool(file) == bool(path):
            raise InputError("Give either a file or a path.")
        if file:
            job = import_upload(self.project, self.user, file, ImportOptions(**given))
        elif self.role == Role.ADMIN:
            job = import_path(self.project, self.user, Path(path), ImportOptions(**given))
        else:
            raise PermissionDenied("Only a site admin can import a path on the server.")
        return Response(JobSerializer(job).data, status=202)
