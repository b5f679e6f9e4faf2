"""Turn a list of JSON objects or strings into tasks."""

import json
from collections.abc import Sequence
from typing import Any

from apps.core.errors import InputError
from apps.core.text import storable

from .columns import SAMPLE, Column, choose_column, snake_case
from .limits import MAX_COLUMNS, MAX_NESTING, check_limit
from .results import Request, TaskList
from .rows import Collector
from .wording import excerpt

Item = tuple[int | str, Any]
encode = json.JSONEncoder(ensure_ascii=False).encode
TOO_DEEP = f"a value is nested more than {MAX_NESTING} levels deep"


def read_items(request: Request, items: Sequence[Item]) -> TaskList:
    records = [value for _, value in items if isinstance(value, dict) and value]
    if records and len(records) >= sum(isinstance(value, str) for _, value in items):
        return read_records(request, items, records)
    if request.certain:
        raise InputError(f"{request.name} has no column with a name such as instruction or task.")
    result = TaskList()
    collector = Collector(request, [], result)
    for place, value in items:
        if isinstance(value, str):
            collector.add(place, value, {})
        else:
            collector.skip(place, "the item is not text")
    return result


def read_records(request: Request, items: Sequence[Item], records: list[dict[str, Any]]) -> TaskList:
    samples: dict[str, list[str]] = {}
    keys: dict[str, str] = {}
    names: dict[str, str] = {}
    for record in records:
        for name, value in record.items():
            if name not in keys:
                check_limit(request.name, len(keys) + 1, MAX_COLUMNS, "different keys")
                keys[name] = snake_case(name) or f"column_{len(keys) + 1}"
                names.setdefault(keys[name], storable(name))
                samples.setdefault(keys[name], [])
            sample = samples[keys[name]]
            if len(sample) < SAMPLE and isinstance(value, (str, int)) and (text := str(value).strip()):
                sample.append(text)
    result = TaskList()
    at = choose_column(request, [Column(names[key], samples[key]) for key in names], result.warnings)
    chosen, result.column = list(names.items())[at]
    collector = Collector(request, list(names), result)
    for place, record in items:
        if not isinstance(record, dict):
            collector.skip(place, "the item is not an object")
        elif record:
            add_record(collector, place, record, keys, chosen)
    return result


def add_record(
    collector: Collector, place: int | str, record: dict[str, Any], keys: dict[str, str], chosen: str
) -> None:
    instruction = None
    fields = {}
    try:
        for name, value in record.items():
            if keys[name] == chosen:
                instruction = value if instruction in (None, "") else instruction
            elif text := value.strip() if isinstance(value, str) else as_text(value):
                fields[keys[name]] = text if text.isascii() and "\0" not in text else storable(text)
    except InputError:
        collector.skip(place, TOO_DEEP)
        return
    if instruction is None:
        collector.skip(place, f"the item has no {excerpt(collector.result.column)}")
    elif isinstance(instruction, str):
        collector.add(place, instruction, fields)
    else:
        collector.skip(place, "the instruction is not text")


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if not isinstance(value, list | dict):
        return "" if value is None else str(value)
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (list, dict))
        ]
        if not level:
            return encode(value) if value else ""
    raise InputError(TOO_DEEP)
