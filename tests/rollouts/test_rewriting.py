import itertools

import pytest

from apps.core.pixels import Pixels
from apps.emulators.actions import to_pixels
from tests.agents import solution
from tests.model_server import Response
from tests.rolling import Live
from tests.runs import DONE, step, tap, write_run


@pytest.fixture
def writer(model, endpoint):
    numbers = itertools.count(1)
    model.respond = lambda request: f"{'Entry' if 'the log' in request.system else 'Reasoning'} {next(numbers)}."
    return endpoint()


@pytest.fixture
def rewrite(manager, finish, writer):
    return lambda **options: finish(manager.post("rewrites/", json={"endpoint": writer, **options}).json())


def test_rewrites_are_revisions_that_only_a_refined_export_uses(
    project, load, tmp_path, model, rewrite, export, manager
):
    took_over = {"checked": True, "should_intervene": True, "reason": "Wrong menu.", "summary": ""}
    records = [
        step(tap(100, 100), 0, policy_source="weak"),
        step(tap(500, 500), 1, policy_source="strong", intervention_triggered=True, monitor_output=took_over),
        step(DONE, 2, policy_source="strong"),
    ]
    load(write_run(tmp_path / "run", "Open the menu.", records, size=(540, 1200)))
    plain = export(select="claimed").rows
    report = rewrite().result
    assert [report[name] for name in ("conclusions", "thoughts", "calls")] == [3, 2, 5]
    assert ["Wrong menu." in each.user for each in model.requests] == [False, True, True, False, False]
    ringed = Pixels.decode(model.requests[1].images[0])
    x, y = to_pixels((0.5, 0.5), ringed.size)
    red, green, _ = ringed.rgb[3 * (y * 540 + x + 20) :][:3]
    assert red > 180 > 90 > green

    assert export(select="claimed").rows == plain
    refined = export(select="claimed", refined=True)
    assert "Step 1: Entry 1.; Step 2: Entry 2.; " in refined.user(1) and "Step 2: Entry 2.; " in model.requests[-1].user
    assert refined.reply(1).startswith('Thought: Reasoning 5.\nAction: "Entry 4."')
    last = project.trajectories.get().steps.get(index=2)
    assert [(each["user"], each["model"]) for each in manager.get(f"steps/{last.pk}/revisions/").json()] == [
        (None, "vlm")
    ] * 2
    assert (rewrite().result["calls"], rewrite(again=True).result["calls"], last.revisions.count()) == (0, 5, 4)
    manager.patch(f"steps/{last.pk}/", json={"action": {"kind": "system_button", "button": "Home"}})
    assert rewrite().result["calls"] == 1 and "Pressed Home." in model.requests[-1].user


def test_a_persons_missing_thoughts_are_filled_in_and_typed_ones_stand(
    project, task, reviewer, writer, product, export
):
    live = Live.of(reviewer, reviewer.post("episodes/", json={"task": task.pk}).json())
    for number, action in enumerate(actions := solution(task)):
        live.act(action, thought="" if number else "My own words.")
    assert product.json("rewrite", "--project", project.slug, "--endpoint", writer)["thoughts"] == len(actions) - 1
    refined = export(refined=True)
    assert len(refined.rows) == len(actions)
    assert "Thought: My own words." in refined.reply(0) and "Thought: Reasoning" in refined.reply(1)


def test_an_outage_keeps_the_texts_that_arrived(project, task, roll, model, rewrite, manager, finish):
    roll(expert="scripted")
    write = model.respond
    model.respond = lambda request: (
        write(request) if len(model.requests) <= 3 else Response(500, "", {"Retry-After": 0})
    )
    job = rewrite()
    assert (job.status, job.result["conclusions"], job.result["thoughts"]) == ("failed", 2, 1)
    model.respond = write
    model.requests.clear()
    manager.post(f"jobs/{job.pk}/resume/")
    assert finish(job).result["thoughts"] == len(solution(task)) and len(model.requests) == 2 * len(solution(task)) - 3


def test_failed_runs_are_passed_over_unless_asked_for(task, roll, manager, writer, rewrite):
    roll(expert="scripted", max_steps=1)
    assert "Nothing to rewrite" in manager.post("rewrites/", json={"endpoint": writer}).json()["detail"]
    assert (
        "no filter" in manager.post("rewrites/", json={"endpoint": writer, "filters": {"stat": "x"}}).json()["detail"]
    )
    assert rewrite(filters={"state": "failed"}).result["thoughts"] == 1
