import re
from collections.abc import Callable
from random import Random
from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.app import Templates
from apps.emulators.phone.goals import Draft, absent, added, answer_number, answer_text, equals, look
from apps.emulators.phone.installed.notes.logic import COLORS, create_note, list_notes

templates = Templates()
NOTES = ("notes", "notes")
NEW_NOTES = (
    ("Call the plumber", "The kitchen tap drips at night"),
    ("Parking spot", "Level 3, row F, near the stairs"),
    ("Podcast idea", "Interview people who repair old radios"),
    ("Vet appointment", "Booster shot is due in March"),
    ("Window sizes", "The bedroom is 120 by 140 cm"),
    ("Train home", "The last one leaves at 23:10"),
    ("Salad dressing", "Three parts oil to one part vinegar"),
    ("Budget review", "Move the savings on the first of the month"),
    ("Guitar practice", "Work on barre chords for ten minutes"),
    ("Museum visit", "Entry is free on the first Sunday"),
    ("Bike repair", "The rear brake pads are worn"),
    ("Client call", "They want a quote by Thursday"),
)
LINES = (
    "Follow up next week",
    "Check the price first",
    "Share this with the family",
    "Confirm by Friday",
    "Take photos",
)
ITEMS = {
    "Groceries": ("Basil", "Olive oil", "Tomatoes", "Dark chocolate"),
    "Packing list": ("Swimsuit", "Headphones", "Guidebook", "Water bottle"),
    "Weekend chores": ("Water the plants", "Change the sheets", "Defrost the freezer"),
    "Launch checklist": ("Book the demo room", "Test the signup", "Record the video"),
}


def _pick(dice: Random, apps: Json, test: Callable[[Json], Any] = bool, trashed: bool = False) -> tuple[str, Json, str]:
    key, note = dice.choice([pair for pair in list_notes(apps["notes"], trashed=trashed) if test(pair[1])])
    return key, note, f'"{note["title"]}"'


def plant_note(apps: Json, title: str, body: str) -> str:
    """Adds a note to a task's first state, for a task that takes a fact from it into another app."""
    data = apps["notes"]
    return create_note(data, lambda: "90", data["notes"]["n1"]["edited"] + 60, title, body, "Home")


def new_note(says: str, **fields: Any) -> Json:
    return added(says, NOTES, **{"pinned": False, "trashed": False, "color": "Plain", "items": {}} | fields)


@templates
def create(dice: Random, apps: Json) -> Draft:
    title, body = dice.choice(NEW_NOTES)
    wordings = [
        f'Create a note titled "{title}" with the text "{body}".',
        f'In Notes, write down "{body}" under the title "{title}".',
        f'I need a new note called "{title}". It should say "{body}".',
    ]
    return Draft(wordings, [new_note(f'A new note "{title}" says "{body}"', title=title, body=body)])


@templates
def create_pinned_in_folder(dice: Random, apps: Json) -> Draft:
    (title, body), folder = dice.choice(NEW_NOTES), dice.choice(("Work", "Home", "Travel"))
    wordings = [
        f'Add a note "{title}" with the text "{body}" to the {folder} folder, and pin it.',
        f'Make a pinned note in my {folder} folder. Its title is "{title}" and its text is "{body}".',
    ]
    says = f'A new note "{title}" with the given text is pinned in {folder}'
    return Draft(wordings, [new_note(says, title=title, body=body, folder=folder, pinned=True)])


@templates
def pin(dice: Random, apps: Json) -> Draft:
    key, _, name = _pick(dice, apps, lambda note: not note["pinned"])
    wordings = [f"Pin the note {name}.", f"Keep my note {name} at the top of the list by pinning it."]
    return Draft(wordings, [equals(f"The note {name} is pinned", (*NOTES, key, "pinned"), True)])


@templates
def trash(dice: Random, apps: Json) -> Draft:
    key, _, name = _pick(dice, apps)
    wordings = [f"Move the note {name} to the trash.", f"I no longer need my note {name}. Put it in the trash."]
    return Draft(wordings, [equals(f"The note {name} is in the trash", (*NOTES, key, "trashed"), True)])


@templates
def restore_and_color(dice: Random, apps: Json) -> Draft:
    (key, _, name), color = _pick(dice, apps, trashed=True), dice.choice(list(COLORS)[1:])
    wordings = [
        f"Restore the note {name} from the trash and make it {color.lower()}.",
        f"I deleted my note {name} by accident. Get it back, and change its color to {color.lower()}.",
    ]
    checks = [
        equals(f"The note {name} is out of the trash", (*NOTES, key, "trashed"), False),
        equals(f"Its color is {color.lower()}", (*NOTES, key, "color"), color),
    ]
    return Draft(wordings, checks)


