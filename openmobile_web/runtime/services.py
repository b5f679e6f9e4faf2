"""The first process that needs a home's servers starts them, and the last one out stops them."""

import fcntl
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from apps.core.errors import InputError
from openmobile_web.runtime.daemons import Daemon, Postgres, Redis
from openmobile_web.runtime.home import Home
from openmobile_web.runtime.locks import is_held, locked


def _embedded(home: Home) -> list[Daemon]:
    return [daemon for daemon in (Postgres(home), Redis(home)) if daemon.is_embedded]


def ensure_running(home: Home) -> None:
    with locked(home.folder("run") / "control.lock"):
        for daemon in _embedded(home):
            daemon.start()


@contextmanager
def services() -> Iterator[Home]:
    home = Home.current()
    try:
        run = home.folder("run")
        (run / "users.lock").touch()
    except OSError as error:
        raise InputError(f"Cannot keep data in {home.path}: {error.strerror}. Set OPENMOBILE_HOME.") from error
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs start with it ignored
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        with locked(run / "users.lock", fcntl.LOCK_SH):
            ensure_running(home)
            yield home
    finally:
        with locked(run / "control.lock"):
            if not is_held(run / "users.lock"):
                daemons = [Postgres(home), Redis(home)]
                for daemon in daemons:
                    daemon.stop()
                for daemon in daemons:
                    daemon.wait()
