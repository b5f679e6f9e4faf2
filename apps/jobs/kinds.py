"""Each app describes its kinds of job in its own `jobs.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar

from django.utils.module_loading import autodiscover_modules

from apps.jobs.leases import Lease
from apps.jobs.models import Job

Json = dict[str, Any]


class JobKind(ABC):
    name: ClassVar[str]
    runners: ClassVar[int] = 1
    """How many of one job's items run at once."""
    answers: ClassVar[tuple[str, ...]] = ()
    """The options that may be set when a job is resumed."""

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        """The payloads of the job's items, and a result of the planning itself."""
        return [{}], {}

    @abstractmethod
    def work(self, lease: Lease) -> None:
        """Do one item, and call `lease.complete` in the transaction that stores its work."""

    @abstractmethod
    def summarize(self, results: Iterable[Json]) -> Json:
        """The job's result, from those of its finished items."""

    def close(self, job: Job) -> None:  # noqa: B027
        """Let go of whatever was kept only for resuming. This may be called twice."""


@cache
def kind_get(name: str) -> JobKind:
    autodiscover_modules("jobs")
    return next(kind() for kind in JobKind.__subclasses__() if kind.name == name)
