"""Rollouts by models, over HTTP."""

import hashlib
import threading

import pytest

from apps.core.pixels import Pixels
from apps.core.screenshots import original_read
from apps.emulators.actions import Action
from tests import stand_in_android
from tests.agents import DONE, HOME, by_model, following, says, solution, steps_so_far, tap, verdict
from tests.model_server import Response, completion, in_turn


def steps_of(project):
    return list(project.trajectories.get().steps.select_related("screenshot").order_by("index"))


def image_of(step):
    return original_read(step.screenshot.sha256, step.screenshot.extension)


@pytest.mark.parametrize("dialect", ["qwen3vl", "qwen25vl", "qwen35"])
def test_a_model_is_trained_on_exactly_what_it_was_sent(project, task, model, endpoint, roll, export, dialect):
    model.respond = following(solution(task), dialect)
    job = roll(expert=endpoint(dialect=dialect, price_in=10))
    calls = len(model.requests)
    assert (job.result["succeeded"], job.result["calls"], job.result["tokens"]) == (1, calls, 120 * calls)
    assert job.result["cost"] == pytest.approx(calls / 1000)
    dataset = export(dialect=dialect)
    assert len(dataset.rows) == calls
    for request, row, step in zip(model.requests, dataset.rows, steps_of(project), strict=True):
        system, user, reply = (message["content"] for message in row["messages"])
        assert (system, user, reply) == (request.system, request.user + "<image>", step.reply)
        assert [(dataset.folder / name).read_bytes() for name in row["images"]] == request.images
    version = dataset.manifest["prompt"]["version"]
    assert {(each["model"], each["prompt_version"]) for each in dataset.manifest["samples"]} == {("vlm", version)}
    assert set(job.calls.values_list("purpose", "prompt_version")) == {("act", version)}


def test_an_endpoints_pixel_limit_shrinks_the_image_and_the_space_of_its_taps(project, task, model, endpoint, roll):
    model.respond = lambda request: says(tap(0.336, 0.742))
    roll(expert=endpoint(dialect="qwen25vl", max_pixels=1_003_520), max_steps=1)
    assert Pixels.decode(model.requests[0].images[0]).size == (672, 1484) and "672x1484" in model.requests[0].system
    assert steps_of(project)[0].action["point"] == [0.5, 0.5]


def test_learner_and_expert_share_a_history_in_their_own_dialects(project, task, model, endpoint, roll, export):
    wrong = [Action("system_button", button="Menu"), HOME]
    actions = [*wrong, *solution(task, wrong)]
    model.respond = by_model(
        small=following(actions, "qwen25vl"),
        large=following(actions, "qwen35"),
        judge=lambda request: verdict(steps_so_far(request) == 2, "It is wandering."),
    )
    cast = {"learner": endpoint("small", dialect="qwen25vl"), "expert": endpoint("large", dialect="qwen35")}
    job = roll("intervention", monitor=endpoint("judge"), **cast)
    trajectory, steps = project.trajectories.get(), steps_of(project)
    assert trajectory.authors.startswith("wwsss") and trajectory.verifier_verdict and job.result["interventions"] == 1
    assert [step.model for step in steps[1:3]] == ["small", "large"] and steps[2].monitor[
        "reason"
    ] == "It is wandering."
    checks = [each for each in model.requests if each.model == "judge"]
    assert checks[1].images == [image_of(steps[1]), image_of(steps[2])] and task.instruction in checks[1].user
    told = [each.user for each in model.requests if each.model == "large"]
    assert ["It is wandering. Little is done." in text for text in told] == [True, False, False]
    assert "Step 2: Did a system_button.; " in told[0]
    dataset = export()
    assert len(dataset.rows) == 3 and "wandering" not in dataset.user(0)


@pytest.mark.parametrize("ending", [DONE, Action("answer", text="I cannot find it")], ids=["done", "answer"])
def test_an_early_ending_is_checked_first_and_is_no_success(project, task, model, endpoint, roll, ending):
    model.respond = by_model(
        small=lambda request: says(ending),
        large=lambda request: verdict(True) if "wants to end" in request.user else following(solution(task))(request),
    )
    learner = endpoint("small")
    assert roll("intervention", learner=learner, expert=endpoint("large")).result["succeeded"] == 1
    first = steps_of(project)[0]
    assert (first.author, first.monitor["refused"]) == ("strong", says(ending))
    alone = roll("self", learner=learner)
    assert (alone.result["succeeded"], alone.result["failed"]) == (0, 1)
    assert project.trajectories.get(job=alone).claimed_verdict is True


