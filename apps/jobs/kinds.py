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
    answers: ClassVar[tuple[str, ...]] = ()
    """The options that may be set when a job is resumed."""

    def warm_up(self) -> None:  # noqa: B027
        """Load what is slow to load. A worker that will live long calls this before its first job."""

    def read_answer(self, name: str, value: str) -> Any:
        return value

    def runners(self, job: Job) -> int:
        """How many of the job's items run at once."""
        return 1

    def plan(self, lease: Lease) -> tuple[Iterable[Json], Json]:
        """The payloads of the job's items, and a result of the planning itself."""
        return [{}], {}

    @abstractmethod
    def work(self, lease: Lease) -> None:
        """Do one item, and call `lease.complete` in the transaction that stores its work."""

    def summarize(self, job: Job, results: Iterable[Json]) -> Json:
        """The job's result, from those of its finished items."""
        return {key: value for result in results for key, value in result.items()}

    def stop(self, job: Job) -> None:  # noqa: B027
        """The job has ended, well or not. Mark whatever it had under way."""

    def close(self, job: Job) -> None:  # noqa: B027
        """Let go of whatever was kept only for resuming. This may be called twice."""


@cache
def kinds() -> dict[str, JobKind]:
    autodiscover_modules("jobs")
    return {kind.name: kind() for kind in JobKind.__subclasses__()}


def kind_get(name: str) -> JobKind:
    return kinds()[name]
