"""The gestures from which solutions are written.

A solution is a generator of steps that reads the present state, and only its first step is ever taken. So it
remembers nothing, and works from wherever it is started.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

from apps.emulators.actions import Action
from apps.emulators.device import Json, Setup
from apps.emulators.phone.drawing import WIDTH
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.screen import Control, Screen, on_grid
from apps.emulators.phone.verifier import same
from apps.emulators.states import Change, applied

SWIPE = 0.6
"""Of the viewport: short enough that nothing can pass through it unseen."""
VERBS = {
    "tap": ("tapping", "Tapped"),
    "long-press": ("long-pressing", "Long-pressed"),
    "type": ("typing", "Typed"),
    "press": ("pressing", "Pressed"),
    "scroll": ("scrolling", "Scrolled"),
}


@dataclass(frozen=True)
class Step:
    action: Action
    verb: str
    object: str
    aim: str
    """Completes "in order to"."""
    remark: str = ""
    """What else on the screen matters, as a clause."""
    wrong: str = ""
    """The slip in a form that it corrects, as a clause."""
    retreat: bool = False
    """It leaves a screen that is of no use."""


Steps = Iterator[Step]


@dataclass(frozen=True)
class Chore:
    aim: str
    steps: Steps | None
    """They start with the app in front. None if the app offers no way."""
    wrong: str = ""
    """The damage that it repairs, as a clause. Empty for the task's own work."""


