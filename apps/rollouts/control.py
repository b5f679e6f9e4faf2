"""People's orders to a live episode. Each is written to its row, which the worker reads before every action."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from apps.core.errors import InputError
from apps.core.models import Role, User
from apps.core.text import storable
from apps.emulators.actions import Action
from apps.rollouts.broadcast import announce_stored, ring
from apps.rollouts.models import Episode, Mode
from apps.trajectories.effects import ENDINGS

ORDERS = ("pause", "resume", "step", "stop", "expert", "take_over", "hand_back")
ACT_SECONDS = 10


@contextmanager
def _changing(episode_id: int) -> Iterator[Episode]:
    with transaction.atomic():
        episode = Episode.objects.select_for_update(no_key=True).defer("start").get(pk=episode_id)
        if episode.mode == Mode.ENDED:
            raise InputError("This episode has ended.")
        yield episode
        episode.version += 1
        episode.save()
    ring(episode_id)
    announce_stored(episode_id)


def episode_order(episode_id: int, user: User, role: Role, order: str) -> None:
    with _changing(episode_id) as episode:
        holder, cast = episode.controller, episode.cast
        if holder and holder != user and role < Role.MANAGER:
            raise InputError(f"{holder.username} has taken over. Only they or a manager can change that.")
        if order == "stop":
            episode.wants_stop = True
        elif order == "take_over":
            episode.mode, episode.controller, episode.steps_allowed = Mode.MANUAL, user, 0
            episode.wants_expert = False
        elif not cast["expert"] and (order == "expert" or not cast["learner"]):
            raise InputError(f"This rollout was started with no {'expert' if order == 'expert' else 'policy'}.")
        else:
            is_held = order in ("pause", "step") or (order == "expert" and episode.mode == Mode.PAUSED)
            episode.mode, episode.controller = Mode.PAUSED if is_held else Mode.RUNNING, None
            episode.steps_allowed = episode.steps_allowed + 1 if is_held and order != "pause" else 0
            episode.wants_expert |= order == "expert"


def episode_act(episode_id: int, user: User, action: dict[str, Any], thought: str, step: int | None) -> None:
    """Returns once the step is stored, or after ten seconds with it still pending."""
    checked = Action.from_json(action).checked()
    if checked.text == "":
        raise InputError(f"{checked.kind} needs some text.")
    with _changing(episode_id) as episode:
        if episode.mode != Mode.MANUAL or episode.controller != user:
            raise InputError("Take over before you act.")
        if episode.pending:
            raise InputError("Your last action is still being carried out.")
        if episode.trajectory and step not in (None, episode.trajectory.step_count):
            raise InputError("The screen has changed since you looked. Nothing was done.")
        episode.pending = {"action": checked.as_json(), "thought": storable(thought).strip(), "user": user.pk}
        episode.note = ""
    deadline = time.monotonic() + ACT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.015)
        pending, note, mode = Episode.objects.values_list("pending", "note", "mode").get(pk=episode_id)
        if note:
            raise InputError(f"Nothing was done: {note}")
        if pending is None and (mode == Mode.ENDED or checked.kind not in ENDINGS):
            return
