from django.urls import URLPattern, URLResolver, include, path
from rest_framework.routers import SimpleRouter

from apps.endpoints import views
from apps.endpoints.api import EndpointViewSet

api = SimpleRouter()
api.register("endpoints", EndpointViewSet, "api-endpoints")

urlpatterns: list[URLPattern | URLResolver] = [
    path("endpoints/", views.endpoints, name="endpoints"),
    path("api/", include(api.urls)),
]
