"""Redis, for what may be lost: wake-up calls and short-lived counts."""

from functools import cache

import redis
from django.conf import settings


@cache
def redis_client() -> redis.Redis:
    return redis.from_url(settings.CELERY_BROKER_URL)
