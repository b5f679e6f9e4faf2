import io

import pytest
from PIL import Image

from apps.emulators.actions import Action
from apps.emulators.device import Refused
from apps.emulators.elements import element_at
from apps.emulators.phone import Phone
from tests.phone.hands import BACK, DOWN, ENTER, HOME, MENU, UP, aim, data, form, hold, labels, opened, tap, write


def top_of(phone, label):
    return next(element.top for element in phone.capture().elements if element.label == label)


def editing(text=""):
    phone = opened("Notes")
    tap(phone, "New note", "Title")
    write(phone, text)
    return phone


def test_a_new_phone_shows_the_launcher_as_a_full_size_jpeg():
    phone = Phone()
    phone.reset()
    seen = phone.observe()
    image = Image.open(io.BytesIO(seen.image))
    assert (image.format, image.size, seen.size) == ("JPEG", (1080, 2400), (1080, 2400))
    assert {"Notes", "Larkmart", "Settings", "Back", "Home", "Recent apps"} <= {each.label for each in seen.elements}
    assert seen == phone.capture() == Phone().capture()
    assert phone.verify() is None


def test_back_closes_the_keyboard_then_the_page_then_the_app():
    phone = opened("notes")
    tap(phone, "Search notes")
    for gone in ("Space", "Navigate up", "New note"):
        assert gone in labels(phone)
        phone.act(BACK)
        assert gone not in labels(phone)
    assert "Larkmart" in labels(phone)


def test_an_app_keeps_its_place_until_it_is_closed_in_recents():
    phone = opened("SETTINGS")
    tap(phone, "Display")
    phone.act(HOME)
    tap(phone, "Notes", "Recent apps", "Settings")
    assert "Dark theme" in labels(phone)
    phone.act(MENU)
    tap(phone, "Close Settings")
    assert "Settings" not in labels(phone)
    tap(phone, "Clear all", "Settings")
    assert "Search settings" in labels(phone)


def test_a_swipe_scrolls_by_its_own_length_and_stops_at_the_ends():
    phone = opened("Settings")
    first = top_of(phone, "Battery")
    phone.act(Action("swipe", (0.5, 0.6), (0.5, 0.55)))
    assert top_of(phone, "Battery") == pytest.approx(first - 0.05)
    phone.act(DOWN)
    end = phone.snapshot()
    phone.act(DOWN)
    assert phone.snapshot() == end and "About phone" in labels(phone)
    phone.act(UP)
    assert top_of(phone, "Battery") == first


def test_a_page_that_gets_shorter_leaves_no_gap():
    phone = opened("Larkmart")
    tap(phone, "Search products")
    write(phone, "t")
    phone.act(Action("swipe", (0.5, 0.6), (0.5, 0.1)))
    assert phone.screen().scroll == 400
    write(phone, "ent")
    assert phone.screen().scroll == 0 and "Ridge Tent" in labels(phone)


@pytest.mark.parametrize(
    "action",
    [
        Action("wait", seconds=3),
        Action("answer", text="4"),
        Action("terminate", status="success"),
        Action("click", (0.5, 0.01)),
        Action("type", text="no field has the focus"),
        Action("key", text="del"),
        Action("swipe", (0.2, 0.5), (0.8, 0.5)),
        Action("open", text="Notes"),
        ENTER,
        UP,
    ],
)
def test_an_action_that_meets_nothing_changes_nothing_not_even_a_toast(action):
    phone = editing("Kept")
    tap(phone, "Save")
    before = phone.snapshot()
    phone.act(action)
    assert phone.snapshot() == before and "Note saved" in labels(phone)


@pytest.mark.parametrize("action", [Action("open", text="Camera"), Action("key", text="KEYCODE_POWER")])
def test_an_unknown_app_or_key_is_refused_by_name(action):
    phone = opened("Notes")
    before = phone.snapshot()
    with pytest.raises(Refused, match=action.text):
        phone.act(action)
    assert phone.snapshot() == before


def test_keys_on_the_screen_and_by_name_edit_the_field():
    phone = editing()
    tap(phone, "Shift", "H", "i", "x", "Backspace", "Space", "Symbols", "4")
    for name in ("KEYCODE_A", "keycode_del", "2"):
        phone.act(Action("key", text=name))
    tap(phone, "Enter")
    write(phone, "one")
    phone.act(ENTER)
    assert (form(phone)["title"], form(phone)["body"]) == ("Hi 42", "one\n")


def test_typing_at_a_point_taps_first_and_adds_no_enter():
    phone = editing("Title")
    phone.act(Action("type", aim(phone, "Note text").point, text=" as is "))
    assert (form(phone)["title"], form(phone)["body"]) == ("Title", " as is ")


def test_a_long_press_selects_the_text_so_that_typing_replaces_it():
    phone = editing("Old")
    hold(phone, "Title")
    write(phone, "New")
    assert form(phone)["title"] == "New"


def test_the_clipboard_carries_text_between_apps():
    phone = editing("tent")
    tap(phone, "Select all", "Cut")
    assert form(phone)["title"] == ""
    tap(opened("Larkmart", phone), "Search products", "Paste")
    assert "Ridge Tent" in labels(phone)
    tap(phone, "Clear text")
    assert form(phone)["query"] == ""


def test_the_keyboard_never_hides_the_field_in_use():
    phone = editing()
    tap(phone, "Note text")
    write(phone, "line\n" * 40)
    screen = phone.screen()
    assert screen.scroll > 0 and screen.find("field", name="body").box.bottom <= screen.viewport.bottom


def test_a_dialog_keeps_taps_from_the_page_behind_it():
    phone = opened("Settings")
    tap(phone, "Display")
    behind, before = aim(phone, "Brightness"), data(phone, "settings")
    tap(phone, "Wallpaper")
    assert element_at(phone.capture().elements, behind.point).label == "Dismiss"
    phone.act(behind)
    assert data(phone, "settings") == before and "Brightness" in labels(phone)


def test_the_digest_leaves_out_the_clock_and_a_snapshot_is_a_copy():
    phone = opened("Settings")
    digest, saved = phone.state_digest(), phone.snapshot()
    tap(phone, "Display")
    assert phone.state_digest() != digest
    phone.act(BACK)
    assert phone.state_digest() == digest and phone.snapshot()["clock"] > saved["clock"]
    phone.restore(saved)
    saved["ui"]["front"] = None
    assert phone.state_digest() == digest
