from typing import Any

from django.core.files.storage import default_storage
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from apps.core.api import AnyAccept, ProjectViewSet
from apps.core.models import Screenshot
from apps.core.screenshots import original_name, rendition_name

TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp"}
SIZES = ["original", "preview", "thumb"]


class ScreenshotViewSet(ProjectViewSet):
    queryset = Screenshot.objects.all()
    content_negotiation_class = AnyAccept
    lookup_field = "sha256"
    lookup_value_regex = "[0-9a-f]{64}"

    @extend_schema(parameters=[OpenApiParameter("size", str, "path", enum=SIZES)], responses={(200, "image/*"): bytes})
    @action(detail=True, url_path=f"(?P<size>{'|'.join(SIZES)})")
    def image(self, request: Request, sha256: str, size: str, **kwargs: Any) -> HttpResponse:
        """The bytes as they were imported, or a smaller JPEG."""
        extension = self.get_object().extension
        name = original_name(sha256, extension) if size == "original" else rendition_name(sha256, size)
        try:
            with default_storage.open(name) as file:
                response = HttpResponse(file.read(), content_type=TYPES[name.rpartition(".")[2]])
        except FileNotFoundError as error:
            raise NotFound("This screenshot's file is gone. Importing its run again restores it.") from error
        response["Cache-Control"] = "private, max-age=31536000, immutable"
        return response
