from apps.core.text import counted
from apps.emulators.device import Json
from apps.emulators.phone.app import Actions, Button, Dialog, Routes
from apps.emulators.phone.installed.notes import logic
from apps.emulators.phone.installed.notes.logic import BLANK, COLORS, list_notes, title_of
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.session import Session

routes, actions = Routes(), Actions()


def widget(data: Json) -> tuple[str, str]:
    pinned = sum(note["pinned"] for _, note in list_notes(data))
    return counted(len(list_notes(data)), "note"), f"{pinned} pinned"


def _name(session: Session, key: str) -> str:
    return quoted(title_of(session.data["notes"][key]))


@routes.page(hub=True)
def home(session: Session) -> Json:
    return {"seen": "Notes is showing the list of all notes", "notes": list_notes(session.data), "colors": COLORS}


@routes.page(hub=True, form=lambda session: {"query": ""}, focus="query")
def search(session: Session) -> Json:
    query = session.form["query"].strip()
    notes = list_notes(session.data, query=query)
    seen = f"the search for {quoted(query)} found {counted(len(notes), 'note')}" if query else "the note search is open"
    return {"seen": seen, "notes": notes if query else notes[:3], "colors": COLORS}


@routes.page(hub=True)
def folders(session: Session) -> Json:
    counts = {name: len(list_notes(session.data, name)) for name in sorted(session.data["folders"])}
    return {"seen": "the list of folders is showing", "counts": counts}


@routes.page()
def folder(session: Session, name: str) -> Json:
    notes = list_notes(session.data, name)
    return {"seen": f"the folder {quoted(name)} is open", "name": name, "notes": notes, "colors": COLORS}


@routes.page()
def trash(session: Session) -> Json:
    notes = list_notes(session.data, trashed=True)
    return {"seen": f"the trash is open and holds {counted(len(notes), 'note')}", "notes": notes, "colors": COLORS}


@routes.page()
def note(session: Session, key: str) -> Json:
    shown = session.data["notes"][key]
    seen = f"the note {_name(session, key)} is open"
    return {"seen": seen, "key": key, "note": shown, "items": sorted(shown["items"].items()), "colors": COLORS}


def _first_draft(session: Session, key: str = "", into: str = "") -> Json:
    source = session.data["notes"][key] if key else BLANK
    return {"title": source["title"], "body": source["body"], "folder": into or source["folder"]}


def _leave_editor(session: Session) -> None:
    first = _first_draft(session, **session.frame["args"])
    if all(session.form[name] == first[name] for name in ("title", "body")):
        session.close()
    else:
        session.go("unsaved")


@routes.page(form=_first_draft, leave=_leave_editor)
def editor(session: Session, key: str = "", into: str = "") -> Json:
    seen = f"the note {_name(session, key)} is open for editing" if key else "the editor for a new note is open"
    return {"seen": seen, "key": key, "folders": sorted(session.data["folders"])}


@routes.page()
def move(session: Session, key: str) -> Json:
    seen = f"the folders to which {_name(session, key)} can move are listed"
    return {"seen": seen, "key": key, "folders": sorted(session.data["folders"])}


@routes.dialog()
def menu(session: Session, key: str) -> Dialog:
    shown, args = session.data["notes"][key], {"key": key}
    options = [
        Button("Unpin", "pin", args, "pin-off") if shown["pinned"] else Button("Pin", "pin", args, "pin"),
        Button("Move to folder", "move", args, "folder-input"),
        Button("Change color", "palette", args, "palette"),
        Button("Move to trash", "throw_away", args, "trash-2"),
    ]
    return Dialog(f"the menu for {_name(session, key)} is open", title_of(shown), options=options, sheet=True)


@routes.dialog()
def palette(session: Session, key: str) -> Dialog:
    now = session.data["notes"][key]["color"]
    options = [Button(color, "paint", {"key": key, "color": color}, chosen=color == now) for color in COLORS]
    return Dialog(f"the colors for {_name(session, key)} are listed", "Note color", options=options)


