"""Differences between two JSON states. A trajectory stores these, and not a state for each step."""

from collections.abc import Iterable, Iterator
from typing import Any, NotRequired, TypedDict

import orjson

from apps.emulators.device import Json


class Change(TypedDict):
    """An added key has no `before`, and a removed one no `after`. A list changes as a whole."""

    path: list[str]
    before: NotRequired[Any]
    after: NotRequired[Any]


def copied(value: Any) -> Any:
    return orjson.loads(orjson.dumps(value))


def changes(before: Json, after: Json, path: tuple[str, ...] = ()) -> Iterator[Change]:
    for key in sorted(before.keys() | after.keys()):
        if key not in before:
            yield {"path": [*path, key], "after": after[key]}
        elif key not in after:
            yield {"path": [*path, key], "before": before[key]}
        elif before[key] != after[key]:
            if isinstance(before[key], dict) and isinstance(after[key], dict):
                yield from changes(before[key], after[key], (*path, key))
            else:
                yield {"path": [*path, key], "before": before[key], "after": after[key]}


def applied(state: Json, made: Iterable[Change]) -> Json:
    state = copied(state)
    for change in made:
        *parents, key = change["path"]
        holder = state
        for name in parents:
            holder = holder[name]
        if "after" in change:
            holder[key] = copied(change["after"])
        else:
            del holder[key]
    return state
