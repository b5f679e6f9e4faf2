"""A person's edits to a step."""

from typing import Any

from django.db import transaction

from apps.core.models import User
from apps.core.text import storable
from apps.emulators.actions import Action
from apps.emulators.elements import Element, target_of
from apps.trajectories.models import Step

COLUMNS = {"thought": "edited_thought", "conclusion": "edited_conclusion", "action": "corrected_action"}


@transaction.atomic
def step_revise(step_id: int, user: User, changes: dict[str, Any]) -> None:
    """`changes` maps thought, conclusion or action to its new value. An empty one returns to the original."""
    step = Step.objects.select_for_update(no_key=True).get(pk=step_id)
    for field, value in changes.items():
        if field == "action":
            action = Action.from_json(value).checked() if value else None
            value = action.as_json() if action and action.as_json() != step.action else None
            step.corrected_target = target_of(action, map(Element._make, step.elements)) if value else None
        else:
            value = storable(value or "").strip()
        if value != getattr(step, COLUMNS[field]):
            setattr(step, COLUMNS[field], value)
            step.revisions.create(user=user, field=field, value=value or None)
    step.save(update_fields=[*COLUMNS.values(), "corrected_target"])
