"""Storing walks. Their captures join screens afterwards, all at once, so that the order of arrival decides nothing."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction

from apps.core.errors import InputError
from apps.core.models import Project, Screenshot
from apps.core.pixels import Pixels
from apps.core.screenshots import screenshots_store
from apps.core.text import fingerprint, storable
from apps.screens.drafts import CaptureDraft, WalkDraft
from apps.screens.hashing import phash
from apps.screens.models import Capture, Transition

BATCH = 16


@dataclass
class Captured:
    rows: list[Capture | None]
    problems: dict[int, str]
    """What is wrong with each image that cannot be read, by its position."""


def captures_store(
    project: Project, drafts: Sequence[CaptureDraft], progress: Callable[[int, int], None] = lambda done, total: None
) -> Captured:
    """Call this outside any transaction. Each new image is decoded once, for its smaller copies and its hash."""
    captured = Captured([None] * len(drafts), {})
    for start in range(0, len(drafts), BATCH):
        progress(start, len(drafts))
        files = {}
        for position, draft in enumerate(drafts[start : start + BATCH], start):
            try:
                files[position] = draft.read()
            except InputError as error:
                captured.problems[position] = str(error)
        _store_batch(project, drafts, files, captured)
    return captured


def _store_batch(project: Project, drafts: Sequence[CaptureDraft], files: dict[int, bytes], captured: Captured) -> None:
    hashes: dict[str, bytes] = {}

    def decode(data: bytes) -> Pixels:
        pixels = Pixels.decode(data)
        hashes[hashlib.sha256(data).hexdigest()] = phash(pixels)
        return pixels

    images = dict(zip(files, screenshots_store(project, list(files.values()), decode), strict=True))
    stored = Capture.objects.filter(screenshot__in=[each for each in images.values() if isinstance(each, Screenshot)])
    hashes |= {sha256: bytes(bits) for sha256, bits in stored.values_list("screenshot__sha256", "phash")}
    rows: dict[tuple[int, str], Capture] = {}
    for position, image in images.items():
        if isinstance(image, InputError):
            captured.problems[position] = str(image)
            continue
        if image.sha256 not in hashes:  # so far only a trajectory had it
            decode(files[position])
        draft = drafts[position]
        fields = {"package": storable(draft.package), "elements": draft.elements, "phash": hashes[image.sha256]}
        row = Capture(project=project, screenshot=image, app=storable(draft.app), **fields)
        captured.rows[position] = rows.setdefault((image.pk, row.app), row)
    Capture.objects.bulk_create(
        [rows[key] for key in sorted(rows)],  # one order, so no deadlock
        update_conflicts=True,
        unique_fields=["screenshot", "app"],
        update_fields=["phash"],
    )


@transaction.atomic
def walk_add(project: Project, draft: WalkDraft, captured: Captured) -> int:
    """Returns how many transitions are new. One whose image is missing is left out."""
    transitions = []
    for each in draft.transitions:
        if (before := captured.rows[each.before]) and (after := captured.rows[each.after]):
            fields = {"action": each.action and each.action.as_json(), "description": storable(each.description)}
            transitions.append(Transition(before=before, after=after, target=each.target, **fields))
    if not transitions:
        return 0
    shown = (
        f"{each.before.screenshot.sha256} {each.description} {each.after.screenshot.sha256}" for each in transitions
    )
    facts = {name: storable(getattr(draft, name)) for name in ("app", "source", "base_task", "device")}
    walk, is_new = project.walks.get_or_create(key=fingerprint(*shown), defaults={**facts, "start": draft.start})
    if not is_new:
        return 0
    for index, transition in enumerate(transitions):
        transition.walk, transition.index = walk, index
    return len(Transition.objects.bulk_create(transitions, batch_size=1000))
