import json
import shutil

import pytest

from apps.trajectories.models import Step, StepRevision
from tests.runs import DONE, screen, step, tap, write_episode, write_merged, write_run

NOTHING = (0, 0, 0)


def added(report):
    return report["tasks"], report["trajectories"], report["steps"]


def steps_of(project):
    return list(Step.objects.filter(trajectory__project=project).order_by("trajectory__name", "index"))


def test_a_run_keeps_its_authors_replies_monitor_and_bytes(project, load, reviewer, tmp_path):
    fired = {"checked": True, "should_intervene": True, "reason": "Wrong app.", "summary": "off course"}
    records = [
        step(tap(100, 100), 0, policy_source="weak"),
        step(tap(500, 500), 1, policy_source="strong", intervention_triggered=True, monitor_output=fired),
        step(DONE, 2, policy_source="strong"),
    ]
    folder = write_run(
        tmp_path / "7_Notes", steps=records, boxes={"Page": (0, 0, 270, 600), "Save": (100, 250, 200, 350)}
    )
    assert added(load(folder, model="big-model")) == (1, 1, 3)
    shown = reviewer.get(f"trajectories/{project.trajectories.get().pk}/").json()
    assert (shown["authors"], shown["interventions"], shown["decided_by"], shown["outcome"]) == (
        "wss",
        1,
        "claimed",
        True,
    )
    first, second, _ = shown["steps"]
    assert (first["model"], second["model"]) == ("", "big-model")
    assert second["reply"] == records[1]["response"]
    assert second["action"] == {"kind": "click", "point": [0.5, 0.5]}
    assert (second["description"], second["monitor"]["reason"]) == ('Tapped "Save".', "Wrong app.")
    original = reviewer.get(reviewer.base_url.join(second["image"]["original"]))
    assert original.content == (folder / "screenshot_step1.png").read_bytes()


def test_identity_comes_from_content_not_from_folder_names(load, tmp_path):
    first = write_run(tmp_path / "a" / "0_Notes")
    assert added(load(first)) == (1, 1, 3)
    assert added(load(first)) == NOTHING
    assert added(load(first / "result.json")) == NOTHING
    assert added(load(shutil.copytree(first, tmp_path / "renamed"))) == NOTHING
    assert added(load(write_run(tmp_path / "b" / "0_Notes", looks=["other", "screens", "here"]))) == (0, 1, 3)
    assert added(load(write_run(tmp_path / "c" / "0_Notes", goal="Another goal."))) == (1, 1, 3)


def test_naming_a_result_file_imports_nothing_else_from_its_folder(load, tmp_path):
    folder = write_run(tmp_path / "run")
    write_run(folder / "nested", goal="Something else.")
    (folder / "tasks.csv").write_text("instruction\nOpen the clock app.\n")
    assert added(load(folder / "result.json")) == (1, 1, 3)


@pytest.mark.parametrize("merged_first", [False, True])
def test_a_refined_file_adds_to_the_trajectory_that_it_repeats(project, load, tmp_path, merged_first):
    answer = {"action": "answer", "text": "3"}
    folder = write_run(tmp_path / "0_Notes", steps=[tap(1, 2), answer, answer])
    merged = write_merged(tmp_path / "merged.json", [folder], conclusion="Short.", thinking_refine="Long.")
    records = json.loads(merged.read_text())
    del records[0]["trajectory"][2]  # merging keeps only the first closing answer
    merged.write_text(json.dumps(records))
    for path in (merged, folder, merged) if merged_first else (folder, merged, merged):
        load(path)
    assert project.trajectories.get().step_count == 3
    assert [(each.thought, each.rewritten_thought) for each in steps_of(project)][:2] == [
        ("Thought 0.", "Long."),
        ("Thought 1.", "Long."),
    ]
    assert StepRevision.objects.filter(step__trajectory__project=project).count() == 4


def test_a_refined_file_without_its_images_still_finds_its_trajectory(load, tmp_path):
    folder = write_run(tmp_path / "runs" / "0_Notes")
    merged = write_merged(tmp_path / "merged.json", [folder], thinking_refine="Long.")
    assert "screenshot_step0.png is missing" in load(merged)["skipped"][0]["reason"]
    load(folder)
    report = load(merged, coordinates="")
    assert (added(report), report["rewrites"], report["warnings"]) == (NOTHING, 3, [])


def test_broken_episodes_are_reported_and_the_rest_go_in(project, load, tmp_path):
    runs = tmp_path / "runs"
    write_run(runs / "good")
    write_run(runs / "gave_up", "Give up.", [tap(1, 1), {"action": "terminate", "status": "failure"}])
    write_run(runs / "garbled", "Garble.", [tap(1, 1), {"response": "<tool_call>{oops\0"}, DONE])
    write_run(runs / "outage", "Lose the model.", [tap(1, 1), {"response": None, "summary": "timed out"}])
    (write_run(runs / "cut_json", "Cut.") / "result.json").write_text('{"goal": "Cu')
    (write_run(runs / "no_goal", "Nameless.") / "result.json").write_text('{"trajectory": [{}]}')
    (runs / "crashed").mkdir()
    (runs / "crashed" / "error.txt").write_text("Traceback")
    report = load(runs)
    assert added(report) == (4, 4, 10)
    reasons = {note["path"]: note["reason"] for note in report["skipped"]}
    assert reasons.keys() == {"runs/cut_json", "runs/no_goal", "runs/crashed"}
    assert "not valid JSON" in reasons["runs/cut_json"] and "no goal" in reasons["runs/no_goal"]
    assert {
        "path": "runs/garbled",
        "reason": "step 2 is kept as an invalid step: the tool call is not valid JSON",
    } in report["warnings"]
    outcomes = {each.name: (each.outcome, each.is_error) for each in project.trajectories.all()}
    assert outcomes == {
        "good": (True, False),
        "gave_up": (False, False),
        "garbled": (True, False),
        "outage": (None, True),
    }


