"""Websockets that only watch. Orders go through the API.

A watcher gets the present state from Postgres, then each change from the channel layer. One that falls behind
or misses a change gets the present state again, so nothing queues up for it and it sees no gap.
"""

import asyncio
import random
from abc import ABC, abstractmethod
from collections import deque
from contextlib import suppress
from functools import cached_property
from typing import Any

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError

from apps.core.api import shown
from apps.core.filtering import number_in
from apps.core.models import Project
from apps.core.sockets import socket_project, socket_request
from apps.rollouts.broadcast import episode_group, wall_group
from apps.rollouts.selectors import episode_rows, wall_versions
from apps.rollouts.serializers import EpisodeSerializer
from apps.trajectories.selectors import steps_of
from apps.trajectories.serializers import StepSerializer

BACKLOG = 200
REFRESH_SECONDS = 10
"""At least this often, access is checked again and the present state is sent."""
FORBIDDEN = 4403
TRY_AGAIN = 1013

Event = dict[str, Any]


class Watcher(AsyncWebsocketConsumer, ABC):
    pump: asyncio.Task[None] | None = None

    @abstractmethod
    def group(self, project: Project) -> str | None:
        """None if the project has no such thing to watch."""

    @abstractmethod
    def present(self, project: Project) -> dict[str, Any]:
        """The present state, less what the watcher is known to have."""

    def wants(self, event: Event) -> bool:
        return True

    @abstractmethod
    def follows(self, event: Event) -> bool:
        """Whether the watcher has all that came before this event. If so, it is taken as sent."""

    def admitted(self) -> Project | None:
        return socket_project(self.request, self.route["project"])

    async def connect(self) -> None:
        self.request, self.route = socket_request(self.scope), self.scope["url_route"]["kwargs"]
        self.backlog: deque[Event] = deque(maxlen=BACKLOG)
        self.has_news = asyncio.Event()
        project = await database_sync_to_async(self.admitted)()
        group = project and await database_sync_to_async(self.group)(project)
        if not group:
            await self.close()
            return
        self.groups = [group]
        await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()
        self.pump = asyncio.create_task(self._pump())

    async def disconnect(self, code: int) -> None:
        if self.pump:
            self.pump.cancel()

    async def dispatch(self, message: Any) -> None:
        if message["type"] != "changed":
            await super().dispatch(message)
        elif self.wants(message):  # with none of the trips to a database thread that other messages make
            self.backlog.append(message)
            self.has_news.set()

    def _present_text(self) -> str | None:
        project = self.admitted()
        return orjson.dumps(self.present(project)).decode() if project else None

    async def _pump(self) -> None:
        with suppress(OSError):  # the watcher has gone
            try:
                while text := await database_sync_to_async(self._present_text)():
                    await self.send(text)
                    await self._forward()
                await self.close(FORBIDDEN)
            except DatabaseError:
                await self.close(TRY_AGAIN)

    async def _forward(self) -> None:
        """Send changes on, until it is time for the present state again."""
        clock = asyncio.get_running_loop().time
        due = clock() + REFRESH_SECONDS * random.uniform(0.5, 1)  # so that watchers do not all ask at once
        while clock() < due and len(self.backlog) < BACKLOG:
            if not self.backlog:
                self.has_news.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.has_news.wait(), due - clock())
            elif self.follows(event := self.backlog.popleft()):
                await self.send(event["text"])
            else:
                break
        self.backlog.clear()


class WallWatcher(Watcher):
    def __init__(self) -> None:
        super().__init__()
        self.versions: dict[int, int] = {}
        """What the watcher has of each episode."""

    @cached_property
    def job_id(self) -> int | None:
        return number_in(self.request.GET, "job")

    def group(self, project: Project) -> str:
        return wall_group(project.pk)

    def wants(self, event: Event) -> bool:
        return self.job_id in (None, event["job"])

    def present(self, project: Project) -> dict[str, Any]:
        had, self.versions = self.versions, wall_versions(project, self.job_id)
        missed = [number for number, version in self.versions.items() if version > had.get(number, -1)]
        episodes = episode_rows().filter(id__in=missed).order_by("id") if missed else []
        return {"episodes": shown(EpisodeSerializer, episodes), "on_wall": list(self.versions)}

    def follows(self, event: Event) -> bool:
        self.versions[event["id"]] = event["version"]
        return True


class EpisodeWatcher(Watcher):
    trajectory_id: int | None = None
    count = 0
    """How many of that trajectory's steps the watcher has."""

    def group(self, project: Project) -> str | None:
        number = self.route["episode_id"]
        return episode_group(number) if project.episodes.filter(pk=number).exists() else None

    def present(self, project: Project) -> dict[str, Any]:
        episode = episode_rows().get(pk=self.route["episode_id"])
        # The last step is sent again, since the next one or the ending may have changed whether it had an effect.
        since = max(self.count - 1, 0) if episode.trajectory_id == self.trajectory_id else 0
        steps = shown(StepSerializer, steps_of(episode.trajectory, since)) if episode.trajectory else []
        self.trajectory_id, self.count = episode.trajectory_id, since + len(steps)
        return {"episode": shown(EpisodeSerializer, [episode])[0], "steps": steps}

    def follows(self, event: Event) -> bool:
        if event["trajectory"] != self.trajectory_id or event["first"] > self.count:
            return False
        self.count = max(self.count, event["count"])
        return True
