"""Putting the walks of an import into a project."""

from collections import Counter

from django.db import transaction
from django.db.models import F

from apps.core.database import lock_content
from apps.core.errors import InputError
from apps.core.models import Project
from apps.core.text import counted
from apps.imports.formats.sources import Source
from apps.imports.formats.walk import Walk
from apps.imports.storing import Report
from apps.screens.intake import Captured, walk_add


@transaction.atomic
def app_names_settle(project: Project, offered: dict[str, str]) -> dict[str, str]:
    """The name of each package. The project's own stands; an app known only by its package takes the one offered."""
    lock_content(project.pk)
    named = project.captures.exclude(package="").exclude(app=F("package"))
    known = dict(named.values_list("package", "app").order_by("package", "-app").distinct())
    for package in offered.keys() - known.keys():
        name, unnamed = offered[package], project.captures.filter(app=package)
        if not project.captures.filter(app=name, screenshot__in=unnamed.values("screenshot")).exists():
            for rows in (unnamed, project.screens.filter(app=package), project.walks.filter(app=package)):
                rows.update(app=name)
    return offered | known


def walk_store(project: Project, source: Source, walk: Walk, captured: Captured) -> Report:
    problems = captured.problems
    if not any(captured.rows):
        raise InputError(f"none of its screenshots can be read ({source.shown(walk.images[0])}: {problems[0]})")
    report = Report(transitions=walk_add(project, walk.draft, captured), read=1, warnings=list(walk.warnings))
    uses = Counter(position for each in walk.draft.transitions for position in {each.before, each.after})
    for position, problem in sorted(problems.items()):
        report.warnings.append(
            source.note(walk.images[position], f"{problem}; {counted(uses[position], 'transition')} left out")
        )
    return report