def test_a_damaged_screenshot_costs_one_step_until_the_run_is_imported_whole(project, load, export, tmp_path):
    folder = write_run(tmp_path / "run")
    image = folder / "screenshot_step1.png"
    whole = image.read_bytes()
    image.write_bytes(whole[: len(whole) // 2])
    assert "damaged image" in load(folder)["warnings"][0]["reason"]
    assert export(select="claimed").left_out == {"no_screenshot": 1}
    image.write_bytes(whole)
    assert added(load(folder)) == NOTHING
    assert len(export(select="claimed").rows) == 3


def test_no_effect_means_equal_pixels_below_the_status_bar(project, load, tmp_path):
    typing, waiting = {"action": "type", "text": "a"}, {"action": "wait"}
    load(
        write_run(tmp_path / "run", steps=[tap(1, 1), tap(2, 2), typing, waiting, tap(3, 3), tap(4, 4)], looks="aaaaab")
    )
    assert [each.had_effect for each in steps_of(project)] == [False, True, False, True, True, True]


def test_episode_folders_flag_cut_goals_and_never_merge_them(project, load, tmp_path):
    name = "Delete_the_following_notes_from_the_notes_app:_Sho"
    for parent in "ab":
        write_episode(tmp_path / "all" / parent / name, [tap(1, 2), DONE])
    write_episode(tmp_path / "all" / "Turn_on_the_torch.", [DONE])
    write_episode(tmp_path / "all" / "episode_12", [DONE])
    (write_episode(tmp_path / "all" / "episode_13", [DONE]) / "goal.txt").write_text("Mute the_phone.\n")
    report = load(tmp_path / "all")
    assert (added(report), report["cut_goals"]) == ((5, 5, 7), 3)
    assert {*project.tasks.filter(is_cut=False).values_list("instruction", flat=True)} == {
        "Turn on the torch.",
        "Mute the_phone.",
    }
    assert added(load(tmp_path / "all")) == NOTHING


def test_episode_folders_keep_malformed_steps_and_warn_of_surplus_screenshots(project, load, tmp_path):
    lines = [tap(1, 2) | {"explain": "Open it."}, '{"name": "long_press", "coordinate": [1, 2]}', "not json", DONE]
    write_episode(tmp_path / "all" / "Open_it", lines, screenshots=range(6))
    write_episode(tmp_path / "all" / "Counted_from_one", [tap(1, 2), DONE], screenshots=[1, 2])
    (write_episode(tmp_path / "all" / "No_actions", [DONE]) / "action.jsonl").unlink()
    report = load(tmp_path / "all")
    assert [(bool(each.action), each.conclusion) for each in steps_of(project)] == [
        (True, "Open it."),
        (False, ""),
        (False, ""),
        (True, ""),
    ]
    assert "6 screenshots for 4 actions" in report["warnings"][0]["reason"]
    assert sorted(note["path"] for note in report["skipped"]) == ["all/Counted_from_one", "all/No_actions"]


def test_an_image_path_cannot_leave_the_imported_folder(project, load, tmp_path):
    (tmp_path / "private.png").write_bytes(screen("private"))
    folder = write_run(tmp_path / "runs" / "0_Notes")
    records = json.loads(write_merged(tmp_path / "runs" / "merged.json", [folder]).read_text())
    records[0]["trajectory"][0]["image"] = "../private.png"
    (tmp_path / "runs" / "merged.json").write_text(json.dumps(records))
    (folder / "screenshot_step1.png").unlink()
    (folder / "screenshot_step1.png").symlink_to(tmp_path / "private.png")
    report = load(tmp_path / "runs" / "merged.json")
    assert [bool(each.screenshot_id) for each in steps_of(project)] == [False, False, True]
    assert all("outside the imported folder" in note["reason"] for note in report["warnings"])


def test_a_folder_of_nothing_known_fails_and_says_so(try_import, tmp_path):
    (tmp_path / "photo.gif").write_bytes(b"GIF89a")
    (tmp_path / "notes.txt").write_text("These are not tasks.\n")
    job = try_import(tmp_path)
    assert job.status == "failed"
    assert "Found no runs" in job.error and "notes.txt" in job.error


def test_a_cut_goal_stays_cut_when_its_folder_is_copied_or_zipped(project, load, tmp_path):
    name = "Delete_the_following_notes_from_the_notes_app:_Sho"
    for copy in (f"{name} (1)", name.replace(":", "")):
        load(write_episode(tmp_path / copy, [DONE]))
    load(shutil.make_archive(tmp_path / "timer_run_final", "zip", write_episode(tmp_path / "any", [DONE])))
    assert list(project.tasks.values_list("is_cut", flat=True)) == [True] * 3
