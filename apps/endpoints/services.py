from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.db import IntegrityError, transaction
from django.utils.text import capfirst

from apps.core.errors import InputError
from apps.endpoints.keys import key_seal
from apps.endpoints.models import Endpoint
from apps.endpoints.serializers import EndpointSerializer


def endpoint_add(values: Mapping[str, Any]) -> Endpoint:
    return _save(Endpoint(), _valid(values, partial=False))


@transaction.atomic
def endpoint_edit(endpoint: Endpoint, values: Mapping[str, Any]) -> Endpoint:
    """Change the given settings only."""
    changes = _valid(values, partial=True)
    current = Endpoint.objects.select_for_update().filter(pk=endpoint.pk).first()
    if current is None:
        raise InputError(f"Endpoint {endpoint.name} was removed.")
    is_moving = _origin(changes.get("base_url", current.base_url)) != _origin(current.base_url)
    if is_moving and current.has_key and "key" not in changes:
        raise InputError("The stored key belongs to the old server. Enter a key for the new one, or remove the key.")
    return _save(current, changes)


def endpoint_remove(endpoint: Endpoint) -> None:
    """Its calls stay, under its name."""
    endpoint.delete()


def _valid(values: Mapping[str, Any], partial: bool) -> dict[str, Any]:
    given = EndpointSerializer(data=values, partial=partial)
    if given.is_valid():
        return dict(given.validated_data)
    name, problems = next(iter(given.errors.items()))
    label = capfirst(given.fields[name].label) if name in given.fields else "Settings"
    raise InputError(f"{label}: {problems[0]}")


def _save(endpoint: Endpoint, values: dict[str, Any]) -> Endpoint:
    if "key" in values:
        endpoint.sealed_key = key_seal(values.pop("key"))
    for name, value in values.items():
        setattr(endpoint, name, value)
    try:
        with transaction.atomic():
            endpoint.save()
    except IntegrityError:
        raise InputError(f"There is already an endpoint named {endpoint.name}.") from None
    return endpoint


def _origin(url: str) -> tuple[str, str | None, int]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or (443 if parts.scheme == "https" else 80)
