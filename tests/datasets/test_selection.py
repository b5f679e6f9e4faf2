import pytest

from tests.runs import DONE, reply, step, tap, write_run


def names(result):
    return sorted({sample_id.partition("_step")[0] for sample_id in result.ids})


def test_the_first_verdict_present_decides(project, load, export, tmp_path):
    verdicts = {
        "approved": {"human_verdict": True, "verifier_verdict": False},
        "overruled": {"human_verdict": False, "verifier_verdict": True},
        "verified": {"verifier_verdict": True, "critic_verdict": False},
        "praised": {"critic_verdict": True},
        "caught": {"critic_verdict": False},
        "claimed": {},
    }
    for name in verdicts:
        write_run(tmp_path / "runs" / name, f"Be {name}.", [DONE])
    load(tmp_path / "runs")
    for name, fields in verdicts.items():
        project.trajectories.filter(name=name).update(**fields)
    assert names(export(select="reviewed")) == ["approved"]
    assert names(export()) == ["approved", "praised", "verified"]
    result = export(select="claimed")
    assert result.manifest["counts"]["by_verdict"] == {"claimed": 1, "critic": 1, "human": 1, "verifier": 1}
    assert "| claimed: the agent's own claim | 1 |" in (result.folder / "README.md").read_text()


def test_rejected_benchmark_and_evaluation_runs_are_never_taken(project, load, reviewer, export, tmp_path):
    (tmp_path / "bench.txt").write_text("Solve the listed problem.\nSolve another listed problem.\n")
    load(tmp_path / "bench.txt", benchmark="Bench")
    load(write_run(tmp_path / "leak", "Solve the listed problem.", [DONE]))
    load(write_run(tmp_path / "scored", "Be scored.", [DONE]), evaluation=True)
    load(write_run(tmp_path / "rejected", "Be rejected.", [DONE]))
    load(write_run(tmp_path / "kept", "Be kept.", [DONE]))
    reviewer.post("task-reviews/bulk/?search=rejected", json={"all": True, "value": "rejected"})
    reviewer.post("trajectory-reviews/bulk/", json={"all": True, "value": "pass"})
    result = export(select="claimed", include_weak=True)
    assert (names(result), result.left_out) == (
        ["kept"],
        {"benchmark_task": 1, "evaluation_run": 1, "task_rejected": 1},
    )


@pytest.fixture
def mixed(project, load, reviewer, tmp_path):
    records = [
        step(tap(1, 1), 0, policy_source="weak"),
        step(tap(2, 2), 1, policy_source="weak"),
        step(tap(3, 3), 2, policy_source="strong"),
        step(tap(4, 4), 3, policy_source="strong"),
        {"response": reply({"action": "fly"}, conclusion="Flew.")},
        {"response": reply(tap(250, 500), "", ""), "thinking_refine": "Rewritten.", "conclusion": "Rewrote."},
        step(DONE, 6),
    ]
    load(write_run(tmp_path / "run", steps=records, looks="abcddef"))
    steps = list(project.trajectories.get().steps.order_by("index"))
    for index, label in ((1, "good"), (2, "bad")):
        reviewer.post("step-reviews/", json={"step": steps[index].pk, "label": label})


def test_steps_that_are_no_target_stay_in_later_history(mixed, export, reviewer):
    result = export(select="claimed")
    assert result.ids == ["run_step1", "run_step6"]
    assert result.left_out == dict.fromkeys(["invalid", "labelled_bad", "no_effect", "no_thought", "weak"], 1)
    assert result.user(1).endswith(
        "Step 1: Did 0.; Step 2: Did 1.; Step 3: Did 2.; Step 4: Did 3.; "
        "Step 5: Gave no valid action, so nothing happened.; "
        "Step 6: Tapped the screen 25% across and 50% down.; .\n<image>"
    )
    preview = reviewer.get("datasets/preview/?select=claimed").json()
    assert (preview["samples"], {each["reason"]: each["steps"] for each in preview["left_out"]}) == (2, result.left_out)


@pytest.mark.parametrize(
    ("option", "steps"), [("include_weak", [0, 1, 6]), ("refined", [1, 5, 6]), ("no_thought", [1, 5, 6])]
)
def test_options_bring_steps_in(mixed, export, option, steps):
    result = export(select="claimed", **{option: True})
    assert result.ids == [f"run_step{n}" for n in steps]
    assert ("Rewrote." in result.user(2)) == (option == "refined")
    assert ("Thought:" in result.reply(0) + result.rows[0]["messages"][0]["content"]) == (option != "no_thought")


def test_when_nothing_qualifies_it_says_why_and_freezes_nothing(project, load, try_export, tmp_path):
    assert "no trajectories" in try_export().error
    load(write_run(tmp_path / "run"))
    error = try_export().error
    assert "3 steps left out because nobody has approved" in error and "--select claimed" in error
    assert not project.datasets.exists()


def test_a_benchmarks_text_is_kept_out_whenever_and_however_it_arrives(project, load, reviewer, export, tmp_path):
    for name in ("early", "reworded", "completed", "kept"):
        load(write_run(tmp_path / name, f"Solve the {name} problem.", [DONE]))
    for name, text in {"reworded": "Work it out.", "completed": "Solve the third problem."}.items():
        reviewer.patch(f"tasks/{project.trajectories.get(name=name).task_id}/", json={"instruction": text})
    (tmp_path / "bench.csv").write_text(
        "app,task\n" + "".join(f"Notes,Solve the {name} problem.\n" for name in ("early", "reworded", "third"))
    )
    load(tmp_path / "bench.csv", benchmark="Bench")
    result = export(select="claimed")
    assert (names(result), result.left_out) == (["kept"], {"benchmark_task": 3})
    assert reviewer.get("datasets/preview/?select=claimed").json()["samples"] == 1


def test_a_run_that_may_be_of_a_rejected_task_waits_for_its_own_rating(
    project, load, reviewer, export, try_export, tmp_path
):
    (tmp_path / "tasks.csv").write_text("app,task\nNotes,Open the list.\nShop,Open the list.\n")
    load(tmp_path / "tasks.csv")
    reviewer.post("task-reviews/bulk/?app=Shop", json={"all": True, "value": "rejected"})
    load(write_run(tmp_path / "run", "Open the list.", [DONE]))
    assert "a person rejected" in try_export(select="claimed").error
    reviewer.post("task-reviews/", json={"task": project.trajectories.get().task_id, "decision": "accepted"})
    assert export(select="claimed").ids == ["run_step0"]
