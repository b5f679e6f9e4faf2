import pytest
from playwright.sync_api import expect

from apps.endpoints.keys import key_open
from apps.endpoints.models import Endpoint
from apps.endpoints.services import endpoint_add
from apps.endpoints.trial import endpoint_test
from tests.browser.test_pages import MARKUP, violations
from tests.endpoints.asking import KEY, refusal
from tests.model_server import ModelServer


@pytest.fixture
def model():
    Endpoint.objects.all().delete()
    with ModelServer(lambda request: f"Green. {MARKUP}") as server:
        yield server


def test_an_endpoint_is_added_by_keyboard_then_edited_and_removed(model, visit, member):
    page = visit("/endpoints/", member("admin"))
    assert violations(page) == []
    page.keyboard.press("a")
    for text in ("expert", model.url, "vlm", "qwen35"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.type(KEY)
    page.keyboard.press("Enter")
    row = page.get_by_role("row", name="expert")
    expect(row.get_by_role("status")).to_contain_text(f"120 tokens: Green. {MARKUP}")
    expect(row).to_contain_text("answering")
    assert KEY not in page.content()

    page.get_by_role("button", name="Edit expert").click()
    page.get_by_label("Extra parameters").fill("{top_p")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("not valid JSON")
    page.errors.clear()
    assert violations(page) == []
    page.get_by_label("Extra parameters").fill('{"top_p": 0.5}')
    page.get_by_label("Send a temperature").uncheck()
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    saved = Endpoint.objects.get()
    assert (saved.dialect, saved.extra, saved.send_temperature) == ("qwen35", {"top_p": 0.5}, False)
    assert key_open(saved) == KEY

    page.get_by_role("button", name="Remove expert").click()
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_text("No model is connected yet")).to_be_visible()


@pytest.mark.parametrize(("scheme", "role", "buttons"), [("light", "manager", 0), ("dark", "admin", 4)])
def test_the_list_shows_the_last_error_as_text(model, visit, page, member, scheme, role, buttons):
    model.respond = lambda request: refusal(400, MARKUP)
    endpoint_test(endpoint_add({"name": "w" * 60, "base_url": model.url, "model": "m" * 200}))
    page.emulate_media(color_scheme=scheme)
    visit("/endpoints/", member(role))
    expect(page.get_by_text(MARKUP)).to_be_visible()
    expect(page.locator("main button")).to_have_count(buttons)
    assert violations(page) == []
    assert page.locator("table").evaluate("table => table.offsetWidth <= table.parentElement.clientWidth")
