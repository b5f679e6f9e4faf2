import hashlib
import json
import shutil

import pytest

from apps.screens.models import Transition


def members(project):
    return {frozenset(each.captures.values_list("screenshot__sha256", flat=True)) for each in project.screens.all()}


@pytest.mark.parametrize("left_out", ["nothing", "trajectories"])
def test_openmobiles_exploration_gives_its_own_screens(project, shared, load, tmp_path, left_out):
    fixtures = shared / "fixtures/openmobile"
    root = shutil.copytree(fixtures / "explore_results", tmp_path / "results", ignore=shutil.ignore_patterns(left_out))
    report = load(root, coordinates="")
    assert (report["transitions"], report["skipped"], report["warnings"]) == (23, [], [])
    expected = {
        frozenset(
            hashlib.sha256((root / "screenshots" / name).read_bytes()).hexdigest() for name in each["similar_images"]
        )
        for each in json.loads((fixtures / "output/demo/unique_screen_demo.json").read_text())
    }
    assert not Transition.objects.filter(walk__project=project, action=None).exists()
    # The flat list has no elements, so it cannot tell when a walk strays.
    assert (report["screens"], members(project)) == (10 if left_out == "nothing" else 13, expected)
    if left_out == "nothing":
        assert set(project.screens.values_list("app", flat=True)) == {"Clock", "Markor", "com.example.launcher"}
    assert [load(root)[key] for key in ("transitions", "screens")] == [0, 0]


@pytest.mark.parametrize(
    ("name", "app", "events", "lacking", "states"),
    [
        ("droidbot-a2dp", "a2dp.Vol", 43, 5, 16),
        ("droidbot-yelp", "com.yelp.android", 35, 7, 15),
        ("kea-myexpenses", "org.totschnig.myexpenses.debug", 15, 2, 16),
    ],
)
def test_droidbot_and_kea_output(project, shared, load, name, app, events, lacking, states):
    report = load(shared / "data" / name, coordinates="")
    assert (report["transitions"], report["skipped"], project.walks.get().app) == (events - lacking, [], app)
    (reason,) = [note["reason"] for note in report["warnings"] if "LICENSE" not in note["reason"]]
    assert reason.startswith(f"{lacking} of {events} events left out")
    assert 0 < report["screens"] <= project.captures.count() <= states
    assert all(capture.elements for capture in project.captures.all())
    assert [load(shared / "data" / name)[key] for key in ("transitions", "screens")] == [0, 0]
