from apps.datasets.options import ExportOptions
from apps.datasets.services import dataset_freeze
from apps.jobs.kinds import JobKind
from apps.jobs.leases import Lease


class Export(JobKind):
    name = "dataset"

    def work(self, lease: Lease) -> None:
        job = lease.job
        dataset = dataset_freeze(job.project, job.user, ExportOptions(**job.options), lease.progress)
        lease.complete({"version": dataset.version, **dataset.counts})
