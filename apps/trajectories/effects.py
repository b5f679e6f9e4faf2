"""What a sequence of actions did, and what it claims."""

from collections.abc import Sequence

from apps.emulators.actions import Action

ALWAYS_EFFECTIVE = ("answer", "terminate", "wait")


def effects(actions: Sequence[Action | None], screens: Sequence[str | None]) -> list[bool]:
    """Whether each action had an effect, from exact digests of the screen before each one."""

    def had_effect(index: int, action: Action | None) -> bool:
        if index + 1 == len(actions) or (action and action.kind in ALWAYS_EFFECTIVE):
            return True
        following = actions[index + 1]
        if action and action.kind == "click" and following and following.kind == "type":
            return True  # focusing a field may change no pixel
        return screens[index] is None or screens[index] != screens[index + 1]

    return [had_effect(index, action) for index, action in enumerate(actions)]


def claim(last: Action | None) -> bool | None:
    """The agent's own word on its success, if it gave one."""
    if last is None or last.kind not in ("answer", "terminate"):
        return None
    return last.status != "failure"
