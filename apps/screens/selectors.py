from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Min, QuerySet

from apps.core.models import Project
from apps.screens.hashing import distances
from apps.screens.models import Screen, Transition

GRAPH_SCREENS = 300
LOOK_ALIKES = 12


def screen_rows() -> QuerySet[Screen]:
    return Screen.objects.select_related("cover", "project").annotate(capture_count=Count("captures"))


def screen_apps(project: Project) -> dict[str, int]:
    return dict(project.screens.values_list("app").annotate(count=Count("id")).order_by("-count", "app"))


def _edges(transitions: QuerySet[Transition]) -> list[Any]:
    """One for each pair of screens, with one of its actions."""
    grouped = transitions.filter(before__screen__isnull=False, after__screen__isnull=False)
    pairs = grouped.values(start=F("before__screen"), end=F("after__screen"))
    return list(pairs.annotate(count=Count("id"), action=Min("description")).order_by("-count", "start", "end"))


@dataclass(frozen=True)
class Graph:
    screens: list[Screen]
    edges: list[Any]
    roots: list[int]
    """Where walks began, the commonest first."""


def app_graph(project: Project, app: str) -> Graph:
    """Of a large app, the screens with the most captures."""
    screens = list(screen_rows().filter(project=project, app=app).order_by("-capture_count", "id")[:GRAPH_SCREENS])
    ids = [each.pk for each in screens]
    leaving = Transition.objects.filter(before__screen__in=ids)
    firsts = leaving.filter(index=0).values_list("before__screen").annotate(count=Count("id"))
    roots = [screen for screen, _ in firsts.order_by("-count", "before__screen")]
    return Graph(screens, _edges(leaving.filter(after__screen__in=ids)), roots)


def neighbours(screen: Screen) -> dict[str, list[dict[str, Any]]]:
    found = {}
    for name, near, far in (("predecessors", "after", "start"), ("successors", "before", "end")):
        edges = [
            each for each in _edges(Transition.objects.filter(**{f"{near}__screen": screen})) if each[far] != screen.pk
        ]
        others = screen_rows().in_bulk([each[far] for each in edges])
        found[name] = [
            {"screen": others[each[far]], "action": each["action"], "count": each["count"]} for each in edges
        ]
    return found


def look_alikes(screen: Screen) -> list[dict[str, Any]]:
    """The app's other screens whose hashes are nearest, with the number of differing bits."""
    founders = list(screen.project.captures.filter(app=screen.app, is_founder=True).values_list("screen", "phash"))
    own = next(bits for number, bits in founders if number == screen.pk)
    nearest: dict[int, int] = {}
    for bits, (number, _) in sorted(zip(distances(own, [bits for _, bits in founders]), founders, strict=True)):
        if number != screen.pk and len(nearest) < LOOK_ALIKES:
            nearest.setdefault(number, bits)
    others = screen_rows().in_bulk(list(nearest))
    return [{"screen": others[number], "bits": bits} for number, bits in nearest.items()]
