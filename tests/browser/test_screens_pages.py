from playwright.sync_api import expect

from tests.browser.test_pages import violations


def test_explore_follow_the_graph_merge_and_split(project, visit):
    page = visit("screens/")
    expect(page.get_by_text("No screens yet")).to_be_visible()
    page.keyboard.press("e")
    page.get_by_label("App of").select_option("Notes")
    page.get_by_label("Walks").fill("3")
    page.get_by_role("button", name="Start exploring").click()
    page.get_by_role("link", name="See the screens").click()
    count = project.screens.filter(app="Notes").count()
    expect(page.locator("#graph a")).to_have_count(count)
    assert violations(page) == []
    page.keyboard.press("j")
    expect(page.locator("#peek img")).to_be_visible()
    assert page.locator(".edge.out").count() > 0
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Leads to")).to_be_visible()
    assert violations(page) == []

    with page.expect_navigation():
        page.get_by_role("button", name="Merge in").first.click()
    assert project.screens.filter(app="Notes").count() == count - 1
    page.get_by_role("checkbox", name="Capture").last.check()
    page.get_by_role("button", name="Split the selected").click()
    expect(page.get_by_role("heading", name="1 capture", exact=True)).to_be_visible()
    assert project.screens.filter(app="Notes").count() == count
