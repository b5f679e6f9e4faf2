"""Reading a model's reply. One reader knows all three layouts, since files do not say which they use."""

import json
import re
from dataclasses import dataclass
from typing import Any

from apps.core.text import storable
from apps.emulators.actions import Action, InvalidAction
from apps.trajectories.dialects.calls import FUNCTION, pair, read_action
from apps.trajectories.dialects.frames import Frame

CALL = re.compile(r"<tool_call>\s*(?=\{|<function=)")
FUNCTION_TAG = re.compile(r"<function=([^<>\n]*)>")
PARAMETER_TAG = re.compile(r"\s*<parameter=([^<>\n]*)>")
FUNCTION_END = re.compile(r"\s*</function>")

# Numbers stay as they were written, so that the typed text 12.50 is not 12.5.
JSON = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


@dataclass(frozen=True)
class Reply:
    thought: str
    conclusion: str
    action: Action | None
    problem: str = ""


@dataclass(frozen=True)
class RawReply:
    """A reply taken apart, before anyone knows what space its coordinates are in."""

    thought: str = ""
    conclusion: str = ""
    arguments: dict[str, Any] | None = None
    problem: str = ""

    @classmethod
    def of_call(cls, line: str) -> "RawReply":
        """A bare JSON call, whose `explain` serves as the conclusion."""
        try:
            arguments, _ = _json_call(line.strip(), 0)
        except InvalidAction as error:
            return cls(problem=str(error))
        explanation = arguments.get("explain")
        return cls(conclusion=explanation.strip() if isinstance(explanation, str) else "", arguments=arguments)

    @property
    def coordinates(self) -> list[tuple[float, float]]:
        found = (pair((self.arguments or {}).get(name)) for name in ("coordinate", "coordinate2"))
        return [each for each in found if each]

    def read(self, frame: Frame) -> Reply:
        action, problem = None, self.problem
        try:
            if self.arguments is not None:
                action = read_action(self.arguments, frame)
        except InvalidAction as error:
            problem = str(error)
        return Reply(storable(self.thought), storable(self.conclusion), action, storable(problem))


def split_reply(text: str) -> RawReply:
    """The first call counts."""
    call = CALL.search(text)
    before = text[: call.start()] if call else text.partition("<tool_call>")[0]
    arguments, problem, end = None, "", len(before)
    try:
        if call is None:
            raise InvalidAction("the reply has no tool call" if text.strip() else "the reply is empty")
        arguments, end = (_json_call if text[call.end()] == "{" else _xml_call)(text, call.end())
    except InvalidAction as error:
        problem = str(error)
    thought, rest = _cut(before, "thinking" if "<thinking>" in before else "think")
    early_conclusion, rest = _cut(rest, "conclusion")
    labelled_thought, action_line = _labelled(rest)
    conclusion = _cut(text[end:], "conclusion")[0] or early_conclusion or action_line
    return RawReply(thought or labelled_thought, conclusion, arguments, problem)


def _cut(text: str, tag: str) -> tuple[str, str]:
    """What stands inside the tag, and all that stands outside it."""
    before, _, rest = text.partition(f"<{tag}>")
    inside, _, after = rest.partition(f"</{tag}>")
    return inside.strip(), before + after


def _labelled(text: str) -> tuple[str, str]:
    thought, label, line = f"\n{text.strip()}".rpartition("\nAction:")
    if not label:
        thought, line = line, ""
    line = line.strip()
    if len(line) > 1 and line[0] == line[-1] == '"':
        try:
            line = JSON.decode(line)
        except ValueError:
            line = line[1:-1]
    return thought.strip().removeprefix("Thought:").strip(), line


def _require_function(name: Any) -> None:
    if name != FUNCTION:
        raise InvalidAction(f"the call is to {str(name)[:40]!r}, not to {FUNCTION}")


def _json_call(text: str, start: int) -> tuple[dict[str, Any], int]:
    try:
        call, end = JSON.raw_decode(text, start)
    except (ValueError, RecursionError) as error:
        raise InvalidAction("the tool call is not valid JSON") from error
    if not isinstance(call, dict) or not isinstance(call.get("arguments"), dict):
        raise InvalidAction("the tool call has no arguments")
    _require_function(call.get("name"))
    return call["arguments"], end


def _xml_call(text: str, start: int) -> tuple[dict[str, Any], int]:
    function = FUNCTION_TAG.match(text, start)
    if function is None:
        raise InvalidAction("the function tag is not closed")
    _require_function(function[1])
    arguments: dict[str, Any] = {}
    position = function.end()
    while parameter := PARAMETER_TAG.match(text, position):
        close = text.find("</parameter>", parameter.end())
        if close < 0:
            raise InvalidAction("a parameter is not closed")
        value = text[parameter.end() : close].removeprefix("\n").removesuffix("\n")
        arguments[parameter[1]] = _xml_value(parameter[1], value)
        position = close + len("</parameter>")
    if not FUNCTION_END.match(text, position):
        raise InvalidAction("the function call is not closed")
    return arguments, position


def _xml_value(name: str, value: str) -> Any:
    """By the schema's type: only coordinates are JSON, so typed text stays exactly as written."""
    try:
        return JSON.decode(value) if name.startswith("coordinate") else value
    except (ValueError, RecursionError):
        return value
