import json
import shutil
import uuid

import pytest
from django.test import Client

from apps.screens.models import Transition
from tests.imports.walks import BACK, ROW, element, picture, save, write_droidbot, write_walk
from tests.runs import write_run, zipped

FLAT = "state_transfer_explore.json"
KEY = {"event_type": "key", "name": "BACK"}


def added(report):
    return report["transitions"], report["screens"]


def notes(report):
    return [f"{note['path']}: {note['reason']}" for note in report["skipped"] + report["warnings"]]


def transitions(project):
    return list(Transition.objects.filter(walk__project=project).order_by("walk", "index"))


def apps(project):
    assert all(each.screen.app == each.app for each in project.captures.all())
    return dict(project.captures.values_list("package", "app"))


@pytest.mark.parametrize("pack", [lambda folder: folder, zipped])
def test_explorations_are_found_beside_runs_and_task_lists(load, tmp_path, pack):
    root = tmp_path / "all/deep/explore_results"
    write_walk(root, "Notes", ["n:a", "n:b", "n:a"])
    write_walk(root, "Empty", ["n:a"])
    save(root / FLAT, b"not read")
    save(root / "tasks.csv", b"instruction\nOpen the newest note.\n")
    write_droidbot(tmp_path / "all/bot", ["d:a", "d:b"], [("d:a", KEY, "d:b")])
    write_run(tmp_path / "all/runs/0_Notes")
    report = load(pack(tmp_path / "all"))
    assert (added(report), report["tasks"], report["trajectories"], notes(report)) == ((3, 4), 2, 1, [])
    assert added(load(tmp_path / "all")) == added(load(root / FLAT)) == (0, 0)


def test_a_walk_keeps_its_actions_targets_and_base_task(project, load, tmp_path):
    actions = [
        {"action_type": "click", "index": 0},
        {"action_type": "input_text", "index": 0, "text": "café"},
        {"action_type": "scroll", "direction": "down"},
        BACK,
        {"action_type": "click", "index": 99},
    ]
    write_walk(tmp_path, "Notes", [f"n:{n}" for n in range(6)], actions)
    load(tmp_path)
    steps = transitions(project)
    said = ['Tapped "Save".', 'Typed "café".', "Swiped up.", "Pressed Back.", 'Did "click".']
    assert [each.description for each in steps] == said
    assert (steps[0].action, steps[4].action) == ({"kind": "click", "point": [0.3, 0.2]}, None)
    assert steps[0].target == steps[0].before.elements[0] == [0.1, 0.1, 0.5, 0.3, "Save"]
    assert project.walks.values_list("app", "base_task").get() == ("Notes", "NotesTask")


def test_a_capture_belongs_to_the_app_that_it_shows(project, load, tmp_path):
    dialog = "com.android.permissioncontroller"
    write_walk(tmp_path / "a", "Notes", [f"{dialog}:a", "n:a", "c:a", "x:a"])
    write_walk(tmp_path / "a", "Clock", ["c:b", "c:c"])
    write_walk(tmp_path / "a", "Mail", ["a.launcher:a", "x:b"])
    load(tmp_path / "a")
    assert apps(project) == {dialog: dialog, "n": "Notes", "c": "Clock", "x": "x", "a.launcher": "a.launcher"}
    write_walk(tmp_path / "b", "Files", ["x:a", "c:d"])
    assert added(load(tmp_path / "b")) == (1, 1)
    assert (apps(project)["x"], project.captures.filter(app="Clock").count()) == ("Files", 4)
    assert added(load(tmp_path / "a")) == (0, 0)


def test_the_flat_list_stands_in_for_absent_walk_files(project, load, tmp_path):
    for name in "ab":
        save(tmp_path / f"screenshots/{name}.png", picture(name))
    step = {"app": "Notes", "screen_before": "a.png", "screen_after": "b.png", "bbox": element("n")["bbox_pixels"]}
    given = [("1", "LONG_PRESS"), ("1", r"TYPE 'it\'s a \\'"), ("1", "SCROLL UP"), ("2", "PRESS_BACK")]
    report = load(save(tmp_path / FLAT, [step | {"task_id": walk, "action_type": words} for walk, words in given]))
    assert (added(report), project.walks.count(), notes(report)) == ((4, 2), 2, [])
    said = {"Long-pressed the screen 30% across and 20% down.", 'Typed "it\'s a \\".', "Swiped down.", "Pressed Back."}
    assert {each.description for each in transitions(project)} == said


