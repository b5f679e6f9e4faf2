"""Judges two states of the apps' data against a goal: `checks` that must hold, and `allowed` changes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from apps.emulators.device import Json, Verdict
from apps.emulators.phone.lettering import quoted
from apps.emulators.states import Change, changes

MISSING: Any = object()
NUMBER = re.compile(r"(?:(?<!\w)-)?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")


def judge(goal: Json, start: Json, end: Json, answer: str | None) -> Verdict:
    checks = [(check["says"], holds(check, start, end, answer)) for check in goal["checks"]]
    asked = [
        [*check["path"], key]
        for check in goal["checks"]
        if check["op"] == "added"
        for key in _new(check, start, end)[:1]
    ]
    unasked = (
        change
        for change in changes(start, end)
        if change["path"] not in asked and not same(change.get("before", MISSING), change.get("after", MISSING))
        if not any(_allows(rule, change) for rule in goal["allowed"])
    )
    return Verdict(checks, [_in_words(change, start, end) for change in unasked])


def holds(check: Json, start: Json, end: Json, answer: str | None = None) -> bool:
    match check["op"]:
        case "equals":
            return same(value_at(end, check["path"]), check["value"])
        case "absent":
            return value_at(end, check["path"]) is MISSING
        case "added":
            return bool(_new(check, start, end))
        case "answer_text":
            return _bare(answer or "") == _bare(check["value"])
        case "answer_number":
            numbers = [Decimal(found.replace(",", "")) for found in NUMBER.findall(answer or "")]
            return numbers == [Decimal(check["value"])]
    raise ValueError(f"unknown check {check['op']!r}")


def same(value: Any, wanted: Any) -> bool:
    """Texts may differ in their spacing and in empty lines."""
    if isinstance(value, str) and isinstance(wanted, str):
        return value == wanted or _lines(value) == _lines(wanted)
    return value == wanted


def _lines(text: str) -> list[list[str]]:
    return [line.split() for line in text.splitlines() if line.strip()]


def value_at(data: Json, path: Sequence[str]) -> Any:
    for key in path:
        if not isinstance(data, dict) or key not in data:
            return MISSING
        data = data[key]
    return data


def _like(record: Any, fields: Json) -> bool:
    return all(same(value_at(record, [name]), value) for name, value in fields.items())


def _new(check: Json, start: Json, end: Json) -> list[str]:
    old, records = value_at(start, check["path"]), value_at(end, check["path"])
    return [key for key in sorted(records.keys() - old.keys()) if _like(records[key], check["value"])]


def _allows(rule: Json, change: Change) -> bool:
    """A rule covers everything below its path, in which * is any key. With `added`, it covers only such new records."""
    path, pattern = change["path"], rule["path"]
    if len(path) < len(pattern) or any(want not in ("*", key) for want, key in zip(pattern, path, strict=False)):
        return False
    return "added" not in rule or ("before" not in change and _like(change["after"], rule["added"]))


def _bare(answer: str) -> str:
    return " ".join(answer.casefold().split()).strip(" .\"'“”‘’")


def _in_words(change: Change, start: Json, end: Json) -> str:
    path, names = change["path"], []
    for depth, key in enumerate(path, 1):
        record = value_at(start if "before" in change else end, path[:depth])
        title = isinstance(record, dict) and (record.get("title") or record.get("label"))
        names.append(quoted(title) if isinstance(title, str) else key[:60].replace("_", " "))
    place = f"In {names[0]}, {' › '.join(names[1:])}"
    if "before" not in change:
        return f"{place} was added"
    if "after" not in change:
        return f"{place} was removed"
    return f"{place} changed from {_shown(change['before'])} to {_shown(change['after'])}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return quoted(value) if isinstance(value, str) else str(value)
