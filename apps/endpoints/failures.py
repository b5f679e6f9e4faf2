"""Why an attempt failed, and how long to wait before the next."""

import random
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from enum import Enum, auto

LONGEST_PAUSE = 60


class Cause(Enum):
    REFUSED = auto()
    """The same request would be refused again."""
    USELESS = auto()
    """The model answered, with nothing that can be used."""
    BROKEN = auto()
    THROTTLED = auto()
    TIMED_OUT = auto()


# Seconds before the second, third and fourth try. Quotas are counted by the minute, so those pauses span one.
PAUSES: dict[Cause, tuple[float, ...]] = {
    Cause.REFUSED: (),
    Cause.USELESS: (0, 0, 0),
    Cause.BROKEN: (0.5, 2, 5),
    Cause.THROTTLED: (2, 10, 50),
    Cause.TIMED_OUT: (0.5, 2),
}


@dataclass(eq=False)
class Failure(Exception):
    cause: Cause
    reason: str
    quote: str = ""
    """Words from outside, which may hold the key."""
    hint: str = ""
    retry_after: float | None = None

    @property
    def is_outage(self) -> bool:
        return self.cause not in (Cause.REFUSED, Cause.USELESS)

    def pause(self, tries: int) -> float | None:
        """Seconds to wait after so many tries, or None to give up."""
        pauses = PAUSES[self.cause]
        if tries > len(pauses):
            return None
        if self.retry_after is not None:
            return min(self.retry_after, LONGEST_PAUSE)
        return pauses[tries - 1] * random.uniform(1, 1.2)


def retry_after(header: str) -> float | None:
    """A Retry-After header holds seconds or an HTTP date."""
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
