"""The web server and Celery workers, as forked children that end with their parent."""

import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any

from django.db import DatabaseError, connections

from apps.jobs.kinds import kinds
from apps.jobs.leases import items_release, process_name

WORKER_THREADS = 256
"""Episodes mostly wait, for a model or a person. Each kind of job sets how many threads it takes."""


def run_worker(queue: str) -> None:
    from openmobile_web.celery import app

    app.loader.import_default_modules()
    options: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
    app.WorkController(queues=[queue], pool_cls="threads", concurrency=WORKER_THREADS, **options).start()


def run_standing_worker(queue: str) -> None:
    for kind in kinds().values():
        kind.warm_up()
    run_worker(queue)


def run_web(listener: socket.socket) -> None:
    import uvicorn

    # Watchers send nothing, and compressing each message for each of them costs more than it saves.
    sockets: dict[str, Any] = {"ws_max_size": 4096, "ws_per_message_deflate": False}
    config = uvicorn.Config("openmobile_web.asgi:application", lifespan="off", log_level="warning", **sockets)
    uvicorn.Server(config).run(sockets=[listener])


def _live_with_parent(target: Callable[[], None]) -> None:
    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    os.setsid()  # Ctrl-C reaches the parent alone, which stops things in order
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
    target()


class Child:
    def __init__(self, target: Callable[[], None]) -> None:
        self.target = partial(_live_with_parent, target)
        self.process: BaseProcess | None = None

    def keep_alive(self) -> None:
        if self.process and self.process.is_alive():
            return
        self.stop()
        connections.close_all()
        self.process = multiprocessing.get_context("fork").Process(target=self.target)
        self.process.start()

    def stop(self) -> None:
        """End it now. All that it had acknowledged is in Postgres, and its unfinished items go back."""
        if not (self.process and self.process.pid):
            return
        self.process.kill()
        self.process.join()
        with suppress(DatabaseError):  # then the leases expire instead
            items_release(process_name(self.process.pid))
        self.process = None
