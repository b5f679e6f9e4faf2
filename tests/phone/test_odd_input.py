from random import Random

import pytest

from apps.emulators.phone import Phone, display
from apps.emulators.phone.installed import APPS
from tests.phone.hands import MENU, data, labels, opened, random_gesture, tap, write

TEXTS = {
    "markup": '<b id="c1">x</b></div><style>*{display:none}</style><img src="picture.png">',
    "template": "{{ 7 * 7 }} {% raw %} {0} %s",
    "quotes": "\"'` &amp; \\ url(picture.png)",
    "scripts": "😀 你好 שלום \u202e e\u0301\x07",
    "lines": "one\r\n\ttwo\n" * 1000,
    "long": "w" * 10_000,
}


@pytest.fixture
def pages(monkeypatch):
    """The HTML of every screen that is laid out."""
    seen, draw = [], display.draw
    monkeypatch.setattr(display, "draw", lambda html, pixels: seen.append(html) or draw(html, pixels=pixels))
    return seen


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_typed_text_stays_text_wherever_it_is_shown(text, pages):
    phone = opened("Notes")
    tap(phone, "Folders", "New folder")
    write(phone, text)
    tap(phone, "Create", "Notes", "New note", "Title")
    write(phone, text)
    tap(phone, "Enter")
    write(phone, text)
    phone.capture()
    tap(phone, "Save")
    note = data(phone, "notes")["notes"]["n7001"]
    assert (note["title"], note["body"]) == (text.strip(), text)
    tap(phone, phone.screen().find("note", key="n7001").label, "More options")
    assert "Move to trash" in labels(phone)
    tap(opened("Larkmart", phone), "Account", "Addresses", "Add address")
    for field in ("Label", "Street", "City"):
        tap(phone, field)
        write(phone, text)
    tap(phone, "Save address")
    assert len(data(phone, "shop")["addresses"]) == 4
    phone.act(MENU)
    assert "Clear all" in [element.label for element in phone.capture().elements]
    for html in pages:
        assert "<b " not in html and "<img" not in html and html.count("<style>") == 1 and len(html) < 80_000


@pytest.mark.parametrize("app", APPS)
def test_random_gestures_break_nothing(app):
    dice, phone = Random(app), Phone()

    def units():
        shop = phone.state["apps"]["shop"]
        sold = [order["items"] for order in shop["orders"].values() if order["status"] != "Cancelled"]
        assert all(product["stock"] >= 0 for product in shop["products"].values())
        return sum(product["stock"] for product in shop["products"].values()) + sum(sum(each.values()) for each in sold)

    at_first = units()
    for number in range(400):
        if number % 20 == 0:
            opened(app, phone)
        action, screen = random_gesture(phone, dice), phone.screen()
        assert all(0 <= each.left < each.right <= 1 and 0 <= each.top < each.bottom <= 1 for each in screen.targets)
        phone.act(action)
        notes, shop = phone.state["apps"]["notes"], phone.state["apps"]["shop"]
        assert all(note["trashed"] or note["folder"] in notes["folders"] for note in notes["notes"].values())
        assert units() == at_first and shop["default_address"] in shop["addresses"]
