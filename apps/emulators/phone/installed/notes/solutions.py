"""How to bring the notes from what they are to what a task wants."""

from collections.abc import Iterator

from apps.emulators.device import Json
from apps.emulators.phone.installed.notes.logic import BLANK, list_notes, title_of
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.scripted.guide import Chore, Guide, Steps


def chores(guide: Guide) -> Iterator[Chore]:
    start, have, want = guide.data("notes")
    for name in sorted(want["folders"].keys() - have["folders"].keys()):
        if not any(guide.same(made, name) for made in have["folders"]):
            wrong = f"the folder {quoted(name)} has been deleted" if name in start["folders"] else ""
            yield Chore(f"create the folder {quoted(name)}", _create_folder(guide, name), wrong)
    for key in sorted(start["notes"]):
        first, note, goal = start["notes"][key], have["notes"].get(key), want["notes"].get(key)
        if note == goal:
            continue
        name = quoted(title_of(first))
        if note is None:
            yield Chore("", None, f"the note {name} has been deleted forever")
        elif goal is None:
            yield Chore(f"delete {name} for good", _delete(guide, key))
        else:
            yield from _differences(guide, key, first, note, goal)
    yield from _new_notes(
        guide, {key: have["notes"][key] for key in sorted(have["notes"].keys() - start["notes"].keys())}
    )
    for name in sorted(have["folders"].keys() - want["folders"].keys()):
        wrong = f"there is a folder {quoted(name)} that nobody asked for"
        yield Chore(f"delete the folder {quoted(name)}", _delete_folder(guide, name), wrong)


def visit(guide: Guide, route: str, key: str = "") -> Steps:
    return _open(guide, key) if route == "note" else guide.tab(route, f"see the {route}")


def _new_notes(guide: Guide, new: dict[str, Json]) -> Iterator[Chore]:
    """The new note most like the wanted one is corrected, and the others go to the trash."""
    fields, live = guide.to_add("notes", "notes"), [key for key in new if not new[key]["trashed"]]
    if fields and live:
        key = max(live, key=lambda key: sum(guide.same(new[key][name], fields[name]) for name in fields))
        live.remove(key)
        yield from _differences(guide, key, BLANK | {"items": {}}, new[key], new[key] | fields)
    elif fields:
        yield Chore(f"write the note {quoted(fields['title'])}", _create(guide, fields))
    for key in live:
        name = quoted(title_of(new[key]))
        yield Chore(f"throw {name} away", _trash(guide, key), f"there is a new note {name} that nobody asked for")


def _differences(guide: Guide, key: str, first: Json, note: Json, goal: Json) -> Iterator[Chore]:
    name = quoted(title_of(goal if note["title"] == goal["title"] else note))

    def wrong(field: str, clause: str) -> str:
        return "" if note[field] == first[field] else f"the note {name} {clause}"

    if note["trashed"] and not goal["trashed"]:
        yield Chore(f"restore {name}", _restore(guide, key), wrong("trashed", "is in the trash by mistake"))
    if texts := [field for field in ("title", "body") if not guide.same(note[field], goal[field])]:
        slip = wrong(texts[0], f"was saved with the wrong {'title' if texts[0] == 'title' else 'text'}")
        yield Chore(f"edit {name}", _edit(guide, key, goal), slip)
    if not guide.same(note["folder"], goal["folder"]):
        slip = wrong("folder", f"is in {quoted(note['folder'])}, the wrong folder")
        yield Chore(f"move {name} to {quoted(goal['folder'])}", _move(guide, key, goal["folder"]), slip)
    if note["color"] != goal["color"]:
        slip = wrong("color", f"is {note['color'].lower()}, the wrong color")
        yield Chore(f"make {name} {goal['color'].lower()}", _paint(guide, key, goal["color"]), slip)
    if note["pinned"] != goal["pinned"]:
        verb = "pin" if goal["pinned"] else "unpin"
        slip = wrong("pinned", f"was {'pinned' if note['pinned'] else 'unpinned'} by mistake")
        yield Chore(f"{verb} {name}", _from_menu(guide, key, f"{verb} the note", "pin"), slip)
    yield from _item_differences(guide, key, name, first["items"], note["items"], goal["items"])
    if goal["trashed"] and not note["trashed"]:
        yield Chore(f"move {name} to the trash", _trash(guide, key), wrong("trashed", "was restored by mistake"))


def _item_differences(guide: Guide, key: str, name: str, first: Json, items: Json, goal: Json) -> Iterator[Chore]:
    for text in sorted(items.keys() | goal.keys()):
        item = quoted(text)
        if text not in goal:
            steps = _in_note(guide, key, "take the item off the list", "remove_item", text)
            yield Chore(f"remove {item} from {name}", steps, f"{name} has an item {item} that does not belong there")
        elif text not in items:
            if not any(guide.same(made, text) for made in items):
                wrong = f"{item} was removed from {name} by mistake" if text in first else ""
                yield Chore(f"add {item} to {name}", _add_item(guide, key, text), wrong)
        elif items[text] != goal[text]:
            aim, state = f"{'check off' if goal[text] else 'uncheck'} {item}", "checked" if items[text] else "unchecked"
            wrong = "" if items[text] == first.get(text) else f"{item} in {name} is {state} by mistake"
            yield Chore(
                f"{aim} in {name}",
                _in_note(guide, key, f"mark the item as {'done' if goal[text] else 'not done'}", "tick", text),
                wrong,
            )