@dataclass
class Guide:
    task: Setup
    state: Json
    lay_out: Callable[[], Screen]
    typed: Sequence[str] | None = None
    """Given for a careless reader, who takes these texts of its own to be right."""

    @cached_property
    def screen(self) -> Screen:
        return self.lay_out()

    @cached_property
    def wanted(self) -> Json:
        """The apps' data as the task should leave it, new records aside."""
        made: list[Change] = [
            {"path": check["path"], "after": check["value"]} if check["op"] == "equals" else {"path": check["path"]}
            for check in self.task.goal["checks"]
            if check["op"] in ("equals", "absent")
        ]
        return applied(self.task.state["apps"], made)

    def data(self, app: str) -> tuple[Json, Json, Json]:
        """As it was at the start, as it is, and as it should be."""
        return self.task.state["apps"][app], self.state["apps"][app], self.wanted[app]

    def to_add(self, *path: str) -> Json | None:
        """The fields of the record that the task wants added to a collection."""
        checks = self.task.goal["checks"]
        return next((each["value"] for each in checks if each["op"] == "added" and each["path"] == list(path)), None)

    @property
    def careless(self) -> bool:
        return self.typed is not None

    @property
    def stack(self) -> list[Json]:
        return self.state["ui"]["stacks"][self.state["ui"]["front"]]

    @property
    def form(self) -> Json:
        return self.stack[-1]["form"]

    def at(self, route: str, /, **args: Any) -> bool:
        return self.stack[-1]["route"] == route and args.items() <= self.stack[-1]["args"].items()

    def offers(self, action: str, /, **args: Any) -> bool:
        return self.screen.find(action, **args) is not None

    def in_view(self, action: str, /, **args: Any) -> bool:
        control = self.screen.find(action, **args)
        return bool(control and control.shown)

    def near(self, action: str, /, **args: Any) -> bool:
        """On the screen, or at most two swipes away."""
        control, view = self.screen.find(action, **args), self.screen.viewport
        if not control or not view:
            return bool(control)
        return max(view.top - control.box.top, control.box.bottom - view.bottom) < 2 * SWIPE * view.height

    def same(self, value: Any, wanted: Any) -> bool:
        if same(value, wanted):
            return True
        if not (self.typed and isinstance(value, str) and value.endswith(tuple(self.typed))):
            return False
        return SequenceMatcher(None, value[-80:], wanted[-80:]).ratio() > 0.7 and not wanted.startswith(value)

    def tap(self, aim: str, action: str, /, **args: Any) -> Steps:
        return self._touch("click", aim, action, args)

    def hold(self, aim: str, action: str, /, **args: Any) -> Steps:
        return self._touch("long_press", aim, action, args)

    def press(self, button: str, aim: str) -> Step:
        return Step(Action("system_button", button=button), "press", button, aim)

    def slide(self, aim: str, action: str, percent: int, /, **args: Any) -> Steps:
        control = self._control(action, args)
        yield from self.reveal(control)
        left, top, right, bottom = control.box
        point = on_grid(min(max(left + (right - left) * percent / 100, left + 2), right - 2), (top + bottom) / 2)
        yield Step(Action("click", point), "tap", f"the {control.label} slider at {percent}%", aim)

    def reveal(self, control: Control) -> Steps:
        view = self.screen.viewport
        if control.layer != "body" or not view:
            return
        share = 1 if control.action == "fact" or "percent" in control.args else 0.75
        needed = min(share * control.box.height, (1 - SWIPE) * view.height) - 1
        shown = control.box.within(view)
        if shown and shown.height >= needed and (control.action == "fact" or self.screen.point_on(control)):
            return
        ends = [on_grid(WIDTH / 2, view.top + view.height * (1 + sign * SWIPE) / 2) for sign in (1, -1)]
        way = "up" if control.box.top < view.top else "down"
        start, end = ends if way == "down" else ends[::-1]
        name = control.name
        remark = f"{name} is {'only partly' if shown else 'not'} in view"
        yield Step(Action("swipe", start, end), "scroll", way, "bring it into view" if shown else "look for it", remark)

    def fill(self, name: str, text: str, what: str, first: str = "") -> Steps:
        """Make a field hold the text. `first` is what it held when the form opened, which is no slip."""
        have, cursor = self.form[name], self.state["ui"]["focus"]
        if self.same(have, text):
            return
        focused = bool(cursor) and cursor["field"] == name
        if focused and cursor["selected"]:
            remark = "the text in the field is selected"
            if text:
                yield Step(Action("type", text=text), "type", quoted(text), f"replace it with the right {what}", remark)
            yield from (replace(step, remark=remark) for step in self.tap(f"empty the {what}", "backspace"))
        kept = have.rstrip() if text[len(have.rstrip()) :][:1].isspace() else have
        if not text.startswith(kept):
            reads = f"the {what} reads {quoted(have)}" if len(have) < 60 else f"the {what} ends in {quoted(have[-40:])}"
            wrong = "" if first.startswith(have) else f"{reads}, which is not what is needed"
            if self.offers("clear", name=name):
                steps = self.tap(f"empty the field and enter the {what} again", "clear", name=name)
            else:
                steps = self.hold(f"select the whole {what} and replace it", "field", name=name)
            yield from (replace(step, wrong=wrong) for step in steps)
        if not focused:
            yield from self.tap(f"{'add to' if have else 'enter'} the {what}", "field", name=name)
        rest, spacing = text[len(kept) :], have[len(kept) :]
        if spacing:
            rest = rest.lstrip() if "\n" in spacing else rest.lstrip(" ")
        if rest.startswith("\n"):
            yield self.press("Enter", "start a new line")
        yield Step(Action("type", text=rest), "type", quoted(rest), f"{'complete' if have else 'fill in'} the {what}")

    def choose(self, name: str, value: Any, what: str, first: Any) -> Steps:
        """Pick one of a form's options. `first` was picked when the form opened."""
        if (have := self.form[name]) == value or (self.careless and have != first):
            return
        wrong = "" if have == first else f"the wrong {what} is selected"
        yield from (
            replace(each, wrong=wrong) for each in self.tap(f"pick the right {what}", "choose", name=name, value=value)
        )

    def search(self, query: str, action: str, /, **args: Any) -> Steps:
        """On a search page, until the control is among the results."""
        if not self.near(action, **args):
            # Even a careless reader sees that nothing was found.
            step = next(replace(self, typed=None).fill("query", query, "search text"), None)
            if step:
                yield replace(step, wrong="") if self.offers(action, **args) else step

    def tab(self, route: str, aim: str) -> Steps:
        """Until the page of one of the app's tabs is showing."""
        if self.at(route):
            return
        if self.offers("tab", route=route):
            yield from (replace(step, retreat=not self.at("home")) for step in self.tap(aim, "tab", route=route))
        yield from self.leave()

    def leave(self) -> Steps:
        """One step back from a page or dialog that is of no use."""
        aim = "close it" if any(control.layer == "dialog" for control in self.screen.controls) else "go back"
        if self.offers("discard"):
            steps = self.tap("drop these changes, which the task does not need", "discard")
        elif (control := self.screen.find("up")) and control.label != "Dismiss":
            steps = self.tap(aim, "up")
        else:
            steps = iter([self.press("Back", aim)])
        yield from (replace(step, retreat=True) for step in steps)

    def _control(self, action: str, args: Json) -> Control:
        control = self.screen.find(action, **args)
        assert control, f"no {action} {args} where {self.screen.seen}"
        return control

    def _touch(self, kind: str, aim: str, action: str, args: Json) -> Steps:
        control = self._control(action, args)
        yield from self.reveal(control)
        yield Step(
            Action(kind, self.screen.point_on(control)), "tap" if kind == "click" else "long-press", control.name, aim
        )
