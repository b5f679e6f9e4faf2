"""An endpoint's limits on calls at once and calls a minute, shared by all processes through Redis."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from redis import RedisError

from apps.core.messages import redis_client
from apps.endpoints.models import Endpoint

LEASE_SECONDS: float = 20
"""A place in the line, or a slot, is lost this long after its holder last gave a sign of life."""
WINDOW_SECONDS: float = 60
POLL_SECONDS = 0.1
LISTENERS = 16
"""Only the front of the line listens for a wake-up call, since each listener takes a connection from the pool."""

# Four sorted sets: waiters by arrival, waiters by expiry, holders by expiry, and recent calls by start.
PRELUDE = """
local line, waiting, holding, started = unpack(KEYS)
local me, most, rate, lease, window = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], ARGV[5]
local clock = redis.call('TIME')
local now = clock[1] * 1000 + clock[2] / 1000
"""
ENTER = """
for _, dead in ipairs(redis.call('ZRANGEBYSCORE', waiting, 0, now)) do
    redis.call('ZREM', line, dead)
    redis.call('ZREM', waiting, dead)
end
redis.call('ZREMRANGEBYSCORE', holding, 0, now)
redis.call('ZREMRANGEBYSCORE', started, 0, now - window)
local free = most - redis.call('ZCARD', holding)
if rate > 0 then free = math.min(free, rate - redis.call('ZCARD', started)) end
redis.call('ZADD', line, 'NX', now, me)
local place = redis.call('ZRANK', line, me)
if place >= free then
    redis.call('ZADD', waiting, now + lease, me)
    return place + 1
end
redis.call('ZREM', line, me)
redis.call('ZREM', waiting, me)
redis.call('ZADD', holding, now + lease, me)
if rate > 0 then redis.call('ZADD', started, now, me) end
return 0
"""
RENEW = "redis.call('ZADD', holding, now + lease, me)"
LEAVE = """
for _, set in ipairs({line, waiting, holding}) do redis.call('ZREM', set, me) end
local free = most - redis.call('ZCARD', holding)
if rate > 0 then free = math.min(free, rate - redis.call('ZCARD', started)) end
if free > 0 then
    for _, waiter in ipairs(redis.call('ZRANGE', line, 0, free - 1)) do
        redis.call('RPUSH', waiter, 1)
        redis.call('PEXPIRE', waiter, 1000)
    end
end
"""


@contextmanager
def slot(endpoint: Endpoint, check: Callable[[], None]) -> Iterator[None]:
    """Wait in order of arrival for the right to make one call."""
    redis, prefix = redis_client(), f"endpoint:{endpoint.pk}"
    me, left = f"{prefix}:{uuid.uuid4().hex}", threading.Event()
    keys = [f"{prefix}:{name}" for name in ("line", "waiting", "holding", "started")]
    limits = [endpoint.max_concurrent, endpoint.calls_per_minute or 0, LEASE_SECONDS * 1000, WINDOW_SECONDS * 1000]

    def run(script: str) -> int:
        return redis.register_script(PRELUDE + script)(keys, [me, *limits])

    def keep() -> None:
        while not left.wait(LEASE_SECONDS / 4):
            with suppress(RedisError):
                run(RENEW)

    keeper = threading.Thread(target=keep, daemon=True)
    try:
        while place := run(ENTER):
            check()
            if place <= LISTENERS:
                redis.blpop([me], POLL_SECONDS)
            else:
                time.sleep(POLL_SECONDS)
        keeper.start()
        yield
    finally:
        left.set()
        if keeper.is_alive():
            keeper.join()
        with suppress(RedisError):  # the slot then expires
            run(LEAVE)