def test_a_task_list_named_like_a_walk_is_a_task_list(load, tmp_path):
    path = save(tmp_path / f"tasks_{uuid.uuid4()}.json", [{"instruction": "Open the newest note."}])
    assert load(path)["tasks"] == 1


def test_damaged_walks_are_named_and_the_rest_is_kept(project, load, tmp_path):
    root = tmp_path / "results"
    write_walk(root, "Cut", ["n:a", "n:b"]).write_text('[{"task')
    path = write_walk(root, "Notes", ["n:a", "n:b", "n:c", "n:d"])
    steps = json.loads(path.read_text())
    steps[1]["screen_after"] = str(save(tmp_path / "outside.png", picture("secret")))
    (root / "screenshots" / steps[2]["screen_after"].rpartition("/")[2]).write_bytes(b"text")
    save(path, [*steps, None])
    report = load(root)
    assert (added(report), len(notes(report))) == ((1, 3), 4)
    for cause in ("not valid JSON", "1 step left out", "outside.png is missing; 1 transition", "not a PNG"):
        assert cause in " ".join(notes(report))
    assert "holds screenshots/" in notes(load(path))[0]


def test_droidbot_events_become_actions(project, load, tmp_path):
    events = [
        {"event_type": "touch", "x": None, "y": None, "view": ROW},
        {"event_type": "scroll", "direction": "DOWN"},
        {"event_type": "set_text", "x": 50, "y": 50, "text": "12.50"},
        {"event_type": "swipe", "start_x": 90, "start_y": 9, "end_x": 10, "end_y": 9},
        {"event_type": "intent", "intent": "am start d/d.Main"},
        {"event_type": None, "named": "RotateDeviceToLandscapeEvent()"},
    ]
    missing = [("gone", KEY, "d:a"), ("d:a", KEY, "gone")]
    write_droidbot(tmp_path, ["d:a", "other:b"], [("d:a", event, "other:b") for event in events] + missing)
    report = load(tmp_path)
    (note,) = notes(report)
    assert added(report) == (6, 2) and "2 of 8 events left out" in note
    steps = transitions(project)
    said = ['Tapped "Wi-Fi".', "Swiped up.", 'Typed "12.50".', "Swiped left.", "Opened d."]
    assert [each.description for each in steps] == [*said, "Turned the phone to landscape."]
    assert steps[1].action == {"kind": "swipe", "point": [0.5, 0.9], "end": [0.5, 0.1]}
    assert steps[0].before.elements == [[0, 0.1, 1, 0.3, "Wi-Fi"], [0.1, 0.1, 0.5, 0.2, "Wi-Fi"]]
    assert apps(project) == {"d": "d", "other": "other"}


def test_kea_has_an_image_for_each_visit_and_may_be_turned(project, load, tmp_path):
    events = [("k:a", {"event_type": "touch", "view": ROW}, "k:a"), ("k:a", KEY, "k:b")]
    write_droidbot(tmp_path, ["k:a", "k:a", "k:a", "k:b"], events, "all_states", (200, 100))
    assert notes(load(tmp_path)) == []
    first, second = transitions(project)
    assert first.action["point"] == [0.375, 0.4]
    assert first.before != first.after == second.before


def test_damaged_droidbot_files_are_named(load, tmp_path):
    root = write_droidbot(tmp_path / "bot", ["d:a", "d:b", "d:c"], [("d:a", KEY, "d:b"), ("d:a", KEY, "d:a")])
    save(root / "states/state_11.json", b"{")
    save(root / "events/event_2024-01-02_000000.json", [])
    (root / "states/screen_10.png").unlink()
    (root / "states/screen_10.png").symlink_to(save(tmp_path / "outside.png", picture("secret")))
    report = load(root)
    assert (added(report), len(notes(report))) == ((1, 1), 3)
    for cause in ("state_11.json is not valid JSON", 'no "event"', "leads outside"):
        assert cause in " ".join(notes(report))
    shutil.rmtree(root / "states")
    assert "no readable state" in notes(load(root))[0]


def test_the_command_and_the_job_page_count_screens(project, product, manager, tmp_path):
    write_walk(tmp_path, "Notes", ["n:a", "n:b"])
    assert (
        f"Added 1 transition and 2 screens to {project.name}."
        in product.run("import", tmp_path, "--project", project.name)[0].stdout
    )
    (client := Client(SERVER_NAME="localhost")).force_login(manager.user)
    page = client.get(f"{project.get_absolute_url()}jobs/{project.jobs.get().pk}/").text
    assert f'href="{project.get_absolute_url()}screens/"><b>2</b>new screens' in page
    assert "<b>1</b>new transition<" in page and "already had" not in page
