"""From a state to its screen."""

from markupsafe import Markup

from apps.core.pixels import Pixels
from apps.emulators.device import Json
from apps.emulators.phone.drawing import draw
from apps.emulators.phone.installed import APPS
from apps.emulators.phone.markup import Canvas, canvas, render
from apps.emulators.phone.screen import Screen
from apps.emulators.phone.session import Session

RECENTS_SHOWN = 4


def lay_out(state: Json) -> Screen:
    return show(state, pixels=False)[0]


def show(state: Json, *, pixels: bool) -> tuple[Screen, Pixels | None]:
    here = Canvas()
    token = canvas.set(here)
    try:
        html = _phone(state, here)
    finally:
        canvas.reset(token)
    boxes, image = draw(html, pixels=pixels)
    here.screen.place(boxes)
    return here.screen, image


def _phone(state: Json, here: Canvas) -> str:
    ui, app, dialog = state["ui"], None, Markup()
    if ui["overview"]:
        here.live = False
        cards = [(APPS[name], _page(Session(state, APPS[name]), here)) for name in ui["recent"][:RECENTS_SHOWN]]
        here.live, here.screen.seen = True, "the recent apps are showing"
        page = render("recents.html", cards=cards)
    elif ui["front"]:
        session = Session(state, app := APPS[ui["front"]])
        route = app.routes[session.frame["route"]]
        here.live = route.template is not None
        page = _page(session, here)
        if not here.live:
            here.live, here.form, here.focus = True, session.form, ui["focus"]
            asked = route.view(session, **session.frame["args"])
            here.screen.seen, dialog = asked.seen, render("dialog.html", dialog=asked)
    else:
        here.screen.seen = "the phone is on its home screen"
        page = render("launcher.html", apps=APPS.values(), state=state)
    return render(
        "phone.html", state=state, ui=ui, settings=state["apps"]["settings"], app=app, page=page, dialog=dialog
    )


def _page(session: Session, here: Canvas) -> Markup:
    """The app's topmost page, which may lie behind a dialog."""
    app, ui = session.app, session.state["ui"]
    frame = next(frame for frame in reversed(session.stack) if app.routes[frame["route"]].template)
    route = app.routes[frame["route"]]
    here.form, here.focus = frame["form"], ui["focus"] if here.live else None
    context = route.view(session.at(frame), **frame["args"])
    here.screen.seen = context["seen"]
    shared = {"data": session.data, "now": session.now, "form": frame["form"], "frame": frame, "toast": ui["toast"]}
    return render(f"{app.id}/templates/{route.template}.html", **shared | context)
