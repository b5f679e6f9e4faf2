"""Saving each step as it happens, and reading the orders of those who watch."""

from dataclasses import asdict, fields
from typing import Any

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone

from apps.core.pixels import Size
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
from apps.trajectories.turns import described

ORDERS = [each.name for each in fields(Orders)]
TYPICAL_STEPS = 12
BRIEF = 400


class Recorder:
    def __init__(self, lease: Lease, opened: Opened) -> None:
        self.lease, self.episode, self.steps = lease, opened.episode, opened.steps
        assert self.episode.trajectory and self.episode.trajectory.final_screenshot
        self.trajectory, self.picture = self.episode.trajectory, self.episode.trajectory.final_screenshot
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
        self.episode.refresh_from_db(fields=[*ORDERS, "controller", "note", "last"])

    def decline(self, reason: str) -> None:
        self._update(pending=None, note=reason)
        announce(self.episode, [])

    def record(self, turn: Turn, before: Observation, outcome: Outcome) -> Past:
        seen = outcome.screen
        after = screenshot_store(self.episode.project, seen.image, seen.pixels) if seen else None
        step, action = self._step(turn, before, outcome), turn.proposal.action
        looks_different = after is None or after.content != self.picture.content
        step.had_effect = (looks_different if outcome.differs is None else outcome.differs) or always_counts(
            action, None
        )
        idle = [each for each in self.steps[-1:] if each.action and not each.had_effect]
        focusing = [each for each in idle if always_counts(Action.from_json(each.action), action)]
        self.steps.append(step)
        self.picture = after or self.picture
        summary = summary_of(self.steps) | {"final_screenshot": after, "cover": self.picture.sha256}
        for name, value in summary.items():
            setattr(self.trajectory, name, value)
        with transaction.atomic():
            self._update(note="", last=_brief(step, before.size), **_carried_out(turn))
            step.save()
            for each in focusing:
                each.had_effect = True
                each.save(update_fields=["had_effect"])
            Trajectory.objects.filter(pk=self.trajectory.pk).update(**summary)
        announce(self.episode, [*focusing, step])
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
            target=target and list(target),
            monitor=turn.finding and asdict(turn.finding),
            changes=outcome.changes,
            **{name: getattr(said, name) for name in texts},
        )


def _brief(step: Step, size: Size) -> dict[str, Any]:
    takeover = step.monitor["reason"][:BRIEF] if step.monitor and step.monitor["intervened"] else None
    did = described(step.action, step.target, size) if step.action else f"Invalid: {step.problem}."
    said = {"thought": step.thought[:BRIEF], "description": did[:BRIEF], "takeover": takeover}
    return {"author": step.author, **said, "at": timezone.now().isoformat()}


def _carried_out(turn: Turn) -> dict[str, Any]:
    """The orders that this turn uses up."""
    if turn.author == "human":
        return {"pending": None}
    used: dict[str, Any] = {"steps_allowed": Greatest(F("steps_allowed") - 1, 0)}
    return used | {"wants_expert": False} if turn.finding == CALLED else used
