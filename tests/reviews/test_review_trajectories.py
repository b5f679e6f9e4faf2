from tests.runs import write_run


def test_verdicts_stand_side_by_side_and_a_persons_decides(load, reviewer, tmp_path):
    load(write_run(tmp_path / "run"))
    number = reviewer.post("trajectory-reviews/next/").json()["trajectory"]["id"]
    judged = reviewer.post("trajectory-reviews/", json={"trajectory": number, "verdict": "fail"}).json()
    assert (judged["claimed_verdict"], judged["human_verdict"], judged["outcome"], judged["decided_by"]) == (
        True,
        False,
        False,
        "human",
    )
    assert reviewer.post("trajectory-reviews/next/").status_code == 204
    reviewer.post("trajectory-reviews/undo/", json={"id": number})
    assert reviewer.get(f"trajectories/{number}/").json()["decided_by"] == "claimed"


def test_a_trajectory_has_one_first_error_and_labels_can_be_withdrawn(load, reviewer, tmp_path):
    load(write_run(tmp_path / "run"))
    steps = reviewer.post("trajectory-reviews/next/").json()["trajectory"]["steps"]

    def label(index, value):
        answer = reviewer.post("step-reviews/", json={"step": steps[index]["id"], "label": value}).json()
        return [each["label"] for each in answer["steps"]]

    assert label(1, "first_error") == ["", "first_error", ""]
    assert label(0, "first_error") == ["first_error", "bad", ""]
    assert label(1, "") == ["first_error", "", ""]
