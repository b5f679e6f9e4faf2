"""A model as a policy, and a model as the monitor."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from apps.core.pixels import Pixels, Size
from apps.core.text import storable
from apps.emulators.actions import Action, describe
from apps.endpoints.chat import Answer, Model, Question, Unusable
from apps.endpoints.prompts import Prompt
from apps.rollouts.moves import Finding, Proposal, Situation
from apps.trajectories.dialects import Dialect, numbered

MOST_BRACKETS = 200


def sized(image: bytes, screen: Size, dialect: Dialect) -> bytes:
    """The very file that an export in this dialect would hold."""
    size = dialect.image_size(screen)
    return image if size == screen else Pixels.decode(image).resized(size)


def reply_text(answer: Answer) -> str:
    """The text, with the calls that the server took out of it put back."""
    parts = [answer.text]
    for name, arguments in answer.calls:
        parts.append(f'<tool_call>\n{{"name": {json.dumps(name)}, "arguments": {arguments}}}\n</tool_call>')
    return "\n".join(filter(None, parts))


@dataclass(frozen=True)
class ModelPolicy:
    model: Model
    dialect: Dialect
    prompt: Prompt
    handover: Prompt

    def propose(self, situation: Situation, finding: Finding | None = None) -> Proposal:
        screen = situation.screen
        system, user = self.dialect.build(self.prompt, situation.goal, situation.history, screen.size)
        version = self.prompt.version
        if finding and finding.is_about_the_screen:
            system_note, user_note = self.handover.fill(reason=finding.reason, summary=finding.summary)
            system, user = f"{system}\n{system_note}".strip(), f"{user}\n{user_note}"
        question = Question("act", version, system, user, [sized(screen.image, screen.size, self.dialect)])
        return self.model.ask(question, lambda answer: self._read(answer, screen.size, version))

    def _read(self, answer: Answer, screen: Size, version: str) -> Proposal:
        text = reply_text(answer)
        reply = self.dialect.parse(text, screen)  # without the reasoning, where a call is only a draft
        thought = reply.thought or answer.reasoning.strip()
        whole = f"<think>\n{answer.reasoning}\n</think>\n{text}" if answer.reasoning else text
        is_truncated = answer.is_truncated and reply.action is None
        problem = "the reply was cut off at the token limit" if is_truncated else reply.problem
        return Proposal(reply.action, thought, reply.conclusion, problem, whole, self.model.name, version, is_truncated)


@dataclass(frozen=True)
class ModelMonitor:
    model: Model
    dialect: Dialect
    drift: Prompt
    ending: Prompt

    def check(self, situation: Situation, ending: Action | None = None) -> Finding:
        screen, prompt = situation.screen, self.ending if ending else self.drift
        wish = describe(ending, screen.size) if ending else ""
        messages = prompt.fill(goal=situation.goal, history=numbered(situation.history), ending=wish)
        images = [sized(each, screen.size, self.dialect) for each in (situation.earlier_image, screen.image) if each]
        question = Question("monitor", prompt.version, *messages, images)
        return self.model.ask(question, lambda answer: read_finding(answer.text, self.model.name))


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """The JSON objects that stand in the text by themselves, and not inside another value."""
    end = 0
    for bracket in islice(re.finditer(r"[{\[]", text), MOST_BRACKETS):
        if bracket.start() >= end:
            with suppress(ValueError, RecursionError):
                value, end = json.JSONDecoder(strict=False).raw_decode(text, bracket.start())
                if isinstance(value, dict):
                    yield value


def read_finding(text: str, model: str) -> Finding:
    """Only a JSON object with a real true or false is a verdict. It may stand in prose or a code fence."""
    verdicts = [each for each in _objects(text.rpartition("</think>")[2]) if "should_intervene" in each]
    if len(verdicts) != 1 or not isinstance((found := verdicts[0])["should_intervene"], bool):
        raise Unusable("the monitor's reply is not one JSON object with a should_intervene of true or false")
    reason, summary = (storable(str(found.get(name) or "")) for name in ("reason", "summary"))
    return Finding(found["should_intervene"], reason, summary, by=model)