@routes.dialog()
def trash_menu(session: Session, key: str) -> Dialog:
    args, title = {"key": key}, title_of(session.data["notes"][key])
    options = [Button("Restore", "restore", args, "undo-2"), Button("Delete forever", "ask_delete", args, "trash-2")]
    return Dialog(f"the menu for the trashed note {_name(session, key)} is open", title, options=options, sheet=True)


@routes.dialog()
def ask_delete(session: Session, key: str) -> Dialog:
    name, confirm = _name(session, key), Button("Delete", "delete", {"key": key})
    seen = f"a dialog asks whether to delete {name} forever"
    return Dialog(seen, "Delete forever?", f"{name} will be gone for good.", confirm=confirm)


@routes.dialog()
def ask_empty(session: Session) -> Dialog:
    text, confirm = "Every note in the trash will be gone for good.", Button("Empty trash", "empty_trash")
    return Dialog("a dialog asks whether to empty the trash", "Empty the trash?", text, confirm=confirm)


@routes.dialog()
def unsaved(session: Session) -> Dialog:
    seen, text = "a dialog asks whether to discard the unsaved changes", "What you wrote has not been saved."
    return Dialog(seen, "Discard changes?", text, confirm=Button("Discard", "discard"), cancel="Keep editing")


@routes.dialog(form=lambda session: {"name": ""}, focus="name")
def new_folder(session: Session) -> Dialog:
    seen, confirm = "a dialog asks for the new folder's name", Button("Create", "create_folder")
    return Dialog(seen, "New folder", fields=[("name", "Folder name")], confirm=confirm)


@routes.dialog(form=lambda session, key: {"text": ""}, focus="text")
def new_item(session: Session, key: str) -> Dialog:
    seen, confirm = f"a dialog asks for a new item for {_name(session, key)}", Button("Add", "add_item", {"key": key})
    return Dialog(seen, "New item", fields=[("text", "Item")], confirm=confirm)


@actions
def save(session: Session, key: str) -> None:
    form = session.form
    if key:
        logic.edit_note(session.data, key, session.now, form["title"], form["body"])
    else:
        logic.create_note(session.data, session.new_id, session.now, **form)
    session.close()
    session.toast("Note saved")


@actions
def discard(session: Session) -> None:
    session.close("editor")


@actions
def pin(session: Session, key: str) -> None:
    shown = session.data["notes"][key]
    shown["pinned"] = not shown["pinned"]
    session.close()
    session.toast("Note pinned" if shown["pinned"] else "Note unpinned")


@actions
def paint(session: Session, key: str, color: str) -> None:
    session.data["notes"][key]["color"] = color
    session.close()


@actions
def move_to(session: Session, key: str, name: str) -> None:
    logic.move_note(session.data, key, name)
    session.close()
    session.toast(f"Moved to {name}")


@actions
def throw_away(session: Session, key: str) -> None:
    session.data["notes"][key]["trashed"] = True
    session.close("note")
    session.toast("Moved to trash")


@actions
def restore(session: Session, key: str) -> None:
    logic.restore_note(session.data, key)
    session.close()
    session.toast("Note restored")


@actions
def delete(session: Session, key: str) -> None:
    del session.data["notes"][key]
    session.close()
    session.toast("Note deleted")


@actions
def empty_trash(session: Session) -> None:
    for key, _ in list_notes(session.data, trashed=True):
        del session.data["notes"][key]
    session.close()


@actions
def create_folder(session: Session) -> None:
    logic.create_folder(session.data, session.form["name"])
    session.close()


@actions
def delete_folder(session: Session, name: str) -> None:
    logic.delete_folder(session.data, name)
    session.close()
    session.toast("Folder deleted")


@actions
def add_item(session: Session, key: str) -> None:
    logic.add_item(session.data, key, session.form["text"])
    session.close()


@actions
def tick(session: Session, key: str, text: str) -> None:
    session.data["notes"][key]["items"][text] ^= True


@actions
def remove_item(session: Session, key: str, text: str) -> None:
    del session.data["notes"][key]["items"][text]
