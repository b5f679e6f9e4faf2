"""Folders are keyed by their name, and a checklist's items by their text."""

from collections.abc import Callable

from apps.emulators.device import Json
from apps.emulators.phone.app import Rejected

COLORS = {"Plain": None, "Yellow": 48, "Green": 130, "Blue": 205, "Purple": 270, "Pink": 340}
BLANK = {"title": "", "body": "", "folder": "Personal", "color": "Plain", "pinned": False, "trashed": False}


def title_of(note: Json) -> str:
    return note["title"] or "Untitled"


def list_notes(data: Json, folder: str = "", query: str = "", trashed: bool = False) -> list[tuple[str, Json]]:
    """Pinned notes first, then the most recently edited."""
    words = set(query.casefold().split())
    found = [
        (key, note)
        for key, note in data["notes"].items()
        if note["trashed"] == trashed and folder in ("", note["folder"]) and (not words or _mentions(note, words))
    ]
    return sorted(found, key=lambda pair: (not pair[1]["pinned"], -pair[1]["edited"], pair[0]))


def _mentions(note: Json, words: set[str]) -> bool:
    text = " ".join([title_of(note), note["body"], *note["items"]]).casefold()
    return all(word in text for word in words)


def create_note(data: Json, new_id: Callable[[], str], now: int, title: str, body: str, folder: str) -> str:
    if not (title + body).strip():
        raise Rejected("Write a title or some text first")
    key = f"n{new_id()}"
    data["notes"][key] = BLANK | {"title": title.strip(), "body": body, "items": {}, "edited": now}
    move_note(data, key, folder)
    return key


def edit_note(data: Json, key: str, now: int, title: str, body: str) -> None:
    note = data["notes"][key]
    if (note["title"], note["body"]) != (title.strip(), body):
        note.update(title=title.strip(), body=body, edited=now)


def move_note(data: Json, key: str, folder: str) -> None:
    data["folders"][folder] = True
    data["notes"][key]["folder"] = folder


def restore_note(data: Json, key: str) -> None:
    """Its folder comes back with it."""
    data["notes"][key]["trashed"] = False
    move_note(data, key, data["notes"][key]["folder"])


def add_item(data: Json, key: str, text: str) -> None:
    items = data["notes"][key]["items"]
    items[_unused(text, items, "item")] = False


def create_folder(data: Json, name: str) -> None:
    data["folders"][_unused(name, data["folders"], "folder")] = True


def delete_folder(data: Json, name: str) -> None:
    if list_notes(data, name):
        raise Rejected("Move its notes to another folder first")
    del data["folders"][name]


def _unused(text: str, taken: Json, noun: str) -> str:
    name = " ".join(text.split())
    if not name:
        raise Rejected(f"Give the {noun} a name")
    if name in taken:
        raise Rejected(f"That {noun} already exists")
    return name
