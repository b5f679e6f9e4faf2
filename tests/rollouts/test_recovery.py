"""Outages, cancellations and crashes lose no step and repeat no call."""

import os
import signal
from datetime import timedelta

from django.db.models.functions import Now

from apps.jobs.models import Job
from openmobile_web.overview import success_by_app
from tests import stand_in_android
from tests.agents import DONE, following, solution, solving, steps_so_far, tap
from tests.model_server import Response
from tests.product import wait_for
from tests.rolling import Live

DOWN = Response(503, {"error": {"message": "Loading the model"}}, {"Retry-After": 0})


def test_after_an_outage_a_rerun_does_exactly_what_is_missing(project, phone_tasks, model, endpoint, roll, product):
    tasks = phone_tasks(4)
    solve, answered = solving(tasks), []

    def respond(request):
        if is_down and tasks[0].instruction not in request.user and steps_so_far(request) >= 2:
            return DOWN
        answered.append(request.user)
        return solve(request)

    model.respond, is_down = respond, True
    job = roll(expert=endpoint())
    assert (job.status, job.result["succeeded"], job.result["errors"]) == ("failed", 1, 3)
    assert "Loading the model" in job.error and sum(row["runs"] for row in success_by_app(project)) == 1
    assert list(project.trajectories.filter(is_error=True).values_list("step_count", flat=True)) == [2, 2, 2]
    is_down = False
    result = product.json("job", "resume", job.pk)["result"]
    assert (result["episodes"], result["succeeded"], result["errors"]) == (4, 4, 0)
    assert len(answered) == len(set(answered)) == result["steps"]
    assert list(project.trajectories.values_list("is_error", "ending")) == [(False, "")] * 4


def test_a_budget_stops_the_job_and_a_larger_one_lets_it_go_on(project, task, model, endpoint, roll, manager, finish):
    model.respond = following(solution(task))
    job = roll(expert=endpoint(), token_budget=240)
    assert job.status == "failed" and "budget" in job.error and len(model.requests) == 2
    resume = f"jobs/{job.pk}/resume/"
    assert manager.post(resume, json={"answers": {"token_budget": "lots"}}).status_code == 400
    manager.post(resume, json={"answers": {"token_budget": "100000"}})
    assert finish(job).result["succeeded"] == 1 and len(model.requests) == len(solution(task))


def test_a_failed_reset_is_an_error_outside_the_success_rate(project, add_tasks, model, endpoint, roll):
    add_tasks(1)
    stand_in_android.prepare(reset=2)
    model.respond = following([DONE])
    job = roll(expert=endpoint(), device="android", attempts=4)
    assert [job.result[name] for name in ("episodes", "succeeded", "failed", "errors")] == [4, 3, 0, 1]
    assert "offline during reset" in job.error
    assert [row["runs"] - row["succeeded"] for row in success_by_app(project)] == [0]


def test_a_device_with_no_snapshots_starts_again_and_keeps_the_broken_run(
    project, add_tasks, model, endpoint, roll, manager, finish
):
    add_tasks(1)
    stand_in_android.prepare(act=3)
    model.respond = following([tap(0.5, 0.2), tap(0.5, 0.3), DONE])
    job = roll(expert=endpoint(), device="android")
    manager.post(f"jobs/{job.pk}/resume/")
    assert (finish(job).result["episodes"], finish(job).result["steps"]) == (1, 3)
    assert list(project.trajectories.order_by("id").values_list("step_count", "is_error")) == [(2, True), (3, False)]


def test_a_killed_workers_episode_goes_on_where_it_was(project, task, paused, server):
    live = paused()
    live.order("step")
    live.reach(1)
    episode = project.episodes.get()
    worker = int(episode.holder.split(":")[-2])
    assert os.getpgid(worker) == worker != server.process.pid
    os.kill(worker, signal.SIGKILL)
    Job.objects.filter(pk=episode.job_id).update(dispatched_at=Now() - timedelta(minutes=1))
    wait_for(lambda: project.episodes.exclude(holder__in=["", episode.holder]).exists())
    assert live.get()["mode"] == "paused"
    live.order("resume")
    ended = live.end()["trajectory"]
    assert (ended["id"], ended["step_count"], ended["outcome"]) == (episode.trajectory_id, len(solution(task)), True)


def test_a_verdict_on_a_cancelled_run_never_covers_later_steps(project, task, paused, manager):
    live = paused()
    live.order("step")
    begun = live.reach(1)
    manager.post(f"jobs/{begun['job']}/cancel/")
    cancelled = live.get()["trajectory"]
    assert (cancelled["is_running"], cancelled["outcome"], cancelled["step_count"]) == (False, None, 1)
    assert manager.get("rollouts/preview/?strategy=expert&only=new").json() == {"tasks": 1}
    manager.post("trajectory-reviews/", json={"trajectory": cancelled["id"], "verdict": "fail"})
    manager.post(f"jobs/{begun['job']}/resume/")
    wait_for(lambda: Live(manager, live.id).order("resume").is_success)
    ended = live.end()["trajectory"]
    assert (ended["parent"], ended["human_verdict"], ended["outcome"]) == (cancelled["id"], None, True)
    assert project.trajectories.get(pk=cancelled["id"]).step_count == 1
