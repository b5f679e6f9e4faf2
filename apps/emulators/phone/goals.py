"""The parts from which a task template builds its goal. All of them are plain JSON, which `verifier` reads."""

from dataclasses import dataclass
from typing import Any

from apps.emulators.device import Json

Path = tuple[str, ...]
"""Keys that lead down from `apps` in the state."""


@dataclass(frozen=True)
class Draft:
    wordings: list[str]
    checks: list[Json]
    look: Json | None = None


def equals(says: str, path: Path, value: Any) -> Json:
    return {"says": says, "op": "equals", "path": list(path), "value": value}


def absent(says: str, path: Path) -> Json:
    return {"says": says, "op": "absent", "path": list(path)}


def added(says: str, path: Path, **fields: Any) -> Json:
    """The collection has a new record with these fields."""
    return {"says": says, "op": "added", "path": list(path), "value": fields}


def answer_text(value: str) -> Json:
    return {"says": f'The answer is "{value}"', "op": "answer_text", "value": value}


def answer_number(value: int | str) -> Json:
    return {"says": f"The answer is {value}", "op": "answer_number", "value": str(value).replace(",", "")}


def look(aim: str, app: str, route: str, finding: str, fact: str = "", **args: Any) -> Json:
    """Where a solution learns what the instruction does not say, and what it learns there. Verdicts ignore it."""
    return {"aim": aim, "app": app, "route": route, "args": args, "fact": fact, "finding": finding}
