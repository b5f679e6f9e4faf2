from tests.agents import DONE, HOME, following, solution
from tests.rolling import Live
from tests.runs import write_run


def steps_of(trajectory):
    return list(trajectory.steps.select_related("screenshot").order_by("index"))


def test_a_fork_starts_on_the_very_screen_of_any_step(project, task, roll):
    roll("self", learner="scripted")
    parent = project.trajectories.get()
    original = steps_of(parent)
    for step in original:
        job = roll(expert="scripted", fork=step.pk)
        fork = project.trajectories.get(job=job)
        assert (fork.parent, fork.forked_at, fork.outcome) == (parent, step.index, True)
        assert [each.screenshot for each in steps_of(fork)] == [each.screenshot for each in original]
        assert job.result["steps"] == len(original) - step.index
    assert roll("self", learner="scripted", fork=original[2].pk).result["repeats"] == 1


def test_a_weak_step_can_be_labelled_good_in_a_fork(project, task, roll, manager, export):
    roll("self", learner="scripted")
    fork = project.trajectories.get(job=roll(expert="scripted", fork=steps_of(project.trajectories.get())[-1].pk))
    manager.post("step-reviews/", json={"step": steps_of(fork)[0].pk, "label": "good"})
    assert export().manifest["counts"]["by_author"] == {"strong": 1, "weak": 1}


def test_a_shared_step_is_exported_once_and_never_if_it_was_faulted(
    project, task, model, endpoint, roll, manager, export
):
    actions = solution(task)
    model.respond = following([*actions[:2], DONE])
    roll(expert=endpoint())
    first, _, early_end = steps_of(project.trajectories.get(outcome=False))
    manager.patch(f"steps/{first.pk}/", json={"conclusion": "Began."})
    fork = project.trajectories.get(job=roll(expert="scripted", fork=early_end.pk))
    assert len(export().rows) == len(actions) and "Step 1: Began.; " in export().user(2)

    model.respond = following(actions)
    again = project.trajectories.get(job=roll(expert=endpoint(), fork=steps_of(fork)[-1].pk))
    assert steps_of(again)[0].origin == first
    assert export().left_out == {"failed": 3, "copied": len(actions) - 1}
    for index, holder in enumerate([first.trajectory, again, again]):
        manager.post("step-reviews/", json={"step": steps_of(holder)[index].pk, "label": "bad"})
        assert export().left_out["labelled_bad"] == 2 * (index + 1)


def test_a_fork_by_hand_that_takes_no_step_leaves_nothing(project, task, roll, reviewer):
    roll(expert="scripted")
    step = steps_of(project.trajectories.get())[1]
    live = Live.of(reviewer, reviewer.post("episodes/", json={"fork": step.pk}).json())
    assert step.screenshot.sha256 in live.get()["screen"]["original"]
    live.order("stop")
    assert live.end()["trajectory"] is None and project.trajectories.count() == 1


def test_imported_and_running_trajectories_cannot_be_forked(project, task, load, tmp_path, paused, manager):
    load(write_run(tmp_path / "run"))
    imported = project.trajectories.get().steps.first()
    assert "built-in phone" in manager.post("episodes/", json={"fork": imported.pk}).json()["detail"]
    live = paused()
    live.order("take_over")
    live.act(HOME)
    running = project.trajectories.get(is_running=True).steps.get()
    assert "still running" in manager.post("episodes/", json={"fork": running.pk}).json()["detail"]
