"""The product as a user runs it: a command, and a server in another process."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = Path(sys.executable).with_name("openmobile")
OUTSIDE = ("DATABASE_URL", "REDIS_URL", "OPENMOBILE_URL", "OPENMOBILE_SECRET_KEY", "OPENMOBILE_DEBUG")


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(0.02)
    return value


class Product:
    def __init__(self, home, program=PROGRAM, **variables):
        self.home, self.program = Path(home), program
        inherited = {name: value for name, value in os.environ.items() if name not in OUTSIDE}
        self.environment = inherited | {"OPENMOBILE_HOME": str(home)} | variables

    def spawn(self, *arguments, **options):
        command = [self.program, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, env=self.environment, cwd=tempfile.gettempdir(), text=True, **pipes | options)

    def run(self, *arguments):
        process = self.spawn(*arguments)
        return subprocess.CompletedProcess(arguments, None, *process.communicate()), process.returncode

    def json(self, *arguments):
        result, code = self.run(*arguments, "--json")
        assert code == 0, result.stderr
        return json.loads(result.stdout)

    def error(self, *arguments):
        """The one line that a mistake gives."""
        result, code = self.run(*arguments)
        assert code != 0 and not result.stdout
        assert result.stderr.count("\n") == 1, result.stderr
        return result.stderr

    @contextmanager
    def serving(self, *options):
        with tempfile.NamedTemporaryFile("r") as log, Path(log.name).open("a") as sink:
            process = self.spawn("serve", "--port", "0", *options, stdout=sink, stderr=sink)
            try:
                yield Server(process, Path(log.name))
            finally:
                process.send_signal(signal.SIGINT)
                process.wait(60)


class Server:
    def __init__(self, process, log):
        self.process, self.log = process, log
        self.url = wait_for(self._address, 600)
        assert httpx.get(f"{self.url}/healthz", timeout=60).status_code == 200

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        found = re.search(r"is at (http://\S+)/ ", self.log.read_text())
        return found and found[1]

    @property
    def setup_link(self):
        return re.search(r"http://\S+/setup/\S+", self.log.read_text())[0]

    def client(self, token, project):
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.Client(base_url=f"{self.url}/api/projects/{project}/", headers=headers, timeout=120)
