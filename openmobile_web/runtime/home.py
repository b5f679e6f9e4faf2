"""Where one installation keeps its data, and where programs are cached."""

import json
import os
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from openmobile_web.runtime.locks import locked


def is_root() -> bool:
    return os.geteuid() == 0


def _folder(variable: str, for_root: str, for_user: str) -> Path:
    return Path(os.environ.get(variable) or (for_root if is_root() else for_user)).expanduser().resolve()


def cache_folder() -> Path:
    return _folder("OPENMOBILE_CACHE", "/var/cache/openmobile", platformdirs.user_cache_dir("openmobile"))


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def current(cls) -> "Home":
        return cls(_folder("OPENMOBILE_HOME", "/var/lib/openmobile", platformdirs.user_data_dir("openmobile")))

    def folder(self, name: str) -> Path:
        """A folder of this home that only its owner can enter."""
        path = self.path / name
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        return path

    @cached_property
    def secrets(self) -> dict[str, str]:
        """Generated on first use and kept."""
        path = self.folder("keys") / "secrets.json"
        with locked(self.folder("run") / "secrets.lock"):
            if not path.exists():
                draft = path.with_suffix(".new")
                with draft.open("w") as file:
                    json.dump({name: secrets.token_hex(32) for name in ("django", "postgres", "redis")}, file)
                    file.flush()
                    os.fsync(file.fileno())
                draft.rename(path)
        return json.loads(path.read_text())

    @property
    def address(self) -> str:
        """Where people reach the pages, for links that commands print."""
        last_served = self.folder("run") / "address"
        known = last_served.read_text() if last_served.exists() else "http://127.0.0.1:8000"
        return os.environ.get("OPENMOBILE_URL", known).rstrip("/")

    def remember_address(self, url: str) -> None:
        (self.folder("run") / "address").write_text(url)
