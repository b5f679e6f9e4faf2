"""Building messages and writing replies. Rollout and export share this, so a model trains on what it is sent."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from apps.core.errors import InputError
from apps.core.pixels import Size
from apps.emulators.actions import Action
from apps.endpoints.prompts import Prompt, PromptKind
from apps.trajectories.dialects.calls import FUNCTION, write_arguments
from apps.trajectories.dialects.frames import GRID, MAX_PIXELS, Frame, smart_resize
from apps.trajectories.dialects.replies import Reply, split_reply

PROMPTS = Path(__file__).parent / "prompts"
LAYOUT_TAG = re.compile(r"<(/?(?:tool_call|thinking|think|conclusion))>")
_json = json.JSONEncoder(ensure_ascii=False).encode


class Unwritable(InputError):
    """The dialect has no way to write this action so that it reads back the same."""


@dataclass(frozen=True)
class Dialect:
    name: str
    patch: int
    """Pixels to a side of one image token."""
    in_pixels: bool = False
    tagged: bool = False
    xml_call: bool = False
    max_pixels: int = MAX_PIXELS

    def image_size(self, screen: Size) -> Size:
        """The size to send. A dialect that writes pixels must be sent the very image that it counts them in."""
        if self.in_pixels or math.prod(screen) > self.max_pixels:
            return smart_resize(screen, self.patch, self.max_pixels)
        return screen

    def image_tokens(self, image: Size) -> int:
        return math.prod(smart_resize(image, self.patch)) // self.patch**2

    def frame(self, screen: Size) -> Frame:
        return Frame(*self.image_size(screen)) if self.in_pixels else GRID

    def prompt(self, thoughts: bool = True) -> Prompt:
        return _default_prompt(self, thoughts)

    def prompt_kind(self, thoughts: bool = True) -> PromptKind:
        name, about = self.name, f"Given to {self.name} policies in rollouts, and written into their exports."
        if not thoughts:
            name, about = f"{name}-actions", f"Written into {name} exports of actions alone."
        return PromptKind(name, about, self.prompt(thoughts), ("goal",), ("history", "width", "height"))

    def build(self, prompt: Prompt, goal: str, history: Sequence[str], screen: Size) -> tuple[str, str]:
        """The system message and the user's text. Screenshots follow that text, oldest first."""
        width, height = self.image_size(screen) if self.in_pixels else (999, 999)
        return prompt.fill(goal=goal, history=numbered(history), width=width, height=height)

    def format(self, action: Action, screen: Size, thought: str | None, conclusion: str = "") -> str:
        """With no thought, the call alone."""
        call = self._call(write_arguments(action, self.frame(screen)))
        if thought is None:
            return call
        thought, conclusion = (LAYOUT_TAG.sub(r"[\1]", text.strip()) for text in (thought, conclusion))
        if self.tagged:
            return f"<thinking>\n{thought}\n</thinking>\n{call}\n<conclusion>\n{conclusion}\n</conclusion>"
        return f"Thought: {thought}\nAction: {_json(conclusion)}\n{call}"

    def parse(self, reply: str, screen: Size) -> Reply:
        return split_reply(reply).read(self.frame(screen))

    def _call(self, arguments: dict[str, Any]) -> str:
        if not self.xml_call:
            return f"<tool_call>\n{_json({'name': FUNCTION, 'arguments': arguments})}\n</tool_call>"
        if "</parameter>" in arguments.get("text", ""):
            raise Unwritable(f"{self.name} cannot write text that holds </parameter>")
        blocks = "".join(f"<parameter={name}>\n{value}\n</parameter>\n" for name, value in arguments.items())
        return f"<tool_call>\n<function={FUNCTION}>\n{blocks}</function>\n</tool_call>"


def numbered(history: Sequence[str]) -> str:
    return "".join(f"Step {number}: {text}; " for number, text in enumerate(history, 1))


@cache
def _default_prompt(dialect: Dialect, thoughts: bool) -> Prompt:
    def read(name: str) -> str:
        return (PROMPTS / name).read_text(encoding="utf-8")

    layout = "call_only" if not thoughts else "tagged" if dialect.tagged else "thought"
    call = read("call_xml.txt" if dialect.xml_call else "call_json.txt").strip()
    system = Template(read("system.txt")).safe_substitute(
        tools=_json(json.loads(read("mobile_use.json"))),
        layout=Template(read(f"layout_{layout}.txt")).substitute(call=call),
    )
    return Prompt(system.strip(), read("user.txt"))


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect("qwen3vl", patch=32),
        Dialect("qwen25vl", patch=28, in_pixels=True, tagged=True),
        Dialect("qwen35", patch=32, xml_call=True),
    )
}
