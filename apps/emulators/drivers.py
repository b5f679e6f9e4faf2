"""Devices by name: the built-in phone, and those that other packages add."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from apps.core.errors import InputError
from apps.emulators.device import Device

PHONE = "phone"
GROUP = "openmobile.devices"


@cache
def drivers() -> dict[str, EntryPoint]:
    built_in = EntryPoint(PHONE, "apps.emulators.phone:Phone", GROUP)
    return {each.name: each for each in (built_in, *entry_points(group=GROUP))}


def driver_get(name: str) -> type[Device]:
    if name not in drivers():
        raise InputError(f"There is no device named {name[:80]!r}. Devices: {', '.join(drivers())}.")
    return drivers()[name].load()
