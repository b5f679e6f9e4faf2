"""Noticing that an endpoint is down, so that a job's other items fail without waiting through every retry."""

from contextlib import suppress

from redis import RedisError

from apps.core.messages import redis_client
from apps.core.text import fingerprint
from apps.endpoints.failures import Cause
from apps.endpoints.models import Endpoint
from apps.jobs.models import Job

STRIKES = 2
"""So many questions in a row must run out of tries."""
MEMORY_SECONDS = 60
SILENCE_SECONDS = 10


class Outage:
    """While it lasts, a question gets one try. Any answer from the server ends it."""

    def __init__(self, endpoint: Endpoint, job: Job | None) -> None:
        scope = fingerprint(endpoint.base_url, endpoint.model, str(endpoint.timeout), str(job and job.pk))
        self.strikes, self.silence = (f"endpoint:{endpoint.pk}:{name}:{scope}" for name in ("strikes", "silence"))
        self.memory = MEMORY_SECONDS + int(endpoint.timeout * 3)

    @property
    def is_on(self) -> bool:
        return int(redis_client().get(self.strikes) or 0) >= STRIKES

    @property
    def is_silent(self) -> bool:
        """Even one try is slow at a server that hangs, so for a few seconds after each there is none."""
        return bool(redis_client().exists(self.silence))

    def strike(self, cause: Cause) -> None:
        together = redis_client().pipeline()
        together.incr(self.strikes)
        together.expire(self.strikes, self.memory)
        strikes, _ = together.execute()
        if strikes >= STRIKES and cause is Cause.TIMED_OUT:
            redis_client().set(self.silence, 1, ex=SILENCE_SECONDS)

    def end(self) -> None:
        with suppress(RedisError):  # no reason to lose an answer that was paid for
            redis_client().delete(self.strikes, self.silence)
