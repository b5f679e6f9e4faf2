import io

import imagehash
import pytest
from PIL import Image

from apps.core.screenshots import original_read
from apps.emulators.actions import Action
from apps.emulators.phone import Phone
from apps.screens.models import Transition
from apps.screens.walking import walk
from tests import stand_in_android


@pytest.fixture
def explore(manager, finish):
    return lambda **options: finish(manager.post("explorations/", json={"walks": 3, **options}).json())


def members(project):
    groups = {}
    for screen, image in project.captures.values_list("screen", "screenshot__sha256"):
        groups.setdefault(screen, set()).add(image)
    return {frozenset(each) for each in groups.values()}


def test_a_seed_fixes_the_walks_and_a_repeat_adds_nothing(project, product, explore):
    first = product.json("explore", "--project", f"{project.slug}-twin", "--walks", 6)
    stats = product.json("stats", "--project", f"{project.slug}-twin")
    assert (stats["transitions"], stats["screens"]) == (first["transitions"], first["screens"])
    assert first["transitions"] > 30 and first["screens"] > 15
    assert explore(walks=6).result["transitions"] == first["transitions"]
    assert members(project) == members(type(project).objects.get(slug=f"{project.slug}-twin"))
    assert [explore(walks=6).result[name] for name in ("transitions", "screens")] == [0, 0]
    before = members(project)
    assert explore(seed=1).result["screens"] > 0
    assert all(any(old <= new for new in members(project)) for old in before)


def test_a_walk_can_be_retraced_from_its_start_and_its_hashes_are_imagehashs(project, explore):
    explore(app="settings", walks=1)
    stored, phone = project.walks.get(), Phone()
    phone.restore(stored.start)
    for each in stored.transitions.order_by("index"):
        if phone.capture().app != "Settings":
            phone.act(Action("open", text="Settings"))
        phone.act(Action.from_json(each.action))
        image = original_read(each.after.screenshot.sha256, "jpg")
        assert (phone.capture().image, phone.capture().app) == (image, each.after.app)
        assert bytes(each.after.phash).hex() == str(imagehash.phash(Image.open(io.BytesIO(image)), 16))


def test_toggles_count_and_a_capture_belongs_to_the_app_that_it_shows():
    drafts = [walk(Phone(), "Settings", seed, 5, lambda *_: None) for seed in range(40)]
    steps = [
        (draft.captures[each.before], each, draft.captures[each.after])
        for draft in drafts
        for each in draft.transitions
    ]
    assert {before.app for before, _, _ in steps} == {"Settings"}
    assert {after.app for _, _, after in steps} == {"Settings", "Launcher"}
    assert any(each.target and before.elements == after.elements for before, each, after in steps)
    assert all(before is not after for before, _, after in steps)
    assert not {each.target.label for _, each, _ in steps if each.target} & {"Recents", "q", "Space"}


def test_a_device_with_no_state_is_judged_by_its_pixels_and_must_be_told_its_app(explore, manager):
    class Launching(stand_in_android.Android):
        def act(self, action):
            super().act(Action("click", (0.5, 0.1)) if action.kind in ("open", "system_button") else action)

    stand_in_android.prepare()
    by_pixels = walk(Launching(), "Maps", 0, 12, lambda *_: None)
    assert {each.description for each in by_pixels.transitions} == {"Pressed Back."}
    assert "Name the app" in manager.post("explorations/", json={"device": "android"}).json()["detail"]
    assert "there is no Maps" in explore(device="android", app="Maps").error


def test_merging_and_splitting_keep_every_capture_and_transition(project, explore, reviewer, product):
    explore(walks=6)
    first, second = project.screens.filter(app="Notes").order_by("id")[:2]
    moved, before = list(second.captures.values_list("id", flat=True)), members(project)
    merged = reviewer.post(f"screens/{first.pk}/merge/", json={"screen": second.pk}).json()
    assert merged["capture_count"] == first.captures.count() > len(moved) and len(members(project)) == len(before) - 1
    detail = reviewer.get(f"screens/{first.pk}/").json()
    onward = Transition.objects.filter(before__screen=first).exclude(after__screen=first)
    assert sum(each["count"] for each in detail["successors"]) == onward.count()
    shown = product.json("screen", "split", first.pk, *moved, "--project", project.slug)
    assert members(project) == before and shown["screen"]["image"]["original"].count(second.cover.sha256)

    everything, foreign = list(first.captures.values_list("id", flat=True)), project.screens.exclude(app="Notes")[0]
    assert "must stay" in reviewer.post(f"screens/{first.pk}/split/", json={"captures": everything}).json()["detail"]
    assert "not this screen's" in reviewer.post(f"screens/{first.pk}/split/", json={"captures": moved}).json()["detail"]
    for other in (first, foreign):
        assert (
            "not another screen"
            in reviewer.post(f"screens/{first.pk}/merge/", json={"screen": other.pk}).json()["detail"]
        )


def test_mistakes_get_one_line(product):
    assert "Apps: " in product.error("explore", "--project", "never-made", "--app", "Maps")
    assert "no project named" in product.error("screen", "list", "--project", "never-made")
