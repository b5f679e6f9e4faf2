from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django_filters.rest_framework import BooleanFilter, CharFilter, ChoiceFilter, FilterSet

from apps.core.filtering import WordsFilter
from apps.core.models import Project
from apps.tasks.models import Decision, Task

SORTS = ["id", "app", "difficulty"]


class TaskFilter(FilterSet):
    search = WordsFilter("instruction")
    app = CharFilter()
    decision = ChoiceFilter(choices=[("unrated", "Unrated"), *Decision.choices], method="by_decision")
    cut = BooleanFilter("is_cut")

    def by_decision(self, tasks: QuerySet[Task], name: str, value: str) -> QuerySet[Task]:
        return tasks.filter(decision="" if value == "unrated" else value)


def task_rows() -> QuerySet[Task]:
    return Task.objects.annotate(difficulty=Coalesce("complexity", 0.0))


def app_names(project: Project) -> list[str]:
    """One index look-up per app, however many tasks there are."""
    with connection.cursor() as cursor:
        cursor.execute(
            """
            WITH RECURSIVE apps(name) AS (
                VALUES ('') UNION ALL
                SELECT (SELECT min(app) FROM tasks_task WHERE project_id = %s AND app > name)
                FROM apps WHERE name IS NOT NULL
            ) SELECT name FROM apps WHERE name > ''
            """,
            [project.pk],
        )
        return [name for (name,) in cursor.fetchall()]
