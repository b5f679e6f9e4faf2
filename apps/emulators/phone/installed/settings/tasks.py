from random import Random
from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.app import Templates
from apps.emulators.phone.goals import Draft, answer_number, answer_text, equals, look
from apps.emulators.phone.installed.notes.tasks import plant_note
from apps.emulators.phone.installed.settings.logic import needs_password
from apps.emulators.phone.installed.settings.pages import PAGE_OF, PAGES, ROWS, STORED

templates = Templates()
APP_PAGES = ("notes", "shop")
SWITCHES = [key for key, row in ROWS.items() if row.kind == "switch" and PAGE_OF[key] not in APP_PAGES]
NAMES = ("Pocket Rocket", "Work Phone", "Blue Heron", "Travel Phone", "Night Owl", "Little Wren", "Base Camp")


def _is(key: str, value: Any) -> Json:
    row = ROWS[key]
    shown = {"switch": "on" if value else "off", "slider": f"{value}%"}.get(row.kind, f'"{value}"')
    name = row.name if row.kind == "switch" else f"the {row.name.lower()}"
    return equals(f"{name[0].upper()}{name[1:]} is {shown}", ("settings", key), value)


def _flip(apps: Json, key: str) -> tuple[str, Json]:
    value = not apps["settings"][key]
    return f"{'on' if value else 'off'} {ROWS[key].name}", _is(key, value)


def _joined(name: str) -> list[Json]:
    return [
        equals(f'The phone is connected to "{name}"', ("settings", "network"), name),
        equals("That network is saved", ("settings", "networks", name, "saved"), True),
    ]


def _locked_network(dice: Random, data: Json) -> tuple[str, str]:
    name = dice.choice([name for name in sorted(data["networks"]) if needs_password(data, name)])
    return name, data["networks"][name]["password"]


@templates
def switch(dice: Random, apps: Json) -> Draft:
    change, check = _flip(apps, dice.choice(SWITCHES))
    return Draft([f"Turn {change}.", f"In Settings, switch {change}.", f"Please turn {change} on this phone."], [check])


@templates
def two_switches(dice: Random, apps: Json) -> Draft:
    (one, first), (other, second) = (_flip(apps, key) for key in dice.sample(SWITCHES, 2))
    return Draft([f"Turn {one} and turn {other}.", f"Change two settings: switch {one}, and {other}."], [first, second])


@templates
def choose_option(dice: Random, apps: Json) -> Draft:
    row = dice.choice([row for row in ROWS.values() if row.kind == "choice"])
    value, name = dice.choice([each for each in row.options if each != apps["settings"][row.key]]), row.name.lower()
    return Draft([f"Set the {name} to {value}.", f"Change my phone's {name} to {value}."], [_is(row.key, value)])


@templates
def set_level(dice: Random, apps: Json) -> Draft:
    row = dice.choice([row for row in ROWS.values() if row.kind == "slider"])
    value, name = dice.choice([n for n in range(10, 101, 10) if n != apps["settings"][row.key]]), row.name.lower()
    return Draft(
        [f"Set the {name} to {value}%.", f"Adjust the {name} so that it is at {value}%."], [_is(row.key, value)]
    )


@templates
def bedtime(dice: Random, apps: Json) -> Draft:
    apps["settings"]["dark_theme"], level = False, dice.choice((0, 10))
    wordings = [
        f"Get the phone ready for the night: dark theme on, brightness at {level}% and Do Not Disturb on.",
        f"I'm going to bed. Turn on Do Not Disturb and the dark theme, and lower the brightness to {level}%.",
    ]
    return Draft(wordings, [_is("do_not_disturb", True), _is("brightness", level), _is("dark_theme", True)])


@templates
def start_hotspot(dice: Random, apps: Json) -> Draft:
    name = dice.choice(NAMES)
    wordings = [f'Name my hotspot "{name}" and turn it on.', f'Share my connection through a hotspot called "{name}".']
    return Draft(wordings, [_is("hotspot", True), _is("hotspot_name", name)])


