from random import Random

from apps.emulators.device import Json
from apps.emulators.phone.installed.settings.pages import ROWS, STORED

SECURED = ("Maple House", "Corner Cafe", "Studio 12", "Harbor Office", "Birch Lane", "Attic Mesh", "Gym Members")
OPEN = ("City Library", "Station Guest")
WORDS = ("otter", "maple", "comet", "pebble", "violet", "harbor", "falcon", "ginger")
DEVICES = {
    "Drift Buds": "headphones",
    "Kitchen Speaker": "speaker",
    "Family Car": "car",
    "Stride Watch": "watch",
    "Slim Keyboard": "keyboard",
    "Studio Headset": "headset",
}


def seed(dice: Random, now: int) -> Json:
    data: Json = {}
    for key, row in ROWS.items():
        if row.kind == "switch":
            data[key] = dice.random() < 0.5
        elif row.kind == "choice":
            data[key] = dice.choice(row.options)
        elif row.kind == "slider":
            data[key] = 10 * dice.randrange(2, 10)
    data |= dict.fromkeys(("airplane_mode", "hotspot", "do_not_disturb", "battery_saver", "bold_text"), False)
    data |= {f"stored_{kind.lower()}": size for kind, size in zip(STORED, dice.sample(range(2, 21), 6), strict=True)}
    names = dice.sample(SECURED, 6)
    networks = {
        name: {
            "password": "" if name in OPEN else f"{dice.choice(WORDS)}{dice.randrange(100, 1000)}",
            "signal": dice.randrange(2, 4),
            "saved": name in names[:3],
        }
        for name in (*names, *OPEN)
    }
    paired = dice.sample(list(DEVICES), 2)
    return data | {
        "wifi": True,
        "mobile_data": True,
        "dark_theme": dice.random() > 0.85,
        "network": names[0],
        "networks": networks,
        "devices": {name: {"kind": kind, "paired": name in paired} for name, kind in DEVICES.items()},
        "device_name": "Wren 8",
        "hotspot_name": f"Wren {dice.randrange(1000, 10_000)}",
        "model": "Wren 8",
        "version": f"14.{dice.randrange(1, 7)}",
        "build": f"WR{dice.randrange(10, 99)}.{dice.randrange(1000, 10_000)}",
        "serial": "".join(dice.choices("ACDEFHKMNPRTWX23456789", k=9)),
        "address": f"192.168.{dice.randrange(1, 9)}.{dice.randrange(10, 250)}",
        "battery_level": dice.randrange(35, 100),
        "battery_health": dice.randrange(82, 100),
        "charge_cycles": dice.randrange(40, 600),
        "notes_size": dice.randrange(20, 90),
        "shop_size": dice.randrange(90, 400),
    }
