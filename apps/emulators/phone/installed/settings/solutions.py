"""How to bring the settings from what they are to what a task wants."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.installed.settings.logic import needs_password
from apps.emulators.phone.installed.settings.pages import PAGE_OF, PAGES, PARENTS, ROWS, Row
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.scripted.guide import Chore, Guide, Steps


def chores(guide: Guide) -> Iterator[Chore]:
    start, have, want = guide.data("settings")
    if have == want:
        return
    lists = {"wifi": list(_networks(guide, start, have, want)), "bluetooth": list(_devices(guide, start, have, want))}
    for key, row in ROWS.items():
        # A radio has to stay on for as long as its list needs work.
        if not guide.same(have[key], want[key]) and (want[key] or not lists.get(key)):
            wrong = (
                "" if have[key] == start[key] else f"{row.name} is {_worded(row, have[key])}, which it should not be"
            )
            yield Chore(_aim(row, want[key]), _set(guide, row, have[key], want[key]), wrong)
    yield from (*lists["wifi"], *lists["bluetooth"])


def visit(guide: Guide, route: str, name: str, aim: str = "see the details") -> Steps:
    """Until that page is showing."""
    if guide.at("section", name=name):
        return
    target: str | None = name
    while target:
        if guide.offers("section", name=target):
            purpose = aim if target == name else f"get to the {PAGES[name].title} page"
            yield from guide.tap(purpose, "section", name=target)
        target = PARENTS.get(target)
    if guide.at("search"):
        yield from guide.search(PAGES[name].title, "section", name=name)
    yield from guide.leave()


def _worded(row: Row, value: Any) -> str:
    if row.kind == "switch":
        return "on" if value else "off"
    return f"{value}%" if row.kind == "slider" else quoted(value)


def _aim(row: Row, value: Any) -> str:
    if row.kind == "switch":
        return f"turn {_worded(row, value)} {row.name}"
    return f"set the {row.name.lower()} to {_worded(row, value)}"


def _set(guide: Guide, row: Row, now: Any, value: Any) -> Steps:
    if guide.at("pick", key=row.key):
        yield from guide.tap(f"change the {row.name.lower()}", "picked", value=value)
    if guide.at("rename", key=row.key):
        yield from guide.fill("text", value, "name", now)
        yield from guide.tap("keep the new name", "renamed")
    yield from visit(guide, "section", PAGE_OF[row.key], f"find the {quoted(row.label)} setting")
    if row.kind == "slider":
        steps = guide.slide("raise it" if value > now else "lower it", "slide", value, key=row.key)
    elif row.kind == "switch":
        steps = guide.tap(f"turn it {_worded(row, value)}", "toggle", key=row.key)
    else:
        steps = guide.tap(
            f"change it to {_worded(row, value)}", "pick" if row.kind == "choice" else "rename", key=row.key
        )
    yield from (replace(step, remark=step.remark or f"{row.name} is {_worded(row, now)}") for step in steps)


def _list(guide: Guide, radio: str) -> Steps:
    yield from visit(guide, "section", radio, f"see the {'networks' if radio == 'wifi' else 'devices'}")
    if not guide.state["apps"]["settings"][radio]:
        yield from guide.tap("turn it on and see what is nearby", "toggle", key=radio)


def _networks(guide: Guide, start: Json, have: Json, want: Json) -> Iterator[Chore]:
    for name in sorted(have["networks"]):
        first, saved, goal = (data["networks"][name]["saved"] for data in (start, have, want))
        if saved and not goal:
            wrong = "" if first else f"the phone has joined {quoted(name)} by mistake"
            yield Chore(
                f"forget {quoted(name)}", _confirmed(guide, "wifi", name, "forget", "remove the saved network"), wrong
            )
        elif goal and not saved and first:
            yield Chore("", None, f"the network {quoted(name)} was forgotten, and I don't have its password")
    if have["network"] != (name := want["network"]):
        astray = have["network"] not in (start["network"], "") or start["network"] == name
        wrong = f"the phone is not on {quoted(name)} as it should be" if astray else ""
        yield Chore(f"connect to {quoted(name)}", _connect(guide, have, name), wrong)


def _connect(guide: Guide, data: Json, name: str) -> Steps:
    if guide.at("ask_password", name=name):
        password = data["networks"][name]["password"]
        reader = replace(guide, typed=None) if "error" in guide.form else guide
        yield from reader.fill("password", password, "password")
        yield from guide.tap("join the network", "join")
    yield from _list(guide, "wifi")
    yield from guide.tap(
        "enter the password" if needs_password(data, name) else "join the network", "connect", name=name
    )


def _devices(guide: Guide, start: Json, have: Json, want: Json) -> Iterator[Chore]:
    for name in sorted(have["devices"]):
        first, paired, goal = (data["devices"][name]["paired"] for data in (start, have, want))
        if paired != goal:
            verb = "pair" if goal else "unpair"
            wrong = "" if paired == first else f"{quoted(name)} was {'paired' if paired else 'unpaired'} by mistake"
            yield Chore(
                f"{verb} {quoted(name)}", _confirmed(guide, "bluetooth", name, "pair", f"{verb} the device"), wrong
            )


def _confirmed(guide: Guide, radio: str, name: str, action: str, aim: str) -> Steps:
    if not guide.at(f"ask_{action}", name=name):
        yield from _list(guide, radio)
        yield from guide.tap(aim, f"ask_{action}", name=name)
    yield from guide.tap("confirm the change", action)
