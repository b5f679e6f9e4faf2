"""Views are synchronous, so requests run on a pool of threads that keep their database connections.

Django's own ASGI handler would start a thread and a connection for each request, and would read a
streamed download into memory before sending it.
"""

from typing import Any

from a2wsgi import WSGIMiddleware
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from openmobile_web import wsgi


class Nowhere(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


def sockets() -> list[Any]:
    from apps.rollouts.consumers import EpisodeWatcher, WallWatcher  # once `wsgi` has set Django up

    return [
        path("api/projects/<str:project>/live/", WallWatcher.as_asgi()),
        path("api/projects/<str:project>/live/<int:episode_id>/", EpisodeWatcher.as_asgi()),
        re_path("", Nowhere.as_asgi()),
    ]


application = ProtocolTypeRouter(
    {"http": WSGIMiddleware(wsgi.application, workers=24), "websocket": URLRouter(sockets())}
)
