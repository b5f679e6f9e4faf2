from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import JSONParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from apps.core.api import BaseViewSet
from apps.endpoints.models import Endpoint
from apps.endpoints.selectors import may_list_endpoints
from apps.endpoints.serializers import EndpointSerializer, TrialSerializer
from apps.endpoints.services import endpoint_add, endpoint_edit, endpoint_remove
from apps.endpoints.trial import endpoint_test

MANAGERS_ONLY = "Only site admins and the managers of a project can see the endpoints."


class EndpointViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, BaseViewSet):
    """The site's model servers. Managers of any project can read them; site admins change and test them."""

    queryset = Endpoint.objects.all()
    serializer_class = EndpointSerializer
    parser_classes = [JSONParser]  # in a form, a missing send_temperature would read as false
    sorts = ["name", "id"]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in SAFE_METHODS and not self.user.is_superuser:
            raise PermissionDenied("Only a site admin can change or test an endpoint.")
        if not may_list_endpoints(self.user):
            raise PermissionDenied(MANAGERS_ONLY)

    def create(self, request: Request) -> Response:
        return Response(EndpointSerializer(endpoint_add(cast(dict, request.data))).data, status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(EndpointSerializer(endpoint_edit(self.get_object(), cast(dict, request.data))).data)

    def destroy(self, request: Request, pk: str) -> Response:
        endpoint_remove(self.get_object())
        return Response(status=204)

    @extend_schema(request=None, responses=TrialSerializer)
    @action(detail=True, methods=["post"])
    def test(self, request: Request, pk: str) -> Response:
        """Ask about a small image, once. If that fails, the status is still 200 and `error` gives the cause."""
        return Response(TrialSerializer(endpoint_test(self.get_object())).data)