def _note(guide: Guide, key: str) -> Json:
    return guide.state["apps"]["notes"]["notes"][key]


def _list(guide: Guide, key: str) -> Steps:
    """Until a list that has the note is showing."""
    note = _note(guide, key)
    if note["trashed"]:
        yield from _restore(guide, key)
    if guide.at("search"):
        yield from guide.search(" ".join(title_of(note).split())[:40], "note", key=key)
    elif guide.at("home") and not guide.near("note", key=key):
        yield from guide.tap(f"find {quoted(title_of(note))} without scrolling", "search")
    elif not guide.offers("note", key=key):
        yield from guide.tab("home", "see all notes")


def _open(guide: Guide, key: str) -> Steps:
    if not guide.at("note", key=key):
        yield from _list(guide, key)
        yield from guide.tap("open the note", "note", key=key)


def _in_note(guide: Guide, key: str, aim: str, action: str, text: str) -> Steps:
    yield from _open(guide, key)
    yield from guide.tap(aim, action, key=key, text=text)


def _from_menu(guide: Guide, key: str, aim: str, action: str) -> Steps:
    if guide.at("note", key=key):
        yield from guide.tap("see what can be done with this note", "menu")
    if not guide.at("menu", key=key):
        yield from _list(guide, key)
        yield from guide.hold("bring up the note's menu", "note", key=key)
    yield from guide.tap(aim, action)


def _trash(guide: Guide, key: str) -> Steps:
    return _from_menu(guide, key, "throw the note away", "throw_away")


def _from_trash(guide: Guide, key: str, aim: str, action: str) -> Steps:
    if not guide.at("trash_menu", key=key):
        yield from guide.tab("trash", "see the deleted notes")
        yield from guide.tap("see how to restore or delete it", "trash_menu", key=key)
    yield from guide.tap(aim, action)


def _restore(guide: Guide, key: str) -> Steps:
    return _from_trash(guide, key, "bring the note back", "restore")


def _delete(guide: Guide, key: str) -> Steps:
    if not _note(guide, key)["trashed"]:
        yield from _trash(guide, key)
    if not guide.at("ask_delete", key=key):
        yield from _from_trash(guide, key, "remove the note for good", "ask_delete")
    yield from guide.tap("confirm the deletion", "delete")


def _paint(guide: Guide, key: str, color: str) -> Steps:
    if not guide.at("palette", key=key):
        yield from _from_menu(guide, key, "see the colors", "palette")
    yield from guide.tap(f"make the note {color.lower()}", "paint", color=color)


def _move(guide: Guide, key: str, folder: str) -> Steps:
    folders = sorted(guide.state["apps"]["notes"]["folders"], key=lambda name: (name != folder, name))
    name = next((name for name in folders if guide.same(name, folder)), None)
    if name is None:
        yield from _create_folder(guide, folder)
    if not guide.at("move", key=key):
        yield from _from_menu(guide, key, "choose its folder", "move")
    yield from guide.tap("file the note in the right folder", "move_to", name=name)


def _in_editor(guide: Guide, key: str) -> bool:
    return any(frame["route"] == "editor" and frame["args"].get("key", "") == key for frame in guide.stack)


def _write(guide: Guide, first: Json, goal: Json) -> Steps:
    if guide.at("unsaved"):
        yield from guide.tap("go on with the draft", "up")
    yield from guide.fill("title", goal["title"], "title", first["title"])
    yield from guide.fill("body", goal["body"], "note text", first["body"])


def _edit(guide: Guide, key: str, goal: Json) -> Steps:
    if not _in_editor(guide, key):
        yield from _open(guide, key)
        yield from guide.tap("change the note", "editor", key=key)
    yield from _write(guide, _note(guide, key), goal)
    yield from guide.tap("keep the change", "save")


def _create(guide: Guide, fields: Json) -> Steps:
    if not _in_editor(guide, ""):
        if not guide.offers("editor", key=""):
            yield from guide.tab("home", "get to where notes are made")
        yield from guide.tap("start a new note", "editor", key="")
    yield from _write(guide, BLANK, fields)
    if guide.offers("choose", value=fields.get("folder")):
        yield from guide.choose(
            "folder", fields["folder"], "folder", guide.stack[-1]["args"].get("into", BLANK["folder"])
        )
    yield from guide.tap("store the new note", "save")


def _add_item(guide: Guide, key: str, text: str) -> Steps:
    if not guide.at("new_item", key=key):
        yield from _open(guide, key)
        yield from guide.tap(f"put {quoted(text)} on the list", "new_item")
    yield from guide.fill("text", text, "item")
    yield from guide.tap("add the item to the list", "add_item")


def _create_folder(guide: Guide, name: str) -> Steps:
    if not guide.at("new_folder"):
        if not guide.offers("new_folder"):
            yield from guide.tab("folders", "manage the folders")
        yield from guide.tap(f"make the folder {quoted(name)}", "new_folder")
    yield from guide.fill("name", name, "folder name")
    yield from guide.tap("make the folder", "create_folder")


def _delete_folder(guide: Guide, name: str) -> Steps:
    for key, _ in list_notes(guide.state["apps"]["notes"], name):
        yield from _move(guide, key, str(BLANK["folder"]))
    if not guide.at("folder", name=name):
        yield from guide.tab("folders", "manage the folders")
        yield from guide.tap("open the folder", "folder", name=name)
    yield from guide.tap("delete the folder", "delete_folder")