@pytest.mark.parametrize("garbled", ["I would tap the icon.", completion("Thought: Well", finish_reason="length")])
def test_an_unreadable_learner_hands_over(project, task, model, endpoint, roll, garbled):
    model.respond = lambda request: garbled
    assert roll("intervention", learner=endpoint(), expert="scripted").result["succeeded"] == 1
    assert set(project.trajectories.get().authors) == {"s"} and steps_of(project)[0].monitor["by"] == "rule"


def test_a_repeated_action_is_stopped_as_a_loop(project, task, model, endpoint, roll):
    model.respond = lambda request: says(HOME)
    assert roll(expert=endpoint()).result["failed"] == 1
    trajectory = project.trajectories.get()
    assert trajectory.step_count == 11 and "loop" in trajectory.ending
    assert [step.had_effect for step in steps_of(project)] == [False] * 10 + [True]


def test_meeting_the_goal_and_then_giving_up_is_no_success(task, model, endpoint, roll, project):
    model.respond = following([*solution(task)[:-1], Action("terminate", status="failure")])
    assert roll(expert=endpoint()).result["failed"] == 1
    assert project.trajectories.get().verification["checks"][-1][1] is False


def test_invalid_and_refused_steps_stay_in_history_and_are_not_targets(project, task, model, endpoint, roll, export):
    outside = says(tap(0.5, 0.5)).replace("500]", "1800]")
    model.respond = in_turn(outside, says(Action("open", text="Maps")), *map(says, solution(task)))
    assert roll(expert=endpoint()).result["succeeded"] == 1
    first, second = steps_of(project)[:2]
    assert "outside the 1000 grid" in first.problem and "refused" in second.problem
    dataset = export()
    assert dataset.left_out == {"invalid": 2} and "Step 2: Gave no valid action" in dataset.user(0)


def test_three_invalid_replies_in_a_row_end_the_episode(project, task, model, endpoint, roll):
    assert roll(expert=endpoint()).result["failed"] == 1
    assert project.trajectories.get().step_count == 3 == len(model.requests)


def test_a_call_is_taken_from_the_servers_own_fields(project, task, model, endpoint, roll):
    call = {"type": "function", "function": {"name": "mobile_use", "arguments": '{"action": "answer", "text": "007"}'}}
    model.respond = lambda request: completion(None, tool_calls=[call], reasoning=f"Perhaps {says(HOME)}", usage=None)
    roll(expert=endpoint())
    (step,) = steps_of(project)
    assert step.action == {"kind": "answer", "text": "007"} and step.thought.startswith("Perhaps")


def test_a_cut_off_reply_is_an_error_and_not_the_agents_failure(task, model, endpoint, roll):
    model.respond = lambda request: completion("Thought: First I", finish_reason="length")
    job = roll(expert=endpoint())
    assert (job.result["errors"], job.result["failed"]) == (1, 0) and "token limit" in job.error


@pytest.mark.parametrize("reply", ['"false"', '{"should_intervene": "false"}', '[{"should_intervene": true}]', None])
def test_a_monitor_that_gives_no_verdict_is_retried_and_then_an_error(project, task, model, endpoint, roll, reply):
    released = threading.Event()
    model.respond = lambda request: reply or (released.wait(30) and "late")
    job = roll("intervention", learner="scripted-learner", expert="scripted", monitor=endpoint(timeout=1))
    released.set()
    assert (job.status, job.result["errors"], job.result["succeeded"], job.result["failed"]) == ("failed", 1, 0, 0)
    assert len(model.requests) in (3, 4)
    assert not project.trajectories.exclude(authors="w", is_error=True, outcome=None).exists()


def test_a_400_is_not_retried_and_its_message_is_shown(project, task, model, endpoint, product):
    model.respond = lambda request: Response(400, {"error": {"message": "At most 1 image(s) may be provided"}})
    arguments = ("--project", project.slug, "--strategy", "expert", "--expert", endpoint(), "--json")
    result, code = product.run("rollout", *arguments)
    assert code and "At most 1 image(s)" in result.stderr and '"errors": 1' in result.stdout
    assert len(model.requests) == 1 and not project.trajectories.exists()


def test_without_state_or_verifier_pixels_decide_effects_and_a_claim_is_only_a_claim(
    project, add_tasks, model, endpoint, roll, try_export
):
    add_tasks(1)
    stand_in_android.prepare()
    model.respond = following([tap(0.5, 0.2), tap(0.5, 0.8), tap(0.5, 0.9), Action("type", text="x"), DONE])
    job = roll(expert=endpoint(), device="android")
    steps = steps_of(project)
    assert [step.had_effect for step in steps] == [True, False, True, False, True]
    assert {Pixels.decode(image_of(step)).rgb[-1] for step in steps} == {0}  # none was taken in motion
    assert len({hashlib.sha256(image_of(step)).digest() for step in steps}) == 5
    assert job.result["only_claimed"] == 1 and "nobody has approved" in try_export().error
