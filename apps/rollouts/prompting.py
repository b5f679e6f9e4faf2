"""The prompts of this app. A project may reword each one."""

from pathlib import Path

from apps.endpoints.prompts import Prompt, PromptKind


def _kind(name: str, about: str, needs: tuple[str, ...], offers: tuple[str, ...] = ()) -> PromptKind:
    return PromptKind(name, about, Prompt.read(Path(__file__).parent / "prompts" / f"{name}.txt"), needs, offers)


MONITOR = _kind("monitor", "Asks whether the learner has gone wrong.", ("goal",), ("history",))
ENDING = _kind("monitor-ending", "Asks whether the learner may end the episode.", ("goal", "ending"), ("history",))
HANDOVER = _kind("handover", "Added to the expert's prompt on the step where it takes over.", (), ("reason", "summary"))

_REWRITE_OFFERS = ("history", "thought", "conclusion", "problem")
CONCLUSION = _kind("rewrite-conclusion", "Rewrites a step's conclusion.", ("goal", "action"), _REWRITE_OFFERS)
THOUGHT = _kind("rewrite-thought", "Rewrites a step's thought.", ("goal", "action"), _REWRITE_OFFERS)

KINDS = (MONITOR, ENDING, HANDOVER, CONCLUSION, THOUGHT)
