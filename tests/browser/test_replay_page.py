import pytest
from playwright.sync_api import expect

from tests.product import wait_for
from tests.runs import DONE, PHONE, step, tap, write_episode, write_run


def centre(page, selector):
    """As fractions of the picture."""
    mark, picture = (page.locator(each).bounding_box() for each in (selector, "#before img"))
    return [
        (mark[start] + mark[size] / 2 - picture[start]) / picture[size]
        for start, size in (("x", "width"), ("y", "height"))
    ]


@pytest.fixture
def replay(project, load, visit, tmp_path):
    def show(steps, query="", **options):
        load(write_run(tmp_path / "run", steps=steps, **options))
        trajectory = project.trajectories.get()
        page = visit(f"trajectories/{trajectory.pk}/{query}")
        expect(page.locator("#before img")).to_be_visible()
        return page, trajectory

    return show


@pytest.mark.parametrize("size", [PHONE, PHONE[::-1]], ids=["portrait", "landscape"])
def test_actions_are_drawn_where_they_landed_on_a_wholly_visible_screen(replay, size):
    box = (size[0] * 0.7, 0, size[0] * 0.9, size[1] * 0.2)
    page, _ = replay([tap(769, 70), {"action": "scroll", "direction": "down"}, DONE], size=size, boxes={"Menu": box})
    assert centre(page, "[data-end=point]") == pytest.approx([0.769, 0.07], abs=0.003)
    assert centre(page, ".mark .box") == pytest.approx([0.8, 0.1], abs=0.003)
    picture = page.locator("#before img").bounding_box()
    assert picture["width"] / picture["height"] == pytest.approx(size[0] / size[1], rel=0.01)
    for selector in ("#before img", "#after img", "#strip"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.999)
    page.keyboard.press("ArrowRight")
    assert centre(page, "[data-end=end]")[1] < centre(page, "[data-end=point]")[1]
    expect(page.locator(".said")).to_have_text("Swiped up.")


def test_the_address_names_the_step_and_keys_move_through_it(replay):
    fired = {
        "intervention_triggered": True,
        "monitor_output": {"reason": "<i>Wrong</i> app."},
        "policy_source": "strong",
    }
    page, _ = replay([step(tap(1, 1), policy_source="weak"), tap(2, 2), step(tap(3, 3), **fired), DONE], "?step=2")
    expect(page.locator("#step h2")).to_have_text("Step 2 of 4")
    page.keyboard.press("i")
    expect(page.locator("#step")).to_contain_text("Monitor took over: <i>Wrong</i> app.")
    page.wait_for_url("**/?step=3")
    expect(page.locator("#strip .letter")).to_have_text(["w1", "u2", "s3!", "u4"])
    page.keyboard.press("Space")
    expect(page.locator("#step h2")).to_have_text("Step 4 of 4")
    page.keyboard.press("x")
    expect(page.locator("#sample")).to_contain_text("run_step3")
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    expect(page.locator("#key-list")).to_contain_text("Next intervention")


def test_labels_edits_and_corrections_are_saved(replay):
    page, trajectory = replay([tap(500, 500), tap(2, 2), tap(3, 3), DONE], size=PHONE)
    picture = page.locator("#before img").bounding_box()
    page.locator("[data-end=point]").hover()
    page.mouse.down()
    page.mouse.move(picture["x"] + picture["width"] / 4, picture["y"] + picture["height"] * 3 / 4, steps=3)
    page.mouse.up()
    page.keyboard.type("e Surely.\ngfruc")
    page.get_by_role("combobox", name="Action").select_option("type")
    page.get_by_role("textbox", name="Text", exact=True).fill("007")
    page.keyboard.press("Enter")
    expect(page.locator("#step")).to_contain_text('Typed "007".')
    steps = list(trajectory.steps.order_by("index"))
    assert [each.label for each in steps] == ["good", "first_error", "", ""]
    assert steps[0].corrected_action["point"] == pytest.approx([0.25, 0.75], abs=0.01)
    assert (steps[0].edited_thought, steps[0].edited_conclusion) == ("Thought 0. Surely.", "")
    assert steps[2].corrected_action == {"kind": "type", "text": "007"}


def test_a_cut_goal_and_missing_thoughts_are_said_and_can_be_put_right(project, load, visit, export, tmp_path):
    load(write_episode(tmp_path / "Delete_the_following_notes_from_the_notes_app:_Sho", [tap(1, 2), DONE]))
    expect(visit("trajectories/").locator("tbody")).to_contain_text("goal cut short")
    page = visit("review/")
    expect(page.locator("#about")).to_contain_text("goal cut short")
    expect(page.locator("#about")).to_contain_text("no thoughts")
    page.keyboard.type("tpping.\n")
    expect(page.locator("#about")).not_to_contain_text("goal cut short")
    page.keyboard.press("n")
    expect(page.get_by_text("No trajectory is waiting")).to_be_visible()
    page.keyboard.type("uy")
    wait_for(project.trajectories.filter(human_verdict=True).exists)
    assert "notes app: Shopping." in export(no_thought=True).user(0)


def test_a_viewer_can_replay_but_is_offered_no_review(project, load, visit, member, tmp_path):
    load(write_run(tmp_path / "run"))
    page = visit(f"trajectories/{project.trajectories.get().pk}/", member("viewer"))
    expect(page.locator("#step h2")).to_have_text("Step 1 of 3")
    page.keyboard.type("by")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#step h2")).to_have_text("Step 2 of 3")
    expect(page.get_by_role("button", name="Approve")).to_have_count(0)


def test_an_edit_leaves_anothers_alone_and_undo_puts_back_what_was_there(replay, reviewer):
    page, trajectory = replay([tap(1, 1), tap(2, 2), DONE])
    steps = trajectory.steps.order_by("index")
    reviewer.patch(f"steps/{steps[0].pk}/", json={"thought": "Theirs."})
    page.keyboard.press("e")
    page.get_by_role("textbox", name="Conclusion").fill("Mine.")
    page.keyboard.type("\nffe Oops.\nuu")
    page.keyboard.press("End")
    page.keyboard.press("g")
    wait_for(lambda: steps[2].label)
    assert [each.label for each in steps] == ["first_error", "", "good"]
    assert [(each.edited_thought, each.edited_conclusion) for each in steps] == [
        ("Theirs.", "Mine."),
        ("", ""),
        ("", ""),
    ]


def test_saving_a_cut_goal_unchanged_asks_first(project, load, visit, tmp_path):
    load(write_episode(tmp_path / "episode_1", [DONE]))
    page = visit("review/")
    expect(page.locator("#about")).to_contain_text("goal cut short")
    page.keyboard.type("t\ny")  # the question is dismissed
    wait_for(project.trajectories.filter(human_verdict=True).exists)
    assert project.tasks.get().is_cut
