"""Many websocket watchers in one process of their own. Each thought holds the time at which the model answered."""

import asyncio
import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

import orjson
from websockets.asyncio.client import ClientConnection, connect


def stamp() -> str:
    return repr(time.monotonic())


async def _listen(socket: ClientConnection, delays: list[float]) -> None:
    seen = set()
    async for text in socket:
        now, message = time.monotonic(), orjson.loads(text)
        for episode in message["episodes"] if "episodes" in message else [message["episode"]]:
            if episode["last"] and (sent := episode["last"]["thought"]) not in seen:
                seen.add(sent)
                delays.append(1000 * (now - float(sent)))


async def _watch(address: str, token: str, count: int, pipe: Connection) -> None:
    headers, delays = {"Authorization": f"Bearer {token}"}, list[float]()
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
def watching(address: str, token: str, count: int) -> Iterator[list[float]]:
    """Afterwards, the list holds the milliseconds that each step took to reach each watcher."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_run, args=[address, token, count, theirs])
    process.start()
    ours.recv()
    delays: list[float] = []
    try:
        yield delays
    finally:
        ours.send("stop")
        delays += ours.recv()
        process.join()
