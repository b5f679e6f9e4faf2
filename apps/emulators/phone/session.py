"""The state as an app's views and actions use it: its data, and its stack of pages and dialogs."""

from dataclasses import dataclass
from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.app import App


@dataclass(frozen=True)
class Session:
    state: Json
    app: App
    behind: Json | None = None
    """The frame in question, when that is not the top one."""

    def at(self, frame: Json) -> "Session":
        return Session(self.state, self.app, frame)

    @property
    def data(self) -> Json:
        return self.state["apps"][self.app.id]

    @property
    def now(self) -> int:
        return self.state["clock"]

    @property
    def stack(self) -> list[Json]:
        return self.state["ui"]["stacks"][self.app.id]

    @property
    def frame(self) -> Json:
        return self.behind or self.stack[-1]

    @property
    def form(self) -> Json:
        return self.frame["form"]

    def go(self, route: str, /, **args: Any) -> None:
        """Open a page or a dialog. Either takes the place of a dialog that is open."""
        if self.stack and self.app.routes[self.frame["route"]].template is None:
            self.stack.pop()
        declared = self.app.routes[route]
        form = declared.form(self, **args) if declared.form else {}
        self.stack.append({"route": route, "args": args, "form": form, "scroll": 0})
        focus(self.state, declared.focus)

    def close(self, *routes: str) -> None:
        """Close the top frame, and then those beneath it for as long as they are of these routes."""
        self.stack.pop()
        while self.stack and self.frame["route"] in routes:
            self.stack.pop()
        focus(self.state, "")

    def restart(self, route: str, /, **args: Any) -> None:
        """Open a page directly above the app's first, as a tab does."""
        del self.stack[1:]
        focus(self.state, "")
        if route != "home":
            self.go(route, **args)

    def toast(self, text: str) -> None:
        self.state["ui"]["toast"] = {"text": text}

    def new_id(self) -> str:
        self.state["next_id"] += 1
        return str(self.state["next_id"] - 1)


def focus(state: Json, name: str) -> None:
    """Put the cursor at the end of a field and show the keyboard or, given no name, hide it."""
    state["ui"]["focus"] = {"field": name, "selected": False, "touched": False} if name else None
    state["ui"]["keyboard"] = {"shift": False, "symbols": False} if name else None
