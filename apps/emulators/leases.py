"""No two items drive one device."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import transaction
from django.db.models.functions import Now

from apps.emulators.device import Device
from apps.emulators.drivers import driver_get
from apps.emulators.models import DeviceLease
from apps.jobs.leases import Lease
from apps.jobs.models import Item, Status

RETRY_SECONDS = 0.2


@transaction.atomic
def device_claim(name: str, item: Item) -> bool:
    lease, _ = DeviceLease.objects.select_for_update().get_or_create(device=name)
    holding = Item.objects.filter(holder=lease.holder, status=Status.RUNNING, leased_until__gt=Now())
    if lease.item_id and holding.filter(pk=lease.item_id).exists():
        return False
    lease.item, lease.holder = item, item.holder
    lease.save()
    return True


@contextmanager
def device_leased(name: str, lease: Lease) -> Iterator[Device]:
    """Waits until the device is free. It is free again once the item has ended or its lease has expired."""
    driver = driver_get(name)
    while driver.is_exclusive and not device_claim(name, lease.item):
        lease.check()
        time.sleep(RETRY_SECONDS)
    with closing(driver()) as device:
        yield device
