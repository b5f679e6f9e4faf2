import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.runs import DONE, step, tap, write_episode, write_run

MARKUP = "<img src=x onerror=alert(1)>{{ 7|add:7 }}</script>"


def violations(page):
    page.wait_for_load_state("networkidle")
    found = Axe().run(page).response["violations"]
    return [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in found]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_pass_axe_and_keep_text_as_text(project, load, export, manager, visit, page, tmp_path, scheme):
    records = [
        step(tap(1, 1), policy_source="weak"),
        step({"action": "type", "text": MARKUP}, policy_source="strong"),
        DONE,
    ]
    write_run(tmp_path / "runs" / "<b>run", MARKUP, records)
    write_episode(tmp_path / "runs" / "episode_1", ["broken", DONE], screenshots=range(3))
    load(tmp_path / "runs")
    export(select="claimed")
    trajectory = project.trajectories.get(goal=MARKUP)
    manager.post("step-reviews/", json={"step": trajectory.steps.get(index=1).pk, "label": "recovery"})
    page.emulate_media(color_scheme=scheme)
    showing_goal = ["tasks/", "trajectories/", f"tasks/{trajectory.task_id}/", f"trajectories/{trajectory.pk}/?step=2"]
    jobs = [f"jobs/{job.pk}/" for job in project.jobs.all()]
    for path in [*showing_goal, *jobs, "", "import/", "datasets/", "jobs/", "/", "/account/", "/login/"]:
        assert violations(visit(path)) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280, path
        if path in showing_goal:
            expect(page.locator("main").get_by_text(MARKUP).first).to_be_visible()


@pytest.mark.parametrize(
    "path", ["", "tasks/", "trajectories/", "screens/", "live/", "rate/", "review/", "datasets/", "jobs/"]
)
def test_an_empty_page_offers_the_next_step(visit, path):
    expect(visit(path).locator(".empty:visible a.button").first).to_be_visible()


def test_an_unclear_column_is_picked_on_the_page(project, visit, tmp_path):
    (tmp_path / "ideas.csv").write_text("english,french\nOpen the clock app.,Ouvre une horloge maintenant.\n")
    page = visit("import/")
    page.set_input_files("[type=file]", tmp_path / "ideas.csv")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Which column holds")).to_be_visible()
    assert violations(page) == []
    page.get_by_role("radio", name="french").check()
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_text("new task")).to_contain_text("1")
    assert project.tasks.get().instruction == "Ouvre une horloge maintenant."


def test_a_token_is_made_and_revoked_on_the_page(visit, manager):
    page = visit("/account/")
    page.get_by_label("What the token is for").fill("script")
    page.keyboard.press("Enter")
    expect(page.locator("#token")).to_contain_text("om_")
    page.reload()
    with page.expect_navigation():
        page.get_by_role("row", name="script").get_by_role("button", name="Revoke").click()
    assert [token.name for token in manager.user.tokens.all()] == ["test"]