@templates
def rename_device(dice: Random, apps: Json) -> Draft:
    name = dice.choice(NAMES)
    return Draft(
        [f'Rename this phone to "{name}".', f'Change the device name to "{name}".'], [_is("device_name", name)]
    )


@templates
def join_network(dice: Random, apps: Json) -> Draft:
    name, password = _locked_network(dice, apps["settings"])
    wordings = [
        f'Connect to the Wi-Fi network "{name}" with the password "{password}".',
        f'Get this phone onto the "{name}" Wi-Fi. The password is "{password}".',
    ]
    return Draft(wordings, _joined(name))


@templates
def join_network_from_note(dice: Random, apps: Json) -> Draft:
    name, password = _locked_network(dice, apps["settings"])
    key = plant_note(apps, "Wi-Fi details", f"Ask before sharing this.\nNetwork: {name}\nPassword: {password}")
    wordings = [
        'Connect to the Wi-Fi network that is described in my note "Wi-Fi details".',
        f'Join the Wi-Fi network "{name}". I wrote its password in the note "Wi-Fi details".',
    ]
    finding = f'the note says that the password of "{name}" is "{password}"'
    return Draft(wordings, _joined(name), look('read the note "Wi-Fi details"', "notes", "note", finding, key=key))


@templates
def forget_network(dice: Random, apps: Json) -> Draft:
    data = apps["settings"]
    name = dice.choice(
        [name for name, each in sorted(data["networks"].items()) if each["saved"] and name != data["network"]]
    )
    wordings = [f'Forget the saved Wi-Fi network "{name}".', f'Remove "{name}" from my saved Wi-Fi networks.']
    return Draft(wordings, [equals(f'"{name}" is not saved', ("settings", "networks", name, "saved"), False)])


@templates
def pair_device(dice: Random, apps: Json) -> Draft:
    name = dice.choice([name for name, each in sorted(apps["settings"]["devices"].items()) if not each["paired"]])
    wordings = [f'Pair the Bluetooth device "{name}".', f'Connect my "{name}" to this phone over Bluetooth.']
    paired = equals(f'"{name}" is paired', ("settings", "devices", name, "paired"), True)
    return Draft(wordings, [paired, _is("bluetooth", True)])


@templates
def app_permission(dice: Random, apps: Json) -> Draft:
    app, what = dice.choice(APP_PAGES), dice.choice(("camera", "microphone", "location"))
    name, allow = PAGES[app].title, not apps["settings"][f"{app}_{what}"]
    wordings = [
        f"Let {name} use the {what}." if allow else f"Stop {name} from using the {what}.",
        f"{'Grant' if allow else 'Revoke'} the {what} permission of the {name} app.",
    ]
    return Draft(wordings, [_is(f"{app}_{what}", allow)])


@templates
def ask_about_phone(dice: Random, apps: Json) -> Draft:
    row = ROWS[dice.choice(("serial", "build", "address"))]
    value, name = apps["settings"][row.key], row.label if row.key == "address" else row.label.lower()
    wordings = [
        f"What is this phone's {name}? Answer with the value only, exactly as shown.",
        f"Find the {name} in Settings and reply with nothing else.",
    ]
    return Draft(
        wordings,
        [answer_text(value)],
        look(f"find the {name}", "settings", "section", f"the {name} is {value}", row.label, name="about"),
    )


@templates
def ask_storage(dice: Random, apps: Json) -> Draft:
    kind = dice.choice(STORED)
    size = apps["settings"][f"stored_{kind.lower()}"]
    wordings = [
        f'How many GB of storage does the category "{kind}" take up? Answer with the number only.',
        f'Check the phone\'s storage and tell me the size of "{kind}" in GB, as a single number.',
    ]
    finding = f'the row "{kind}" shows {size} GB'
    return Draft(
        wordings,
        [answer_number(size)],
        look(f'see how much storage "{kind}" takes', "settings", "section", finding, kind, name="storage"),
    )
