import pytest

from tests.runs import DONE, step, tap, write_run


@pytest.fixture
def steps(project, load, reviewer, tmp_path):
    records = [step(tap(100, 100), 0, policy_source="weak"), step(tap(500, 500), 1, policy_source="strong"), DONE]
    load(write_run(tmp_path / "run", steps=records, boxes={"Save": (200, 400, 260, 500)}))
    return reviewer.get(f"trajectories/{project.trajectories.get().pk}/").json()["steps"]


def test_an_edit_is_a_revision_beside_the_original_and_can_be_undone(steps, reviewer, export):
    route = f"steps/{steps[1]['id']}/"
    for _ in range(2):
        edited = reviewer.patch(route, json={"thought": "Better.", "conclusion": "Saved it."}).json()["steps"][1]
    assert (edited["thought"], edited["edited_thought"]) == ("Thought 1.", "Better.")
    result = export(select="claimed")
    assert result.reply(0).startswith('Thought: Better.\nAction: "Saved it."')
    assert "Step 2: Saved it.; " in result.user(1)

    reviewer.patch(route, json={"thought": ""})
    assert export(select="claimed").reply(0).startswith("Thought: Thought 1.")
    assert [each["value"] for each in reviewer.get(f"{route}revisions/").json()] == ["Better.", "Saved it.", None]


def test_a_corrected_action_is_its_steps_target_while_history_keeps_what_ran(steps, reviewer, export):
    reviewer.post("step-reviews/", json={"step": steps[0]["id"], "label": "bad"})
    reviewer.patch(f"steps/{steps[0]['id']}/", json={"action": {"kind": "click", "point": [0.85, 0.75]}})
    result = export(select="claimed")
    assert result.ids[0] == "run_step0"
    assert '"coordinate": [850, 750]' in result.reply(0) and r"Tapped \"Save\"." in result.reply(0)
    assert result.rows[0]["bbox"] == '{"x_min": 200, "x_max": 260, "y_min": 400, "y_max": 500}'
    assert "Step 1: Did 0.; " in result.user(1)
    assert result.manifest["samples"][0]["author"] == "human"


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "click"},
        {"kind": "click", "point": [2, 0]},
        {"kind": "fly"},
        {"kind": "wait", "text": "x"},
        {"point": [0, 0]},
    ],
)
def test_an_unsound_correction_is_refused_and_nothing_is_saved(steps, reviewer, action):
    route = f"steps/{steps[0]['id']}/"
    assert reviewer.patch(route, json={"thought": "New.", "action": action}).status_code == 400
    assert reviewer.get(f"{route}revisions/").json() == []


def test_replay_says_why_a_step_is_left_out_and_shows_the_exact_sample(steps, reviewer, export):
    assert [each["left_out"] and each["left_out"]["reason"] for each in steps] == ["weak", None, None]
    preview = reviewer.get("datasets/sample/", params={"step": steps[1]["id"], "dialect": "qwen25vl"}).json()
    assert preview == export(select="claimed", dialect="qwen25vl").rows[0]
