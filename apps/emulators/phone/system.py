"""What the phone itself does, whichever app is in front: moving between apps, and editing text."""

from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.app import Actions, Rejected
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.session import Session, focus

actions = Actions()


def front(state: Json) -> Session | None:
    ui = state["ui"]
    return Session(state, APPS[ui["front"]]) if ui["front"] and not ui["overview"] else None


def run(state: Json, action: str, args: Json) -> None:
    """Do what a control names: an action of the system, or an action or route of the app in front."""
    if action in actions:
        return actions[action](state, **args)
    session = _session(state)
    if action in session.app.routes:
        return session.go(action, **args)
    try:
        session.app.actions[action](session, **args)
    except Rejected as reason:
        if session.app.routes[session.frame["route"]].template:
            session.toast(str(reason))
        else:
            session.form["error"] = str(reason)


def _session(state: Json) -> Session:
    return Session(state, APPS[state["ui"]["front"]])


@actions
def launch(state: Json, app: str) -> None:
    ui = state["ui"]
    if ui["front"] == app and not ui["overview"]:
        return
    focus(state, "")
    ui.update(front=app, overview=False, recent=[app, *(name for name in ui["recent"] if name != app)])
    if not ui["stacks"].setdefault(app, []):
        _session(state).go("home")


@actions
def go_home(state: Json) -> None:
    focus(state, "")
    state["ui"].update(front=None, overview=False)


@actions
def overview(state: Json) -> None:
    focus(state, "")
    state["ui"]["overview"] = not state["ui"]["overview"]


@actions
def quit_apps(state: Json, app: str = "") -> None:
    ui = state["ui"]
    for name in [app] if app else list(ui["recent"]):
        ui["recent"].remove(name)
        del ui["stacks"][name]
    if ui["front"] not in ui["recent"]:
        ui["front"] = None
    ui["overview"] = bool(ui["recent"])


@actions
def back(state: Json) -> None:
    if state["ui"]["overview"]:
        overview(state)
    elif state["ui"]["focus"]:
        hide_keyboard(state)
    elif state["ui"]["front"]:
        up(state)


@actions
def up(state: Json) -> None:
    """The arrow in an app's bar, or a dialog's Cancel. Unlike Back, it does not stop at the keyboard."""
    session = _session(state)
    if len(session.stack) == 1:
        go_home(state)
    else:
        (session.app.routes[session.frame["route"]].leave or Session.close)(session)


@actions
def volume(state: Json, by: int) -> None:
    settings = state["apps"]["settings"]
    settings["media_volume"] = min(max(settings["media_volume"] + by, 0), 100)


@actions
def tab(state: Json, route: str) -> None:
    _session(state).restart(route)


@actions
def choose(state: Json, name: str, value: Any) -> None:
    _session(state).form[name] = value


@actions
def nothing(state: Json) -> None:
    """For a surface that only stops a tap from reaching what lies beneath it."""


@actions
def dismiss_toast(state: Json) -> None:
    state["ui"]["toast"] = None


@actions
def field(state: Json, name: str, **_: Any) -> None:
    focus(state, name)
    state["ui"]["focus"]["touched"] = True


@actions
def select_all(state: Json, name: str = "", **_: Any) -> None:
    field(state, name := name or state["ui"]["focus"]["field"])
    state["ui"]["focus"]["selected"] = bool(_session(state).form[name])


@actions
def clear(state: Json, name: str = "") -> None:
    if name:
        field(state, name)
    if state["ui"]["focus"]:
        _set_text(state, "")


@actions
def hide_keyboard(state: Json) -> None:
    focus(state, "")


@actions
def write(state: Json, text: str) -> None:
    if (cursor := state["ui"]["focus"]) and text:
        _set_text(state, text if cursor["selected"] else _text(state) + text)


@actions
def backspace(state: Json) -> None:
    if cursor := state["ui"]["focus"]:
        _set_text(state, "" if cursor["selected"] else _text(state)[:-1])


@actions
def copy(state: Json, cut: bool = False) -> None:
    if (cursor := state["ui"]["focus"]) and cursor["selected"]:
        state["ui"]["clipboard"] = _text(state)
        if cut:
            backspace(state)
        cursor["selected"] = False


@actions
def paste(state: Json) -> None:
    write(state, state["ui"]["clipboard"])


@actions
def switch_keys(state: Json, mode: str) -> None:
    state["ui"]["keyboard"][mode] ^= True


def _text(state: Json) -> str:
    return _session(state).form[state["ui"]["focus"]["field"]]


def _set_text(state: Json, text: str) -> None:
    ui, form = state["ui"], _session(state).form
    form[ui["focus"]["field"]] = text
    form.pop("error", None)
    ui["focus"]["selected"] = ui["keyboard"]["shift"] = False
