from typing import Any

from django.db.models import Avg, Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Lower

from apps.core.errors import InputError
from apps.core.models import Role, User
from apps.core.text import tidy
from apps.endpoints.models import Call, Endpoint

TOTALS = {"calls": Count("id"), "tokens": Sum("total_tokens", default=0), "cost": Sum("cost", default=0.0)}


def endpoint_list() -> QuerySet[Endpoint]:
    return Endpoint.objects.order_by(Lower("name"))


def endpoint_get(name: str) -> Endpoint:
    endpoint = Endpoint.objects.filter(name__iexact=tidy(name)).first()
    if endpoint is None:
        known = ", ".join(endpoint_list().values_list("name", flat=True)[:20])
        advice = f"Endpoints: {known}." if known else "Add one with `openmobile endpoint add`."
        raise InputError(f"There is no endpoint named {name!r}. {advice}")
    return endpoint


def may_list_endpoints(user: User) -> bool:
    return user.is_superuser or user.memberships.filter(role__gte=Role.MANAGER).exists()


def usage(**filters: Any) -> dict[str, Any]:
    """The `calls`, `tokens` and `cost` of the calls that match, as in `usage(job=job)`."""
    return Call.objects.filter(**filters).aggregate(**TOTALS)


def endpoint_overview() -> list[dict[str, Any]]:
    """Each endpoint with its usage, its latest error, and whether a call has worked since."""
    sums = Call.objects.values("endpoint").annotate(
        **TOTALS,
        errors=Count("id", filter=~Q(error="")),
        estimated=Count("id", filter=Q(is_estimated=True)),
        mean_latency=Avg("latency", filter=Q(error="")),
        last_id=Max("id"),
        last_error_id=Max("id", filter=~Q(error="")),
    )
    used = {row["endpoint"]: row for row in sums}
    failures = Call.objects.in_bulk([row["last_error_id"] for row in used.values()])
    rows = []
    for endpoint in endpoint_list():
        row: Any = used.get(endpoint.pk, {"calls": 0, "tokens": 0, "cost": 0.0})
        failure = failures.get(row.get("last_error_id"))
        is_failing = failure is not None and failure.pk == row["last_id"]
        rows.append({**row, "endpoint": endpoint, "failure": failure, "is_failing": is_failing})
    return rows
