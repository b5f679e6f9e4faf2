"""The embedded Postgres and Redis of one home: loopback only, behind generated passwords."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Any

from apps.core.errors import InputError
from openmobile_web.runtime.home import Home, is_root
from openmobile_web.runtime.locks import is_held, locked
from openmobile_web.runtime.programs import POSTGRES_MAJOR, program

NOBODY = 65534
LOOPBACK = "127.0.0.1"


def _unprivileged() -> dict[str, Any]:
    return {"user": NOBODY, "group": NOBODY, "extra_groups": []} if is_root() else {}


def _free_port(preferred: int) -> int:
    try:
        with socket.create_server((LOOPBACK, preferred)) as probe:
            return probe.getsockname()[1]
    except OSError:
        if not preferred:
            raise
        return _free_port(0)


class Daemon(ABC):
    """A detached server. It inherits a file lock, so it is running exactly while that lock is held."""

    name: str
    variable: str

    def __init__(self, home: Home) -> None:
        self.home = home
        run = home.folder("run")
        self.lock, self.log, self.record = (run / f"{self.name}.{end}" for end in ("lock", "log", "pid"))

    @property
    def is_embedded(self) -> bool:
        return not os.environ.get(self.variable)

    @property
    def url(self) -> str:
        return os.environ.get(self.variable) or self.embedded_url()

    @property
    def pid_and_port(self) -> tuple[int, int]:
        words = self.record.read_text().split() if self.record.exists() else []
        pid, port = words or (0, 0)
        return int(pid), int(port)

    def start(self) -> None:
        if is_held(self.lock):
            return
        port = _free_port(self.pid_and_port[1])
        try:
            self.prepare()
            with locked(self.lock) as lock, self.log.open("w") as log:
                shared = {"stdout": log, "stderr": log, "pass_fds": [lock.fileno()], "start_new_session": True}
                process = self.spawn(port, shared | _unprivileged())
                self.record.write_text(f"{process.pid} {port}")
        except PermissionError as error:
            raise InputError(
                f"Cannot run {self.name}: no access to {error.filename}. "
                "Set OPENMOBILE_CACHE to a folder that every user can read."
            ) from error
        while not self.is_ready():
            if process.poll() is not None:
                last_lines = " ".join(self.log.read_text(errors="replace").splitlines()[-3:])
                raise InputError(f"{self.name} did not start: {last_lines}")
            time.sleep(0.005)

    def stop(self) -> None:
        pid = self.pid_and_port[0]
        if pid and is_held(self.lock):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)

    def wait(self) -> None:
        with locked(self.lock), suppress(ChildProcessError):
            if pid := self.pid_and_port[0]:
                os.waitpid(pid, 0)

    def prepare(self) -> None:
        program(self.name)

    @abstractmethod
    def embedded_url(self) -> str: ...

    @abstractmethod
    def spawn(self, port: int, options: dict[str, Any]) -> subprocess.Popen: ...

    @abstractmethod
    def is_ready(self) -> bool: ...


class Postgres(Daemon):
    name = "postgres"
    variable = "DATABASE_URL"
    # Statements here are short, so compiling them only costs; pages are cached or on solid state.
    SETTINGS = ("max_connections=600", "jit=off", "random_page_cost=1.1", "work_mem=16MB")

    @property
    def data(self) -> Path:
        return self.home.folder("database") / "data"

    def embedded_url(self) -> str:
        return f"postgres://openmobile:{self.home.secrets['postgres']}@{LOOPBACK}:{self.pid_and_port[1]}/postgres"

    @staticmethod
    def _data_arguments(data: Path) -> list[str]:
        # Postgres refuses root, and "nobody" cannot walk down root's private folders. It can use
        # the working directory that it was started in.
        return ["-D", "/proc/self/cwd" if is_root() else str(data)]

    def prepare(self) -> None:
        if not self.data.exists():
            self._create()
        version = (self.data / "PG_VERSION").read_text().strip()
        if version != POSTGRES_MAJOR:
            raise InputError(f"{self.data} was written by Postgres {version}; this release runs {POSTGRES_MAJOR}.")

    def _create(self) -> None:
        draft = self.data.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        with tempfile.NamedTemporaryFile("w", dir="/tmp") as password:
            print(self.home.secrets["postgres"], file=password, flush=True)
            if is_root():
                os.chown(draft, NOBODY, NOBODY)
                os.chown(password.name, NOBODY, NOBODY)
            command = [str(program("initdb")), *self._data_arguments(draft), "--username=openmobile"]
            command += [f"--pwfile={password.name}", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"]
            command += ["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
            run = subprocess.run(command, cwd=draft, capture_output=True, text=True, **_unprivileged())
        if run.returncode:
            raise InputError(f"Could not create the database: {' '.join(run.stderr.split())}")
        draft.rename(self.data)

    def spawn(self, port: int, options: dict[str, Any]) -> subprocess.Popen:
        command = [str(program("postgres")), *self._data_arguments(self.data), "-h", LOOPBACK, "-k", ""]
        command += ["-p", str(port), *(f"--{setting}" for setting in self.SETTINGS)]
        return subprocess.Popen(command, cwd=self.data, stdin=subprocess.DEVNULL, **options)

    def is_ready(self) -> bool:
        with suppress(FileNotFoundError):
            words = (self.data / "postmaster.pid").read_text().split()
            return words[:1] == [str(self.pid_and_port[0])] and words[-1] == "ready"
        return False


class Redis(Daemon):
    name = "redis-server"
    variable = "REDIS_URL"

    def embedded_url(self) -> str:
        return f"redis://:{self.home.secrets['redis']}@{LOOPBACK}:{self.pid_and_port[1]}/0"

    def spawn(self, port: int, options: dict[str, Any]) -> subprocess.Popen:
        # It only carries messages, so it keeps no files; stdin keeps the password out of `ps`.
        process = subprocess.Popen([program(self.name), "-"], cwd="/", stdin=subprocess.PIPE, text=True, **options)
        assert process.stdin
        with process.stdin as config:
            config.write(f"bind {LOOPBACK}\nport {port}\nrequirepass {self.home.secrets['redis']}\n")
            config.write('save ""\nhz 100\ndbfilename openmobile-unused.rdb\n')  # it stops on its next tick
        return process

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.pid_and_port[1])) == 0
