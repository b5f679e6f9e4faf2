from collections import defaultdict
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

import orjson
from django.db import connection, transaction

from apps.core.database import copy_rows, lock_content
from apps.core.errors import InputError
from apps.core.models import Project, User
from apps.core.text import fingerprint, tidy
from apps.emulators.device import Setup
from apps.tasks.identity import MAX_APP, MAX_INSTRUCTION, Draft, name_key, repeated, text_key
from apps.tasks.models import Task, TaskSetup
from apps.tasks.selectors import app_names

DRAFT_TEXT = ("instruction", "app", "benchmark", "source", "setup_key")
_text_of = attrgetter(*DRAFT_TEXT)
COLUMNS = ("project_id", "text_key", "current_key", "is_cut", *DRAFT_TEXT, "details", "judge")
KNOWN = """
    SELECT text_key, id, app, benchmark, judge, setup_key FROM tasks_task
    WHERE project_id = %(project)s AND text_key = ANY(%(keys)s::uuid[])
    UNION
    SELECT revision.text_key, task.id, app, benchmark, judge, setup_key
    FROM tasks_taskrevision revision JOIN tasks_task task ON task.id = revision.task_id
    WHERE project_id = %(project)s AND revision.text_key = ANY(%(keys)s::uuid[])
"""


def _known(project: Project, keys: Collection[str]) -> dict[str, list[Draft]]:
    """The stored tasks that have, or once had, each of these texts."""
    known = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(KNOWN, {"project": project.pk, "keys": "{" + ",".join(keys) + "}"})
        for key, number, app, benchmark, judge, setup_key in cursor.fetchall():
            scores = judge and orjson.loads(judge)
            known[key.hex].append(Draft("", app, benchmark, judge=scores, setup_key=setup_key, id=number))
    return known


@transaction.atomic
def tasks_add(project: Project, drafts: Sequence[Draft]) -> int:
    """Store those that are new, and return how many. A repeat only fills in an app or scores that were missing."""
    lock_content(project.pk)
    keys = [text_key(draft.instruction) for draft in drafts]
    known = _known(project, set(keys))
    spellings = {name_key(app): app for app in app_names(project)}
    apps_offered: dict[str, set[str]] = defaultdict(set)
    for key, draft in zip(keys, drafts, strict=True):
        draft.app = spellings.setdefault(name_key(draft.app[:MAX_APP]), draft.app[:MAX_APP])
        apps_offered[key].add(draft.app)
    new, completed = [], {}
    for key, draft in zip(keys, drafts, strict=True):
        task = repeated(draft, known[key], len(apps_offered[key] - {""}))
        if task is None and (draft.app or draft.benchmark or not known[key]):
            known[key].append(draft)
            new.append((key, draft))
        elif task and ((draft.app and not task.app) or (draft.judge and not task.judge)):
            task.app, task.judge = task.app or draft.app, task.judge or draft.judge
            if task.id:
                completed[task.id] = Task(id=task.id, app=task.app, judge=task.judge)
    Task.objects.bulk_update(completed.values(), ["app", "judge"], batch_size=500)
    copy_rows(Task, COLUMNS, (_row(project, key, draft) for key, draft in new))
    if executable := {(key, draft.setup_key): draft.setup for key, draft in new if draft.setup}:
        _add_setups(project, executable)
    return len(new)


def _add_setups(project: Project, setups: dict[tuple[str, str], tuple[str, Setup]]) -> None:
    bare = project.tasks.filter(text_key__in=[key for key, _ in setups], setup_key__gt="", setup=None)
    rows = []
    for number, key, setup_key in bare.values_list("id", "text_key", "setup_key"):
        device, setup = setups[key.hex, setup_key]
        rows.append((number, device, orjson.dumps(setup.state).decode(), orjson.dumps(setup.goal).decode()))
    copy_rows(TaskSetup, ("task_id", "device", "state", "goal"), rows)


def _row(project: Project, key: str, draft: Draft) -> tuple[Any, ...]:
    details, judge = orjson.dumps(draft.details).decode(), draft.judge and orjson.dumps(draft.judge).decode()
    return project.pk, key, key, False, *_text_of(draft), details, judge


def task_for_goal(project: Project, draft: Draft, cut_from: str = "") -> tuple[int, bool]:
    """The id of a trajectory's task, and whether it is new. Call it under `lock_content`.

    A cut goal never merges: `cut_from` identifies the one trajectory that it belongs to.
    """
    key = fingerprint("cut", cut_from) if cut_from else text_key(draft.instruction)
    task = None if cut_from else repeated(draft, _known(project, [key])[key])
    if task and task.id:
        return task.id, False
    fields = {name: getattr(draft, name) for name in (*DRAFT_TEXT, "details")}
    return project.tasks.create(text_key=key, current_key=key, is_cut=bool(cut_from), **fields).pk, True


@transaction.atomic
def task_edit(task_id: int, user: User, instruction: str) -> Task:
    """Saving a cut goal, changed or not, is a person's word that it is now whole."""
    instruction = tidy(instruction)
    if not 0 < len(instruction) <= MAX_INSTRUCTION:
        raise InputError(f"An instruction has 1 to {MAX_INSTRUCTION:,} characters.")
    task = Task.objects.select_for_update(no_key=True).get(pk=task_id)
    if task.is_cut or task.instruction != instruction:
        key = text_key(instruction)
        task.revisions.create(user=user, before=task.instruction, after=instruction, text_key=key)
        task.instruction, task.current_key, task.is_cut = instruction, key, False
        task.save(update_fields=["instruction", "current_key", "is_cut"])
    return task
