"""Many websocket watchers in one process of their own. Each thought holds the time at which the model answered."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from multiprocessing.connection import Connection

import orjson
from websockets.asyncio.client import ClientConnection, connect

Delay = tuple[float, float]
"""Milliseconds since the model answered, and since the worker began to write the step."""


def stamp() -> str:
    return repr(time.time())


async def _listen(socket: ClientConnection, delays: list[Delay]) -> None:
    seen = set()
    async for text in socket:
        now, message = time.time(), orjson.loads(text)
        for episode in message["episodes"] if "episodes" in message else [message["episode"]]:
            if episode["last"] and (sent := episode["last"]["thought"]) not in seen:
                seen.add(sent)
                recorded = datetime.fromisoformat(episode["last"]["at"]).timestamp()
                delays.append((1000 * (now - float(sent)), 1000 * (now - recorded)))


async def _watch(address: str, token: str, count: int, pipe: Connection) -> None:
    headers, delays = {"Authorization": f"Bearer {token}"}, list[Delay]()
    sockets = [await connect(address, additional_headers=headers, proxy=None) for _ in range(count)]
    listening = [asyncio.create_task(_listen(socket, delays)) for socket in sockets]
    pipe.send("ready")
    await asyncio.to_thread(pipe.recv)
    for task in listening:
        task.cancel()
    pipe.send(delays)


def _run(address: str, token: str, count: int, pipe: Connection) -> None:
    asyncio.run(_watch(address, token, count, pipe))


@contextmanager
def watching(address: str, token: str, count: int) -> Iterator[list[Delay]]:
    """Afterwards, the list holds the delay of each step to each watcher."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_run, args=[address, token, count, theirs])
    process.start()
    ours.recv()
    delays: list[Delay] = []
    try:
        yield delays
    finally:
        ours.send("stop")
        delays += ours.recv()
        process.join()
