"""Watching and steering rollouts in the browser."""

import re

import pytest
from playwright.sync_api import expect

from apps.emulators.actions import Action
from tests.agents import HOME, solution
from tests.browser.test_pages import MARKUP, violations


def frames(page):
    return page.locator("#strip button")


def perform(page, action):
    """As a person would: with the mouse on the screen, or the keyboard."""
    box = page.locator("#after").bounding_box()

    def at(point):
        return box["x"] + point[0] * box["width"], box["y"] + point[1] * box["height"]

    if action.kind == "type":
        page.keyboard.press("Tab")  # out of the thought
        page.keyboard.type(action.text)
        page.keyboard.press("Enter")
    elif action.kind == "answer":
        page.get_by_label("Text to type").fill(action.text)
        page.get_by_role("button", name="Answer").click()
    elif action.point:
        page.mouse.move(*at(action.point))
        page.mouse.down()
        page.wait_for_timeout(700 if action.kind == "long_press" else 0)
        page.mouse.move(*at(action.end or action.point), steps=3)
        page.mouse.up()
    else:
        page.locator(f"[data-button={action.button}]" if action.button else "[data-status=success]").click()


def test_watch_take_over_finish_by_hand_and_export(project, phone_tasks, visit, export, manager):
    task = next(each for each in phone_tasks(12) if "type" in [action.kind for action in solution(each)[3:]])
    page = visit(f"rollout/?tasks={task.pk}&strategy=expert&pace=2")
    expect(page.locator("#count")).to_have_text("1 task of those you selected, 1 episode")
    page.get_by_role("button", name="Start and watch").click()
    expect(page.locator("#live .phone")).to_contain_text(task.instruction)
    page.locator("#live .phone").click()
    expect(frames(page).first).to_be_visible()
    page.keyboard.press("t")
    expect(page.get_by_text("Click, hold, drag or type")).to_be_visible()

    taken = [Action.from_json(step.action) for step in project.trajectories.get().steps.order_by("index")]
    expect(frames(page)).to_have_count(len(taken))
    rest = [HOME, *solution(task, [*taken, HOME])]
    for number, action in enumerate(rest, 1):
        page.get_by_label("Your thought").fill(f"Thought number {number}.")
        perform(page, action)
        expect(frames(page)).to_have_count(len(taken) + number)
        expect(page.locator("#thought")).to_have_value("")
    expect(page.locator("#about")).to_contain_text("verifier: pass")

    dataset = export()
    by_hand = [index for index, sample in enumerate(dataset.manifest["samples"]) if sample["author"] == "human"]
    thoughts = [dataset.reply(index).splitlines()[0] for index in by_hand]
    assert thoughts == [f"Thought: Thought number {number}." for number in range(1, len(rest) + 1)]
    page.keyboard.press("r")
    expect(page.get_by_role("button", name="Approve")).to_be_visible()


def test_a_reconnect_in_mid_episode_leaves_no_gap(task, paused, visit, page):
    lines, is_cut = [], False
    page.route_web_socket(
        re.compile("/live/"), lambda line: line.close() if is_cut else lines.append((line, line.connect_to_server()))
    )
    live = paused()
    visit(f"live/{live.id}/")
    expect(page.get_by_text("Paused before")).to_be_visible()
    page.keyboard.press(".")
    expect(frames(page)).to_have_count(1)
    is_cut = True
    lines[0][0].close()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    live.order("step")
    live.order("step")
    live.reach(3)
    expect(frames(page)).to_have_count(1)
    is_cut = False
    expect(frames(page)).to_have_text(["s1", "s2", "s3"])
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    page.keyboard.press("p")
    expect(frames(page)).to_have_text([f"s{number}" for number in range(1, len(solution(task)) + 1)])


def test_a_socket_left_idle_for_15_seconds_still_delivers(task, paused, visit, page):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    live = paused()
    visit(f"live/{live.id}/")
    expect(page.get_by_text("Paused before")).to_be_visible()
    page.wait_for_timeout(15_000)
    pushed = []
    sockets[0].on("framereceived", lambda text: pushed.append(text))
    live.order("step")
    expect(frames(page)).to_have_count(1)
    # The order and the step came as two messages, so through the channel layer and not in one refresh.
    assert len(sockets) == 1 and not sockets[0].is_closed() and any('"steps_allowed":1' in text for text in pushed)


