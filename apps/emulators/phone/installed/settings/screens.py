from typing import Any

from apps.core.text import counted
from apps.emulators.device import Json
from apps.emulators.phone.app import Actions, Button, Dialog, Routes
from apps.emulators.phone.installed.settings import logic
from apps.emulators.phone.installed.settings.pages import PAGES, ROWS, STORED, TOP
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.session import Session

routes, actions = Routes(), Actions()


@routes.page(hub=True)
def home(session: Session) -> Json:
    return {"seen": "Settings is showing its main list", "pages": PAGES, "groups": TOP}


@routes.page(hub=True, form=lambda session: {"query": ""}, focus="query")
def search(session: Session) -> Json:
    query = session.form["query"].strip()
    found = logic.find_settings(query)[:20] if query else []
    seen = f"the search for {quoted(query)} has {counted(len(found), 'result')}" if query else "the search is open"
    return {"seen": seen, "pages": PAGES, "found": found}


@routes.page()
def section(session: Session, name: str) -> Json:
    data = session.data
    networks = sorted(
        data["networks"].items(),
        key=lambda pair: (pair[0] != data["network"], not pair[1]["saved"], -pair[1]["signal"], pair[0]),
    )
    return {
        "seen": f"the {PAGES[name].title} page of Settings is open",
        "page": PAGES[name],
        "pages": PAGES,
        "networks": networks,
        "devices": sorted(data["devices"].items(), key=lambda pair: (not pair[1]["paired"], pair[0])),
        "stored": sum(data[f"stored_{kind.lower()}"] for kind in STORED),
    }


@routes.dialog()
def pick(session: Session, key: str) -> Dialog:
    row, now = ROWS[key], session.data[key]
    options = [Button(value, "picked", {"key": key, "value": value}, chosen=value == now) for value in row.options]
    return Dialog(f"the choices for {row.label} are listed, with {now} selected", row.label, options=options)


@routes.dialog(form=lambda session, key: {"text": session.data[key]}, focus="text")
def rename(session: Session, key: str) -> Dialog:
    label, confirm = ROWS[key].label, Button("Save", "renamed", {"key": key})
    return Dialog(f"a dialog asks for the {label.lower()}", label, fields=[("text", "Name")], confirm=confirm)


@routes.dialog(form=lambda session, name: {"password": ""}, focus="password")
def ask_password(session: Session, name: str) -> Dialog:
    seen, confirm = f"a dialog asks for the password of {quoted(name)}", Button("Connect", "join", {"name": name})
    return Dialog(seen, name, fields=[("password", "Password")], confirm=confirm)


@routes.dialog()
def ask_forget(session: Session, name: str) -> Dialog:
    text, confirm = "This phone will no longer join it by itself.", Button("Forget", "forget", {"name": name})
    return Dialog(f"a dialog asks whether to forget {quoted(name)}", f"Forget {name}?", text, confirm=confirm)


@routes.dialog()
def ask_pair(session: Session, name: str) -> Dialog:
    paired = session.data["devices"][name]["paired"]
    verb = "Unpair" if paired else "Pair"
    text = f"It will {'no longer ' if paired else ''}connect to this phone when it is nearby."
    seen = f"a dialog asks whether to {verb.lower()} {quoted(name)}"
    return Dialog(seen, f"{verb} {name}?", text, confirm=Button(verb, "pair", {"name": name}))


@actions
def toggle(session: Session, key: str) -> None:
    session.data[key] = not session.data[key]


@actions
def slide(session: Session, key: str, percent: int) -> None:
    session.data[key] = percent


@actions
def picked(session: Session, key: str, value: Any) -> None:
    session.data[key] = value
    session.close()


@actions
def renamed(session: Session, key: str) -> None:
    logic.set_text(session.data, key, session.form["text"])
    session.close()


@actions
def connect(session: Session, name: str) -> None:
    if logic.needs_password(session.data, name):
        session.go("ask_password", name=name)
    else:
        logic.join_network(session.data, name)


@actions
def join(session: Session, name: str) -> None:
    logic.join_network(session.data, name, session.form["password"])
    session.close()
    session.toast(f"Connected to {name}")


@actions
def forget(session: Session, name: str) -> None:
    logic.forget_network(session.data, name)
    session.close()


@actions
def pair(session: Session, name: str) -> None:
    session.data["devices"][name]["paired"] ^= True
    session.close()
