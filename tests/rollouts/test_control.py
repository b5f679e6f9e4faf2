"""Steering a live episode."""

import json
import threading

from apps.emulators.actions import Action
from tests.agents import DONE, HOME, following, solution
from tests.product import wait_for
from tests.rolling import Live


def test_a_paused_episode_takes_one_step_at_a_time_and_cannot_be_judged_yet(project, task, paused, manager, try_export):
    live = paused()
    live.order("step")
    live.order("step")
    now = live.reach(2)
    assert (now["mode"], now["steps_allowed"], now["last"]["author"]) == ("paused", 0, "strong")
    review = manager.post("trajectory-reviews/", json={"trajectory": now["trajectory"]["id"], "verdict": "pass"})
    assert "still running" in review.json()["detail"]
    assert manager.post("trajectory-reviews/next/").status_code == 204
    assert manager.post("trajectory-reviews/bulk/", json={"all": True, "value": "pass"}).json() == {"count": 0}
    assert "still running" in try_export().error and live.get()["trajectory"]["step_count"] == 2
    live.order("resume")
    assert live.end()["trajectory"]["outcome"] and "has ended" in live.order("pause").json()["detail"]


def test_a_stopped_episode_keeps_its_steps_and_has_no_verdict(task, paused, finish):
    live = paused()
    live.order("step")
    live.reach(1)
    live.order("stop")
    ended = live.end()
    assert (ended["trajectory"]["step_count"], ended["trajectory"]["outcome"]) == (1, None)
    result = finish({"id": ended["job"]}).result
    assert (result["stopped"], result["failed"], result["errors"]) == (1, 0, 0)


def test_calling_the_expert_is_an_intervention(project, task, paused):
    live = paused("self", learner="scripted-learner")
    live.order("expert")
    now = live.reach(1)
    assert (now["trajectory"]["authors"], now["trajectory"]["interventions"], now["mode"]) == ("s", 1, "paused")
    assert "no expert" in paused("self", learner="scripted-learner", expert="").order("expert").json()["detail"]


def test_a_reply_that_arrives_after_a_takeover_is_not_acted_on(project, task, paused, model, endpoint):
    may_answer, recents = threading.Event(), Action("system_button", button="Menu")
    solve = following([recents, HOME, *solution(task, [recents, HOME])])
    model.respond = lambda request: may_answer.wait(60) and solve(request)
    live = paused(expert=endpoint(), paused=False)
    wait_for(lambda: model.requests)
    live.order("take_over")
    may_answer.set()
    assert live.act(recents, thought="Look around.").json()["trajectory"]["authors"] == "h"
    live.act(HOME)
    live.order("hand_back")
    trajectory = live.end()["trajectory"]
    assert trajectory["authors"].startswith("hhs") and trajectory["outcome"]
    assert "Step 1: Pressed Menu.; Step 2: Pressed Home.; " in model.requests[1].user


def test_only_the_person_in_control_acts_and_only_on_the_screen_they_saw(task, paused, member):
    first, second = (Live(member("reviewer"), episode.id) for episode in [paused()] * 2)
    assert "Take over" in first.act(HOME).json()["detail"]
    first.order("take_over")
    assert "has taken over" in second.order("take_over").json()["detail"]
    assert second.act(HOME).status_code == second.order("stop").status_code == 400
    assert "has changed" in first.act(HOME, step=1).json()["detail"]
    assert "Nothing was done" in first.act(Action("open", text="Maps")).json()["detail"]
    assert "no point" in first.act(Action("click")).json()["detail"]
    assert first.act(HOME, step=0).json()["trajectory"]["step_count"] == 1
    assert Live(member("manager"), first.id).order("take_over").is_success


def test_a_reviewer_records_a_demonstration(project, task, reviewer, export):
    live = Live.of(reviewer, reviewer.post("episodes/", json={"task": task.pk}).json())
    assert "no policy" in live.order("hand_back").json()["detail"]
    for number, action in enumerate(actions := solution(task)):
        ended = live.act(action, thought="" if number else "First this.").json()
    assert (ended["mode"], ended["trajectory"]["verifier_verdict"]) == ("ended", True)
    assert set(project.trajectories.get().steps.values_list("author", "user")) == {("human", reviewer.user.pk)}
    dataset = export()
    assert dataset.left_out == {"no_thought": len(actions) - 1} and "First this." in dataset.reply(0)
    assert reviewer.user.username not in json.dumps(dataset.manifest)
    assert len(export(no_thought=True).rows) == len(actions)


def test_a_goal_of_ones_own_is_demonstrated_from_the_command_line(project, reviewer, product):
    live = Live.of(reviewer, reviewer.post("episodes/", json={"instruction": "Open the notes."}).json())
    named = ("--project", project.slug, "--as", reviewer.user.username)
    assert product.json("episode", "list", *named[:2])["results"][0]["mode"] == "manual"
    assert product.json("episode", "order", live.id, "take_over", *named)["controller"] == reviewer.user.username
    assert "not JSON" in product.error("episode", "act", live.id, "tap", *named)
    product.json("episode", "act", live.id, '{"kind": "open", "text": "Notes"}', "--thought", "Open it.", *named)
    ended = live.act(DONE).json()
    assert (ended["task"]["instruction"], ended["trajectory"]["decided_by"]) == ("Open the notes.", "claimed")
    last = project.trajectories.get().steps.get(index=1)
    fork = Live.of(reviewer, reviewer.post("episodes/", json={"fork": last.pk}).json())
    assert fork.act(DONE).json()["screen"] == ended["screen"]
