"""Saving each step as it happens, and reading the orders of those who watch."""

from dataclasses import asdict, fields
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest

from apps.core.screenshots import screenshot_store
from apps.emulators.actions import Action
from apps.emulators.device import Observation
from apps.emulators.elements import target_of
from apps.jobs.leases import Interrupted, Lease
from apps.rollouts.broadcast import announce, await_orders
from apps.rollouts.loop import Orders, Outcome
from apps.rollouts.models import Episode
from apps.rollouts.moves import Past, Turn
from apps.rollouts.opening import Opened, past_of
from apps.rollouts.switching import CALLED
from apps.trajectories.effects import always_counts
from apps.trajectories.intake import summary_of
from apps.trajectories.models import Step, Trajectory

ORDERS = [each.name for each in fields(Orders)]
TYPICAL_STEPS = 12


class Recorder:
    def __init__(self, lease: Lease, opened: Opened) -> None:
        self.lease, self.episode, self.trajectory, self.steps = lease, opened.episode, opened.trajectory, opened.steps
        self.picture = opened.picture
        self.held = Episode.objects.filter(pk=self.episode.pk, holder=lease.item.holder)

    def orders(self, wait: float) -> Orders:
        if wait:
            await_orders(self.episode.pk, wait)
        self.lease.progress(len(self.steps), max(TYPICAL_STEPS, len(self.steps) + 2))
        for row in self.held.values_list(*ORDERS):
            return Orders(*row)
        raise Interrupted

    def _update(self, **values: Any) -> None:
        if not self.held.update(version=F("version") + 1, **values):
            raise Interrupted

    def decline(self, reason: str) -> None:
        self._update(pending=None, note=reason)
        announce(self.episode.pk)

    def record(self, turn: Turn, before: Observation, outcome: Outcome) -> Past:
        after = outcome.screen and screenshot_store(self.episode.project, outcome.screen.image)
        step, action = self._step(turn, before, outcome), turn.proposal.action
        differs = not after or after.content != self.picture.content if outcome.differs is None else outcome.differs
        step.had_effect = differs or always_counts(action, None)
        idle = self.steps[-1] if self.steps and not self.steps[-1].had_effect else None
        with transaction.atomic():
            self._update(note="", **_carried_out(turn))
            step.save()
            since = step.index
            if idle and idle.action and always_counts(Action.from_json(idle.action), action):
                since -= Step.objects.filter(pk=idle.pk).update(had_effect=True)
            self.steps.append(step)
            self.picture = after or self.picture
            summary = summary_of(self.steps) | {"final_screenshot": after, "cover": self.picture.sha256}
            Trajectory.objects.filter(pk=self.trajectory.pk).update(**summary)
        announce(self.episode.pk, since)
        return past_of(step)

    def _step(self, turn: Turn, before: Observation, outcome: Outcome) -> Step:
        said, target = turn.proposal, target_of(turn.proposal.action, before.elements)
        texts = ("reply", "thought", "conclusion", "problem", "model", "prompt_version")
        return Step(
            trajectory=self.trajectory,
            index=len(self.steps),
            screenshot=self.picture,
            author=turn.author,
            user_id=turn.user_id,
            action=said.action and said.action.as_json(),
            elements=before.elements,
            target=target,
            monitor=turn.finding and asdict(turn.finding),
            changes=outcome.changes,
            **{name: getattr(said, name) for name in texts},
        )


def _carried_out(turn: Turn) -> dict[str, Any]:
    """The orders that this turn uses up."""
    if turn.author == "human":
        return {"pending": None}
    used: dict[str, Any] = {"steps_allowed": Greatest(F("steps_allowed") - 1, 0)}
    return used | {"wants_expert": False} if turn.finding == CALLED else used