@templates
def delete_forever(dice: Random, apps: Json) -> Draft:
    key, _, name = _pick(dice, apps, trashed=True)
    wordings = [
        f"Permanently delete the note {name} from the trash, and leave the other notes there.",
        f"The note {name} is in the trash. Delete just that one forever.",
    ]
    return Draft(wordings, [absent(f"The note {name} is gone for good", (*NOTES, key))])


@templates
def rename(dice: Random, apps: Json) -> Draft:
    key, note, name = _pick(dice, apps)
    title = dice.choice(("{} (old)", "{} (shared)", "Draft: {}", "Done: {}")).format(note["title"])
    wordings = [f'Rename the note {name} to "{title}".', f'Change the title of my note {name} to "{title}".']
    return Draft(wordings, [equals(f'The note {name} is titled "{title}"', (*NOTES, key, "title"), title)])


@templates
def append_line(dice: Random, apps: Json) -> Draft:
    (key, note, name), line = _pick(dice, apps, lambda note: note["body"]), dice.choice(LINES)
    wordings = [
        f'Add the line "{line}" to the end of the note {name}.',
        f'In my note {name}, keep what is there and write "{line}" on a new last line.',
    ]
    check = equals(f'The note {name} ends with the line "{line}"', (*NOTES, key, "body"), f"{note['body']}\n{line}")
    return Draft(wordings, [check])


@templates
def move_to_new_folder(dice: Random, apps: Json) -> Draft:
    (key, _, name), folder = _pick(dice, apps), dice.choice(("Archive", "Important", "Someday", "Family", "Projects"))
    wordings = [
        f'Create a folder named "{folder}" in Notes and move the note {name} into it.',
        f'File my note {name} in a new folder called "{folder}".',
    ]
    checks = [
        equals(f'There is a folder "{folder}"', ("notes", "folders", folder), True),
        equals(f"The note {name} is in that folder", (*NOTES, key, "folder"), folder),
    ]
    return Draft(wordings, checks)


@templates
def check_off(dice: Random, apps: Json) -> Draft:
    key, note, name = _pick(dice, apps, lambda note: note["items"])
    one, other = dice.sample([text for text, done in sorted(note["items"].items()) if not done], 2)
    wordings = [
        f'Check off "{one}" and "{other}" in the note {name}.',
        f'Mark "{one}" and "{other}" as done in my {name} note.',
    ]
    return Draft(
        wordings, [equals(f'"{text}" is checked', (*NOTES, key, "items", text), True) for text in (one, other)]
    )


@templates
def add_item(dice: Random, apps: Json) -> Draft:
    key, note, name = _pick(dice, apps, lambda note: note["items"])
    text = dice.choice(ITEMS[note["title"]])
    wordings = [
        f'Add the item "{text}" to the checklist in the note {name}.',
        f'Put "{text}" on my {name} checklist in Notes.',
    ]
    return Draft(wordings, [equals(f'{name} has an unchecked item "{text}"', (*NOTES, key, "items", text), False)])


@templates
def ask_number(dice: Random, apps: Json) -> Draft:
    pattern = re.compile(r"^(.+): (\d+)$", re.MULTILINE)
    key, note, name = _pick(dice, apps, lambda note: pattern.search(note["body"]))
    label, number = pattern.findall(note["body"].lower())[0]
    wordings = [
        f"What is the {label} in my note {name}? Answer with the number only.",
        f"Look up the {label} in the note {name}, and reply with just its digits.",
    ]
    return Draft(
        wordings,
        [answer_number(number)],
        look(f"find the {label} in the note {name}", "notes", "note", f"it gives the {label} as {number}", key=key),
    )


@templates
def ask_unchecked_item(dice: Random, apps: Json) -> Draft:
    key, note, name = _pick(dice, apps, lambda note: note["items"])
    left = dice.choice(sorted(note["items"]))
    note["items"] = {text: text != left for text in note["items"]}
    wordings = [
        f"Which item in my note {name} is still unchecked? Answer with the item's text only.",
        f"One thing on the checklist {name} in Notes is not done yet. Reply with just that item.",
    ]
    return Draft(
        wordings,
        [answer_text(left)],
        look(f"see what is left on {name}", "notes", "note", f'only "{left}" is unchecked', key=key),
    )


@templates
def ask_folder_size(dice: Random, apps: Json) -> Draft:
    folder = dice.choice(sorted(apps["notes"]["folders"]))
    count = len(list_notes(apps["notes"], folder))
    wordings = [
        f"How many notes are in my {folder} folder? Answer with a number.",
        f"Count the notes in the folder {folder}, leaving out the trash. Reply with just the number.",
    ]
    return Draft(
        wordings,
        [answer_number(count)],
        look(f"count the notes in {folder}", "notes", "folders", f"the {folder} folder has {count} notes"),
    )
