"""One set of filters serves a list's page, its API route, its review queue and its bulk actions."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django_filters.rest_framework import CharFilter, FilterSet

from apps.core.errors import InputError


class WordsFilter(CharFilter):
    """Rows whose text holds every word, in any case."""

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, max_length=300, label="Words that the instruction holds")

    def filter(self, rows: QuerySet, value: str | None) -> QuerySet:
        for word in (value or "").split():
            rows = rows.filter(**{f"{self.field_name}__icontains": word})
        return rows


def filtered(filters: type[FilterSet], rows: QuerySet, query: Mapping[str, Any]) -> QuerySet:
    if not any(name in query for name in filters.base_filters):
        return rows
    chosen = filters(query, rows)
    for name, problems in chosen.errors.items():
        raise InputError(f"Filter {name}: {problems[0]}")
    return chosen.qs


def number_in(query: Mapping[str, Any], name: str) -> int | None:
    given = query.get(name, "")
    return int(given) if given.isdecimal() and len(given) < 19 else None
