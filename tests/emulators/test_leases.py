from datetime import timedelta

from django.db.models.functions import Now

from apps.emulators.leases import device_claim
from apps.jobs.leases import Lease
from apps.jobs.models import Item, Job
from tests import stand_in_android
from tests.agents import DONE, following, tap


def test_a_device_is_free_only_once_its_holder_has_ended_or_expired(project):
    job = Job.objects.create(project=project, kind="rollout", status="running", options={"concurrency": 1})
    Item.objects.bulk_create(Item(job=job) for _ in range(3))
    first, second, third = (Lease.claim(job.pk) for _ in range(3))
    assert device_claim(project.slug, first.item) and not device_claim(project.slug, second.item)
    first.complete({})
    assert device_claim(project.slug, second.item) and not device_claim(project.slug, third.item)
    Item.objects.filter(pk=second.item.pk).update(leased_until=Now() - timedelta(seconds=1))
    assert device_claim(project.slug, third.item)
    Job.objects.filter(pk=job.pk).update(status="cancelled")


def test_two_jobs_take_turns_on_one_device(add_tasks, model, endpoint, start, finish):
    add_tasks(3)
    stand_in_android.prepare()
    model.respond = following([tap(0.5, 0.2), DONE])
    jobs = [start(expert=endpoint(), device="android", concurrency=8) for _ in range(2)]
    assert [finish(job).result["episodes"] for job in jobs] == [3, 3]
    assert stand_in_android.log() == ["reset", "act", "act", "close"] * 6
