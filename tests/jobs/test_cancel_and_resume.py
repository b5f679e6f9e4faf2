import os
import signal
from datetime import timedelta

import pytest
from django.db.models.functions import Now

from apps.imports.services import ImportOptions, import_path
from apps.jobs.leases import Interrupted, Lease
from apps.jobs.models import Item, Job
from tests.product import wait_for
from tests.runs import DONE, PHONE, tap, write_run

RUNS, STEPS = 14, 8


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for n in range(RUNS):
        write_run(folder / f"{n}_Notes", f"Goal {n}.", [*(tap(k, k) for k in range(STEPS - 1)), DONE], size=PHONE)
    return folder


def start(project, runs, **options):
    return import_path(project, None, runs, ImportOptions(coordinates="grid"), **options)


def make_overdue(job):
    Job.objects.filter(pk=job.pk).update(dispatched_at=Now() - timedelta(minutes=1))


def assert_whole(job):
    assert (job.status, job.result["trajectories"], job.result["steps"]) == ("done", RUNS, RUNS * STEPS)
    assert job.project.trajectories.count() == RUNS


def test_a_cancelled_job_keeps_its_work_and_resumes_with_the_rest(project, runs, manager, finish):
    job = start(project, runs)
    wait_for(project.trajectories.exists)
    cancelled = manager.post(f"jobs/{job.pk}/cancel/").json()
    assert cancelled["status"] == "cancelled" and 0 < cancelled["progress"]["fraction"] < 1
    wait_for(lambda: not job.items.filter(status="running").exists())
    done = list(job.items.filter(status="done").values_list("id", "holder"))
    assert 0 < project.trajectories.count() < RUNS
    manager.post(f"jobs/{job.pk}/resume/")
    assert_whole(finish(job))
    assert set(done) < set(job.items.values_list("id", "holder"))
    assert manager.post(f"jobs/{job.pk}/cancel/").status_code == 400


def test_a_killed_worker_is_replaced_and_its_items_run_once(project, runs, server, finish):
    job = start(project, runs)
    wait_for(project.trajectories.exists)
    worker = int(job.items.get(is_plan=True).holder.split(":")[-2])
    assert os.getpgid(worker) == worker != server.process.pid
    os.kill(worker, signal.SIGKILL)
    make_overdue(job)
    assert_whole(finish(job))


def test_a_job_whose_message_is_lost_is_sent_again(project, runs, finish):
    job = start(project, runs, queue="nobody-listens")
    make_overdue(job)
    assert_whole(finish(job))


def test_only_the_present_holder_can_finish_an_item(project, runs):
    job = start(project, runs, queue="nobody-listens")
    first = Lease.claim(job.pk)
    assert Lease.claim(job.pk) is None
    Item.objects.filter(job=job).update(leased_until=Now() - timedelta(seconds=1))
    second = Lease.claim(job.pk)
    with pytest.raises(Interrupted):
        first.complete({})
    second.complete({})
    assert job.items.get().holder == second.item.holder


def test_ctrl_c_cancels_a_commands_job_and_says_how_to_resume(project, runs, product):
    command = product.spawn("import", runs, "--project", project.slug, "--coordinates", "grid")
    wait_for(project.trajectories.exists)
    command.send_signal(signal.SIGINT)
    job = project.jobs.get()
    assert f"openmobile job resume {job.pk}" in command.communicate()[1] and command.returncode
    assert product.json("job", "list", "--project", project.slug)["results"][0]["status"] == "cancelled"
    product.json("job", "resume", job.pk)
    assert_whole(project.jobs.get())
