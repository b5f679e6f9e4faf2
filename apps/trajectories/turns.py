"""What a model is told about earlier steps, and what it is taught to reply."""

from dataclasses import dataclass
from typing import Any, Protocol

from apps.core.pixels import Size
from apps.emulators.actions import Action, describe
from apps.emulators.elements import Element

NO_ACTION = "Gave no valid action, so nothing happened."


class StepText(Protocol):
    thought: str
    conclusion: str
    action: Any
    target: Any
    edited_thought: str
    edited_conclusion: str
    corrected_action: Any
    corrected_target: Any
    rewritten_thought: str
    rewritten_conclusion: str


@dataclass(frozen=True, slots=True)
class Lesson:
    thought: str
    conclusion: str
    action: Action
    target: Element | None


def described(action: dict[str, Any], target: list[Any] | None, screen: Size) -> str:
    return describe(Action.from_json(action), screen, Element._make(target).label if target else "")


def history_entry(step: StepText, screen: Size, refined: bool) -> str:
    """What really ran, whatever a reviewer would have done in its place."""
    if step.edited_conclusion:
        return step.edited_conclusion
    if step.action is None:
        return NO_ACTION
    return (refined and step.rewritten_conclusion) or step.conclusion or described(step.action, step.target, screen)


def lesson(step: StepText, screen: Size, refined: bool) -> Lesson:
    thought = step.edited_thought or (refined and step.rewritten_thought) or step.thought
    if step.corrected_action:
        action, target = step.corrected_action, step.corrected_target
        conclusion = described(action, target, screen)
    else:
        action, target, conclusion = step.action, step.target, history_entry(step, screen, refined)
    return Lesson(thought, conclusion, Action.from_json(action), Element._make(target) if target else None)
