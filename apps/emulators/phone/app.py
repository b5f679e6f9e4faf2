"""What an app declares."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from apps.emulators.device import Json

if TYPE_CHECKING:
    from apps.emulators.phone.goals import Draft
    from apps.emulators.phone.scripted.guide import Chore, Guide, Steps
    from apps.emulators.phone.session import Session

Function = TypeVar("Function", bound=Callable[..., Any])


class Rejected(Exception):
    """An app's logic turns a request down and has changed nothing. The screen shows the message."""


class Registry(dict[str, Function], Generic[Function]):
    """A decorator that collects functions by name."""

    def __call__(self, function: Function) -> Function:
        self[function.__name__] = function
        return function


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    args: Json = field(default_factory=dict)
    icon: str = ""
    chosen: bool | None = None
    """Makes it a radio button."""
    detail: str = ""


@dataclass(frozen=True)
class Dialog:
    seen: str
    title: str
    text: str = ""
    fields: Sequence[tuple[str, str]] = ()
    """The name and label of each. Enter presses `confirm`."""
    options: Sequence[Button] = ()
    confirm: Button | None = None
    cancel: str = "Cancel"
    sheet: bool = False
    """Rises from the bottom, and has no buttons but its options."""


@dataclass(frozen=True)
class Route:
    view: Callable[..., Any]
    """Takes the session and the route's arguments. Gives a Dialog, or a template's context with a `seen` clause."""
    template: str | None
    """None for a dialog."""
    form: Callable[..., Json] | None = None
    """Takes what the view takes, and gives the first values of the route's fields."""
    focus: str = ""
    hub: bool = False
    """It leads to many places, so opening it is never a wrong turn."""
    leave: "Callable[[Session], None] | None" = None
    """Runs in place of going back."""


class Routes(dict[str, Route]):
    """An app starts at the route named `home`."""

    def page(self, template: str = "", **options: Any) -> Callable[[Function], Function]:
        def declare(view: Function) -> Function:
            self[view.__name__] = Route(view, template or view.__name__, **options)
            return view

        return declare

    def dialog(self, **options: Any) -> Callable[[Function], Function]:
        def declare(view: Function) -> Function:
            self[view.__name__] = Route(view, None, **options)
            return view

        return declare


Actions = Registry[Callable[..., None]]
Templates = Registry[Callable[[Random, Json], "Draft"]]


@dataclass(frozen=True)
class App:
    id: str
    """Also the name of its folder and its key under `apps` in the state."""
    name: str
    icon: str
    hue: int
    """Of its theme, in degrees."""
    seed: Callable[[Random, int], Json]
    """Makes its first data from dice and the clock."""
    routes: Routes
    actions: Actions
    templates: Templates
    chores: "Callable[[Guide], Iterator[Chore]]"
    """Everything that stands between the app's data and what a task wants of it."""
    visit: "Callable[..., Steps]"
    """Takes the guide, a route and its arguments, and leads there."""
    widget: Callable[[Json], tuple[str, str]] | None = None
    """Gives a headline and a caption for the home screen."""
    harmless: Sequence[Json] = ()
    """Rules for changes that are never side effects, with paths that start inside the app's data."""
