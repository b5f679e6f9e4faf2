"""A task is its app, its text, its setup and its benchmark. This decides which known task a record repeats."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

import orjson

from apps.core.text import fingerprint
from apps.emulators.device import Setup

MAX_INSTRUCTION = 10_000
MAX_APP = 200
SCORES = ("complexity", "clarity", "reasonableness")


@dataclass(slots=True)
class Draft:
    instruction: str
    app: str = ""
    benchmark: str = ""
    source: str = ""
    details: dict[str, str] = field(default_factory=dict)
    judge: dict[str, Any] | None = None
    setup_key: str = ""
    setup: tuple[str, Setup] | None = None
    """With the name of its device."""
    id: int | None = None
    """Set for a task that is already stored."""


def text_key(instruction: str) -> str:
    """Spacing does not matter. Letter case does, since a task may ask for exact text."""
    return fingerprint(" ".join(instruction.split()))


def setup_key(setup: Setup) -> str:
    return fingerprint(orjson.dumps(setup.state, option=orjson.OPT_SORT_KEYS).decode())


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def repeated(record: Draft, same_text: list[Draft], apps_offered: int = 1) -> Draft | None:
    """`apps_offered` counts the apps under which the current import brings this text."""
    if not same_text:
        return None
    if len(same_text) == 1 and not record.app and not record.benchmark:
        return same_text[0]
    own = name_key(record.benchmark), record.setup_key
    peers = [task for task in same_text if (name_key(task.benchmark), task.setup_key) == own]
    for task in peers:
        if name_key(task.app) == name_key(record.app):
            return task
    if len(peers) == 1 and (not record.app or (not peers[0].app and apps_offered == 1)):
        return peers[0]
    return None
