"""Putting captures into screens, and a person's corrections to that."""

from collections.abc import Collection

from django.db import connection, transaction

from apps.core.database import lock_content
from apps.core.errors import InputError
from apps.core.models import Project
from apps.screens.hashing import group
from apps.screens.models import Capture, Screen

ASSIGN = """
    UPDATE screens_capture capture SET screen_id = given.screen, is_founder = given.is_founder
    FROM unnest(%s::bigint[], %s::bigint[], %s::boolean[]) given(id, screen, is_founder) WHERE capture.id = given.id
"""


@transaction.atomic
def captures_group(project: Project) -> int:
    """Give each capture that has none a screen. Returns how many screens are new."""
    waiting = project.captures.filter(screen=None)
    if not waiting.exists():
        return 0
    lock_content(project.pk)
    return sum(_group_app(project, app) for app in waiting.values_list("app", flat=True).order_by("app").distinct())


def _group_app(project: Project, app: str) -> int:
    captures = project.captures.filter(app=app)
    founders = list(captures.filter(is_founder=True).order_by("id").values_list("phash", "screen_id"))
    waiting = captures.filter(screen=None).order_by("screenshot__sha256").values_list("id", "phash", "screenshot_id")
    ids, hashes, images = zip(*waiting, strict=True)
    positions = group([bits for bits, _ in founders], hashes)
    new: list[Screen] = []
    is_founder = []
    for position, image in zip(positions, images, strict=True):
        is_founder.append(position == len(founders) + len(new))
        if is_founder[-1]:
            new.append(Screen(project=project, app=app, cover_id=image))
    screens = [screen for _, screen in founders] + [
        each.pk for each in Screen.objects.bulk_create(new, batch_size=5000)
    ]
    with connection.cursor() as cursor:
        cursor.execute(ASSIGN, [list(ids), [screens[position] for position in positions], is_founder])
    return len(new)


@transaction.atomic
def screens_merge(screen: Screen, other_id: int) -> None:
    """The other screen's captures move here, and so will any that look like them. Splitting them off undoes it."""
    lock_content(screen.project_id)
    pair = screen.project.screens.filter(app=screen.app, pk__in=[screen.pk, other_id])
    if pair.count() != 2:
        raise InputError(f"Screen {other_id} is not another screen of {screen.app}.")
    Capture.objects.filter(screen=other_id).update(screen=screen)
    pair.filter(pk=other_id).delete()


@transaction.atomic
def screen_split(screen: Screen, capture_ids: Collection[int]) -> Screen:
    """These captures become a screen of their own."""
    lock_content(screen.project_id)
    leaving = screen.captures.filter(id__in=capture_ids)
    if leaving.count() != len(set(capture_ids)):
        raise InputError("Some of these captures are not this screen's.")
    if not screen.captures.exclude(id__in=capture_ids).exists():
        raise InputError("At least one capture must stay.")
    new = screen.project.screens.create(app=screen.app, cover=screen.cover)
    leaving.update(screen=new)
    for each in (screen, new):
        founder = each.captures.order_by("-is_founder", "id")[0]
        each.captures.filter(pk=founder.pk).update(is_founder=True)
        each.cover_id = founder.screenshot_id
        each.save(update_fields=["cover"])
    return new
