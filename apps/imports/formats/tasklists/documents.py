"""JSON and JSON Lines: parse the text and find the list in it."""

import json
from dataclasses import replace
from typing import Any

from apps.core.errors import Choice, InputError
from apps.core.text import storable
from apps.imports.formats.notes import Note

from .columns import RANKS, ask, rank, squeezed
from .limits import MAX_CELLS, MAX_ROWS, check_limit
from .records import TOO_DEEP, Item, as_text, read_items
from .results import Request, TaskList
from .wording import excerpt, is_phrase

# Unlike orjson, the standard decoder takes the NaN and lone surrogates that Python programs write.
decode = json.JSONDecoder(strict=False, parse_constant=lambda _: None).decode


def read_json(request: Request, text: str, *, by_line: bool) -> TaskList:
    """Read one document or one value per line. `by_line` says which the file's name promises."""
    check_limit(request.name, text.count(",") + text.count("["), MAX_CELLS, "values")
    try:
        document = decode(text)
    except json.JSONDecodeError as error:
        if (by_line and text.lstrip()[:2] != "[\n") or (error.msg == "Extra data" and error.colno == 1):
            return read_json_lines(request, text)
        raise InputError(
            f"{request.name} is not valid JSON at line {error.lineno}, column {error.colno}: {complaint(error)}."
        ) from None
    except (RecursionError, ValueError) as error:
        if by_line:
            return read_json_lines(request, text)
        raise InputError(f"{request.name} cannot be read: {excess(error)}.") from None
    if isinstance(document, list):
        return read_list(request, document)
    if not isinstance(document, dict) or (by_line and not isinstance(document.get("tasks"), list)):
        return read_items(request, [(1, document)])
    return read_object(request, document)


def complaint(error: json.JSONDecodeError) -> str:
    ahead = error.doc[error.pos : error.pos + 2]
    if ahead.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        return "remove the comma after the last item"
    if ahead.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    return error.msg.lower().removesuffix(" at").removesuffix(" starting")


def excess(error: RecursionError | ValueError) -> str:
    return TOO_DEEP if isinstance(error, RecursionError) else "a number is too long"


def read_json_lines(request: Request, text: str) -> TaskList:
    check_limit(request.name, text.count("\n"), MAX_ROWS, "lines")
    items: list[Item] = []
    broken: list[Note] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip():
            try:
                items.append((number, decode(line.removesuffix(","))))
            except json.JSONDecodeError as error:
                broken.append(request.note(number, f"not valid JSON: {complaint(error)}"))
            except (RecursionError, ValueError) as error:
                broken.append(request.note(number, excess(error)))
    result = read_items(request, items)
    result.skipped = sorted(result.skipped + broken, key=lambda note: int(note.path.rpartition(":")[2]))
    return result


def read_object(request: Request, document: dict[str, Any]) -> TaskList:
    """Read the list that an object holds, or else the object as a single task."""
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    for key in lists:
        if request.column and squeezed(key) == squeezed(request.column):
            return read_list(replace(request, column=None), lists[key])
    found = [key for key in lists if rank(key) is not None and key.lower().endswith("s")]
    own = [rank(key) for key, value in document.items() if isinstance(value, str) and is_phrase(value)]
    # A goal beside a list of steps is one task. A description beside a list describes the file.
    if not found and any(place not in (None, RANKS["description"]) for place in own):
        if request.certain:
            raise InputError(f"{request.name} holds one object, not a list of tasks.")
        return read_items(request, [(1, document)])
    found = (
        found
        or [key for key, items in lists.items() if isinstance(items[0], dict) and names_a_task(items[0])]
        or [key for key, items in lists.items() if isinstance(items[0], dict) or is_phrase(str(items[0]))]
    )
    if len(found) == 1:
        return read_list(request, lists[found[0]])
    if not found or request.certain:
        raise InputError(f"{request.name} holds an object without one clear list of tasks.")
    choices = [Choice(storable(key), excerpt(as_text(lists[key][0]))) for key in found]
    raise ask(request, "holds several lists", choices)


def names_a_task(record: dict[str, Any]) -> bool:
    return any(rank(key) is not None for key in record)


def read_list(request: Request, values: list[Any]) -> TaskList:
    check_limit(request.name, len(values), MAX_ROWS, "items")
    return read_items(request, [(f"item {number}", value) for number, value in enumerate(values, 1)])
