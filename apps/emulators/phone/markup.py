"""The template environment, and the functions through which a template declares its controls."""

from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from apps.core.text import counted
from apps.emulators.device import Json
from apps.emulators.phone import lettering
from apps.emulators.phone.screen import Control, Screen

FOLDER = Path(__file__).parent


@dataclass
class Canvas:
    """What is being drawn on this thread."""

    screen: Screen = field(default_factory=Screen)
    layer: str = "bars"
    live: bool = True
    """False for a page behind a dialog or in a preview, which takes no taps."""
    form: Json = field(default_factory=dict)
    focus: Json | None = None


canvas: ContextVar[Canvas] = ContextVar("canvas")


def tap(label: str, action: str, /, hold: str = "", called: str = "", **args: Any) -> Markup:
    """Makes the element in whose tag it stands a control."""
    here = canvas.get()
    if not here.live:
        return Markup()
    controls = here.screen.controls
    controls.append(Control(lettering.fit(label, 600), action, args, here.layer, hold, called))
    return Markup(f'id="c{len(controls) - 1}"')


def fact(name: str) -> Markup:
    """Marks something that a task may ask about, so that a solution can scroll to it."""
    return tap(name, "fact", called=f"the {name}", name=name)


def layer(name: str) -> str:
    canvas.get().layer = name
    return ""


@cache
def _icons() -> dict[str, bytes]:
    with resources.files("lucide").joinpath("lucide.zip").open("rb") as file, ZipFile(file) as archive:
        return {name.removesuffix(".svg"): archive.read(name) for name in archive.namelist()}


@cache
def icon(name: str, size: int = 22, fill: str = "none", weight: float = 2) -> Markup:
    shapes = _icons()[name].decode().split(">", 1)[1]
    return Markup(
        f'<svg width="{size}" height="{size}" viewBox="0 0 24 24" fill="{fill}" stroke="currentColor" '
        f'stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round">{" ".join(shapes.split())}'
    )


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader([FOLDER / "templates", FOLDER / "installed"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(tap=tap, fact=fact, layer=layer, icon=icon, canvas=canvas.get, counted=counted)
    for name in ("fit", "tail", "passage", "money", "date", "time"):
        made.filters[name] = getattr(lettering, name)
    made.globals["kit"] = made.get_template("kit.html").module
    return made


def render(template: str, /, **context: Any) -> Markup:
    return Markup(environment().get_template(template).render(context))
