"""Postgres, pgvector and Redis from conda-forge, installed once per user."""

import os
import subprocess
import sys
from pathlib import Path

from apps.core.errors import InputError
from openmobile_web.runtime.home import cache_folder
from openmobile_web.runtime.locks import locked

POSTGRES_MAJOR = "18"
PACKAGES = [f"postgresql={POSTGRES_MAJOR}", "pgvector", "redis-server"]


def program(name: str) -> Path:
    prefix = cache_folder() / f"services-{POSTGRES_MAJOR}"
    if not (prefix / "ready").exists():
        _install_once(prefix)
    return prefix / "bin" / name


def _install_once(prefix: Path) -> None:
    for folder in (*reversed(prefix.parents), prefix):
        if not folder.exists():
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
    with locked(prefix.with_suffix(".lock")):
        if (prefix / "ready").exists():
            return
        print(f"Installing Postgres, pgvector and Redis in {prefix} (once) ...", file=sys.stderr)
        # The installer starts threads, which this process must not have when it forks its workers.
        run = subprocess.run(
            [sys.executable, "-P", "-m", __name__, prefix], capture_output=True, text=True, umask=0o022
        )
        if run.returncode:
            cause = run.stderr.strip().rpartition("\n")[2]
            raise InputError(
                f"Could not install Postgres and Redis from conda-forge ({cause}). "
                "Check the network, or set DATABASE_URL and REDIS_URL to servers of your own."
            )
        (prefix / "ready").touch()


async def _install(prefix: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    gateway = Gateway(cache_dir=prefix.parent / "repodata")
    records = await solve(["conda-forge"], PACKAGES, gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=prefix, cache_dir=prefix.parent / "packages", show_progress=False)


if __name__ == "__main__":
    import asyncio

    asyncio.run(_install(Path(sys.argv[1])))
    os._exit(0)  # rattler's threads can outlive the interpreter and crash its shutdown