def test_fork_by_hand_and_compare(project, task, roll, visit, member):
    roll(expert="scripted")
    parent = project.trajectories.get()
    page = visit(f"trajectories/{parent.pk}/?step=2", member("reviewer"))
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    page.keyboard.press("k")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Click, hold, drag or type")).to_be_visible()
    perform(page, Action("swipe", (0.5, 0.7), (0.5, 0.4)))
    expect(page.locator("#step")).to_contain_text("Swiped up.")
    perform(page, Action("long_press", (0.5, 0.5)))
    expect(page.locator("#step")).to_contain_text("Long-pressed")
    page.get_by_role("button", name="Give up").click()
    expect(page.locator("#compare")).to_be_visible()
    page.keyboard.press("v")
    expect(page.get_by_text("They part at step 2")).to_be_visible()
    expect(page.locator(".side .step")).to_contain_text(
        [re.compile("Step 2 of.*strong"), re.compile("Step 2 of 4.*human")]
    )
    page.keyboard.press("End")
    expect(page.locator(".side .screen img")).to_have_count(2)
    expect(page.locator(".side").nth(1).locator(".check.fail").first).to_be_visible()


def test_keys_and_the_wheel_reach_the_phone_in_hand_and_none_is_lost(project, task, paused, visit):
    live = paused()
    page = visit(f"live/{live.id}/")
    expect(page.get_by_text("Paused before")).to_be_visible()
    page.keyboard.press("t")
    expect(page.get_by_text("Click, hold, drag or type")).to_be_visible()
    page.keyboard.type("the cat. p")
    for key in ("Enter", "Backspace", "Backspace", "Enter"):
        page.keyboard.press(key)
    expect(frames(page)).to_have_count(4)
    page.locator("#after").hover()
    page.mouse.wheel(0, 120)
    expect(page.locator("#step")).to_contain_text("Swiped up.")
    actions = project.trajectories.get().steps.order_by("index").values_list("action", flat=True)
    assert [each.get("text") or each.get("button") for each in actions] == ["the cat. p", "del", "del", "Enter", None]
    page.get_by_role("button", name="Hand back").click()
    expect(page.locator("#about")).to_contain_text("verifier: pass")


def test_a_new_project_goes_from_nothing_to_a_watched_rollout(project, visit):
    page = visit("")
    page.locator("[name=count]").fill("3")
    page.get_by_role("button", name="Make tasks").click()
    page.get_by_role("link", name="Roll out").click()
    expect(page.locator("#count")).to_have_text("3 tasks, 3 episodes")
    page.get_by_role("button", name="Start and watch").click()
    expect(page.locator(".phone .tag.pass")).to_have_count(3)


def test_the_demo_button_starts_a_paced_rollout(project, phone_tasks, visit, paused):
    phone_tasks(6)
    project.is_demo = True
    project.save()
    page = visit("")
    page.get_by_role("button", name="Watch a rollout").click()
    expect(page.locator("#live .phone")).to_have_count(6)
    expect(page.locator(".phone .by-s").first).to_be_visible()
    assert project.jobs.latest("id").options["pace"] > 1


def test_prompts_and_rewrites_from_their_pages(project, task, roll, visit, model, endpoint):
    roll(expert="scripted")
    name = endpoint()
    page = visit("prompts/?name=rewrite-thought")
    page.get_by_label("System message").fill("\nThink aloud.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Use the default")).to_be_visible()
    expect(page.get_by_label("System message")).to_have_value("\nThink aloud.")
    visit("trajectories/?state=succeeded").get_by_role("link", name="Rewrite these").click()
    page.get_by_label("Endpoint").select_option(name)
    page.get_by_role("button", name="Rewrite").click()
    expect(page.get_by_role("link", name="Export with the rewrites")).to_be_visible()
    assert model.requests[1].system == "\nThink aloud."


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_live_pages_pass_axe_and_keep_text_as_text(project, task, roll, paused, endpoint, manager, visit, page, scheme):
    manager.patch(f"tasks/{task.pk}/", json={"instruction": MARKUP})
    endpoint()
    job = roll("intervention", expert="scripted", learner="scripted-learner")
    done = project.trajectories.get()
    live = paused()
    live.order("take_over")
    live.act(HOME, thought=MARKUP)
    page.emulate_media(color_scheme=scheme)
    showing_goal = ["live/", f"live/{live.id}/", f"trajectories/{done.pk}/compare/{done.pk}/"]
    showing_goal += [f"trajectories/{done.pk}/?step=99", f"rollout/?fork={done.steps.first().pk}"]
    for path in [*showing_goal, "rollout/", "rewrite/", "prompts/", f"jobs/{job.pk}/", f"jobs/{job.pk - 1}/"]:
        visit(path)
        if path in showing_goal:
            expect(page.locator("main").get_by_text(MARKUP).first).to_be_visible()
        assert violations(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280, path
