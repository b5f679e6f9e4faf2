"""Keyset paging for pages and the API: the thousandth page costs what the first does."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core import signing
from django.db.models import Q, QuerySet
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from apps.core.errors import InputError

PAGE_SIZE = 50
MAX_PAGE_SIZE = 1000


def keyset_page(rows: QuerySet, query: Mapping[str, Any], sorts: Sequence[str]) -> tuple[list[Any], str | None]:
    """The page that `sort`, `cursor` and `limit` ask for, and the cursor of the next one.

    `sorts` names columns that are never null. The first is the default; `-` before one reverses it.
    """
    sort = query.get("sort") or sorts[0]
    column, beyond = sort.removeprefix("-"), "lt" if sort.startswith("-") else "gt"
    columns = [name.removeprefix("-") for name in sorts]
    if column not in columns:
        raise InputError(f"Cannot sort by {sort!r}; choose from {', '.join(columns)}.")
    limit = query.get("limit") or str(PAGE_SIZE)
    if not (limit.isdecimal() and len(limit) < 9 and 1 <= int(limit) <= MAX_PAGE_SIZE):
        raise InputError(f"limit must be a number from 1 to {MAX_PAGE_SIZE}.")
    size, signer = int(limit), signing.Signer(salt=f"{rows.model.__name__}:{sort}")
    if cursor := query.get("cursor"):
        try:
            value, last_id = signer.unsign_object(cursor)
        except signing.BadSignature as error:
            raise InputError("This cursor belongs to another list or sort order.") from error
        after = Q(**{f"{column}__{beyond}": value}) | Q(**{f"id__{beyond}": last_id})
        rows = rows.filter(after, **{f"{column}__{beyond}e": value})
    found = list(rows.order_by(sort, sort.replace(column, "id"))[: size + 1])
    if len(found) <= size:
        return found, None
    last = found[size - 1]
    return found[:size], signer.sign_object([getattr(last, column), last.id])


class KeysetPagination(BasePagination):
    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        rows, cursor = keyset_page(queryset, request.query_params, getattr(view, "sorts", ["id"]))
        self.next = cursor and replace_query_param(request.build_absolute_uri(), "cursor", cursor)
        return rows

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        properties = {"results": schema, "next": {"type": "string", "format": "uri", "nullable": True}}
        return {"type": "object", "required": list(properties), "properties": properties}

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        columns = [name.removeprefix("-") for name in getattr(view, "sorts", ["id"])]
        schemas = {
            "cursor": {"type": "string"},
            "limit": {"type": "integer", "minimum": 1, "maximum": MAX_PAGE_SIZE, "default": PAGE_SIZE},
            "sort": {"type": "string", "enum": [sign + name for name in columns for sign in ("", "-")]},
        }
        return [{"name": name, "in": "query", "schema": schema} for name, schema in schemas.items()]
