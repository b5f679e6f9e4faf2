"""What a sequence of actions did, and what it claims."""

from collections.abc import Sequence

from apps.emulators.actions import Action

ENDINGS = ("answer", "terminate")
ALWAYS_EFFECTIVE = (*ENDINGS, "wait")


def always_counts(action: Action | None, following: Action | None) -> bool:
    """Focusing a field may change no pixel, so a tap counts when typing follows."""
    if action and action.kind == "click":
        return bool(following and following.kind == "type")
    return bool(action and action.kind in ALWAYS_EFFECTIVE)


def effects(actions: Sequence[Action | None], screens: Sequence[str | None]) -> list[bool]:
    """Whether each action had an effect, from exact digests of the screen before each one."""

    def had_effect(index: int, action: Action | None) -> bool:
        if index + 1 == len(actions) or always_counts(action, actions[index + 1]):
            return True
        return screens[index] is None or screens[index] != screens[index + 1]

    return [had_effect(index, action) for index, action in enumerate(actions)]


def claim(last: Action | None) -> bool | None:
    """The agent's own word on its success, if it gave one."""
    if last is None or last.kind not in ENDINGS:
        return None
    return last.status != "failure"
