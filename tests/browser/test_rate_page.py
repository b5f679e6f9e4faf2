from playwright.sync_api import expect

from apps.tasks.identity import Draft
from apps.tasks.services import tasks_add
from tests.product import wait_for


def decisions(project):
    return list(project.tasks.order_by("id").values_list("decision", flat=True))


def showing(page, number):
    expect(page.locator("#instruction")).to_have_text(f"Open Notes item number {number}.")
    expect(page.locator("#instruction")).to_be_visible()


def test_keys_rate_decide_skip_undo_and_edit(project, add_tasks, visit):
    ids = add_tasks(5)
    page = visit("rate/")
    for number, keys in enumerate(("19u255", "a", "x", "s")):
        showing(page, number)
        page.keyboard.type(keys)
    showing(page, 4)
    page.keyboard.type("uu")
    showing(page, 2)
    page.wait_for_url(f"**/tasks/{ids[2]}/")
    page.keyboard.type("e Now <b>a</b>.\n")
    expect(page.locator("#instruction")).to_have_text("Open Notes item number 2. Now <b>a</b>.")
    page.keyboard.type("531")
    showing(page, 3)
    wait_for(lambda: decisions(project) == ["accepted", "accepted", "rejected", "", ""])
    assert project.tasks.get(pk=ids[0]).complexity == 2 and project.tasks.get(pk=ids[2]).clarity == 3
    assert project.tasks.get(pk=ids[2]).instruction.endswith("Now <b>a</b>.")


def test_the_judges_scores_are_shown_only_after_the_rating(project, visit):
    tasks_add(
        project, [Draft(text, judge={"complexity": 1, "clarity": 2, "reasonableness": 3}) for text in ("One.", "Two.")]
    )
    page = visit("rate/")
    expect(page.locator("#instruction")).to_have_text("One.")
    expect(page.get_by_text("judge model")).to_have_count(0)
    page.keyboard.type("555")
    expect(page.locator("#last")).to_contain_text("judge model 1 · 2 · 3")


def test_a_save_that_fails_is_shown_and_survives_a_reload(project, add_tasks, visit):
    add_tasks(3)
    page = visit("rate/")
    showing(page, 0)
    page.route("**/task-reviews/", lambda route: route.abort())
    page.keyboard.type("ax")
    expect(page.locator("#alerts")).to_contain_text("Retrying")
    assert decisions(project) == ["", "", ""]
    page.reload()
    expect(page.locator("#alerts")).to_contain_text("unsaved work (2)")
    page.unroute("**/task-reviews/")
    expect(page.locator("#alerts")).to_be_empty()
    wait_for(lambda: decisions(project) == ["accepted", "rejected", ""])
    page.errors.clear()


def test_lists_filter_by_url_and_review_in_bulk(project, add_tasks, visit):
    add_tasks(2, "Clock")
    add_tasks(60)
    page = visit("tasks/")
    page.keyboard.type("jjx")
    with page.expect_navigation():
        page.get_by_role("button", name="Accept").click()
    with page.expect_navigation():
        page.get_by_label("App", exact=True).select_option("Notes")
    assert page.url.endswith("tasks/?app=Notes")
    page.get_by_label("Select this page").check()
    page.get_by_label("all 60 that match").check()
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Reject").click()
    assert decisions(project) == ["", "accepted"] + ["rejected"] * 60


def test_a_task_opened_by_its_address_is_claimed(add_tasks, visit, reviewer):
    (task,) = add_tasks(1)
    page = visit(f"tasks/{task}/")
    expect(page.locator("#left")).to_have_text("1 left")
    assert reviewer.post("task-reviews/next/").status_code == 204


def test_a_list_of_rated_tasks_can_be_gone_through_again(project, add_tasks, visit, manager):
    ids = add_tasks(4)
    manager.post("task-reviews/bulk/", json={"ids": [ids[0], ids[1], ids[3]], "value": "accepted"})
    page = visit(f"tasks/{ids[1]}/?decision=accepted")
    showing(page, 1)
    page.keyboard.press("x")
    showing(page, 3)
    page.keyboard.press("x")
    expect(page.get_by_text("No task is waiting")).to_be_visible()
    page.keyboard.press("u")
    wait_for(lambda: decisions(project) == ["accepted", "rejected", "", "accepted"])
