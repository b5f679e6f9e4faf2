"""`serve` and `worker`: keep servers and children alive, and jobs moving."""

import logging
import socket
import time
from functools import partial

from django.db import DatabaseError, connection

from apps.core.errors import InputError
from apps.jobs.services import DEFAULT_QUEUE, jobs_revive
from openmobile_web.processes import Child, run_standing_worker, run_web
from openmobile_web.runtime.home import Home
from openmobile_web.runtime.services import ensure_running

log = logging.getLogger(__name__)
ROUND_SECONDS = 2


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}:{port} ({error.strerror}). Pick another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def supervise(home: Home, workers: int, listener: socket.socket | None = None) -> None:
    children = [Child(partial(run_web, listener))] if listener else []
    children += [Child(partial(run_standing_worker, DEFAULT_QUEUE)) for _ in range(workers)]
    try:
        while True:
            try:
                ensure_running(home)
                for child in children:
                    child.keep_alive()
                jobs_revive()
            except (DatabaseError, InputError) as error:
                log.warning("Waiting for the services: %s", error)
                connection.close()
            time.sleep(ROUND_SECONDS)
    except KeyboardInterrupt:
        pass
    finally:
        for child in children:
            child.stop()
