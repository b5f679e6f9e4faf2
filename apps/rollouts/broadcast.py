"""Telling watchers of a change, and waking an episode for new orders. Postgres holds both, so either may be lost."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import orjson
import redis
from channels.layers import get_channel_layer

from apps.core.api import shown
from apps.core.messages import redis_client
from apps.rollouts.models import Episode
from apps.rollouts.selectors import episode_rows
from apps.rollouts.serializers import EpisodeSerializer
from apps.trajectories.models import Step
from apps.trajectories.selectors import steps_of
from apps.trajectories.serializers import StepSerializer

log = logging.getLogger(__name__)
PATIENCE_SECONDS = 2


def wall_group(project_id: int) -> str:
    return f"wall.{project_id}"


def episode_group(episode_id: int) -> str:
    return f"episode.{episode_id}"


@cache
def _event_loop(pid: int) -> asyncio.AbstractEventLoop:
    """The channel layer keeps a connection for each loop, so a process keeps one loop."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


async def _send(events: dict[str, dict[str, object]]) -> None:
    for group, event in events.items():
        await get_channel_layer().group_send(group, {"type": "changed", **event})


def announce_stored(episode_id: int, since: int | None = None) -> None:
    episode = episode_rows().get(pk=episode_id)
    announce(episode, steps_of(episode.trajectory, since) if episode.trajectory and since is not None else [])


def announce(episode: Episode, changed: Iterable[Step]) -> None:
    """Send the episode with the latest of its steps. This waits for Redis, never for a watcher."""
    (card,), steps, trajectory = shown(EpisodeSerializer, [episode]), shown(StepSerializer, changed), episode.trajectory
    count = trajectory.step_count if trajectory else 0
    events = {
        episode_group(episode.pk): {
            "text": orjson.dumps({"episode": card, "steps": steps}).decode(),
            "trajectory": episode.trajectory_id,
            "first": steps[0]["index"] if steps else count,
            "count": count,
        },
        wall_group(episode.project_id): {
            "text": orjson.dumps({"episodes": [card]}).decode(),
            "job": episode.job_id,
            "id": episode.pk,
            "version": episode.version,
        },
    }
    try:
        asyncio.run_coroutine_threadsafe(_send(events), _event_loop(os.getpid())).result(PATIENCE_SECONDS)
    except (redis.RedisError, TimeoutError) as error:
        log.warning("Watchers of episode %s will catch up later: %r", episode.pk, error)


def _bell(episode_id: int) -> str:
    return f"openmobile:orders:{episode_id}"


def ring(episode_id: int) -> None:
    with suppress(redis.RedisError):
        redis_client().rpush(_bell(episode_id), 1)
        redis_client().expire(_bell(episode_id), 60)


def await_orders(episode_id: int, seconds: float) -> None:
    try:
        redis_client().blpop([_bell(episode_id)], max(seconds, 0.01))
    except redis.RedisError:
        time.sleep(seconds)
