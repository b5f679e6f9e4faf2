from django.db import models

from apps.jobs.models import Item


class DeviceLease(models.Model):
    """It lasts as long as its holder's lease on the item, and so expires when a worker dies."""

    device = models.TextField(primary_key=True)
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    holder = models.TextField(default="")
