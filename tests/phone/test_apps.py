import pytest

from apps.emulators.actions import Action
from apps.emulators.phone import Phone
from tests.phone.hands import BACK, ENTER, HOME, aim, data, hold, labels, opened, tap, write


def notes_titled(phone, title):
    return [note for note in data(phone, "notes")["notes"].values() if note["title"] == title]


def with_note(title):
    phone = opened("Notes")
    tap(phone, "New note", "Work", "Title")
    write(phone, title)
    tap(phone, "Save")
    return phone


def test_a_note_goes_to_the_trash_comes_back_and_is_deleted():
    phone = with_note("Errand")
    hold(phone, "Errand")
    tap(phone, "Move to trash")
    assert "Errand" not in labels(phone)
    tap(phone, "Trash", "Errand", "Restore", "Folders", "Work", "Errand", "More options", "Move to trash")
    assert [(note["folder"], note["trashed"]) for note in notes_titled(phone, "Errand")] == [("Work", True)]
    tap(phone, "Navigate up", "Trash", "Errand", "Delete forever", "Delete")
    assert not notes_titled(phone, "Errand")


def test_leaving_a_changed_draft_asks_first():
    phone = with_note("Errand")
    tap(phone, "Errand", "Edit", "Title")
    write(phone, "s")
    tap(phone, "Navigate up", "Keep editing")
    phone.act(BACK)
    tap(phone, "Discard")
    assert notes_titled(phone, "Errand") and not notes_titled(phone, "Errands")


def test_an_empty_note_and_a_full_folder_are_turned_down_with_a_reason():
    phone = opened("Notes")
    before = data(phone, "notes")
    tap(phone, "New note", "Save")
    assert "Write a title or some text first" in labels(phone)
    tap(phone, "Navigate up", "Folders", "Work", "Delete folder")
    assert "Move its notes to another folder first" in labels(phone)
    assert data(phone, "notes") == before


def test_a_checklist_takes_checks_and_drops_items():
    phone = with_note("Errand")
    tap(phone, "Errand")
    for item in ("Stamps", "Glue"):
        tap(phone, "Add checklist item")
        write(phone, item)
        phone.act(ENTER)
    tap(phone, "Stamps", "Remove Glue")
    assert notes_titled(phone, "Errand")[0]["items"] == {"Stamps": True}


@pytest.mark.parametrize(
    "path",
    [
        ("Display", "Dark theme"),
        ("Network & internet", "Airplane mode"),
        ("Bluetooth", "Use Bluetooth"),
        ("Sound & vibration", "Do Not Disturb"),
        ("Battery", "Battery percentage"),
        ("Accessibility", "Bold text"),
    ],
)
def test_a_setting_shows_outside_settings(path):
    phone, plain = opened("Settings"), Phone()
    tap(phone, *path)
    phone.act(HOME)
    plain.restore(phone.snapshot() | {"apps": plain.snapshot()["apps"]})
    assert phone.capture().image != plain.capture().image


def test_a_slider_follows_taps_drags_and_the_volume_keys():
    phone = opened("Settings")
    tap(phone, "Sound & vibration")
    middle = aim(phone, "Media volume")
    levels = []
    for action in (middle, Action("swipe", middle.point, (1, middle.point[1])), Action("key", text="volume_down")):
        phone.act(action)
        levels.append(data(phone, "settings")["media_volume"])
    assert levels == [50, 100, 90]


def test_a_network_takes_only_its_own_password():
    phone = opened("Settings")
    networks = data(phone, "settings")["networks"]
    name = next(name for name, each in networks.items() if each["password"] and not each["saved"])
    tap(phone, "Search settings")
    write(phone, "use wifi")
    tap(phone, "Use Wi-Fi", name)
    write(phone, "guess")
    tap(phone, "Connect")
    assert data(phone, "settings")["network"] != name
    tap(phone, "Clear text")
    write(phone, networks[name]["password"])
    phone.act(ENTER)
    assert data(phone, "settings")["network"] == name


def at_product(stock):
    phone = opened("Larkmart")
    state = phone.snapshot()
    state["apps"]["shop"]["cart"] = {}
    state["apps"]["shop"]["products"]["ridge-tent"] |= {"price": 10_000, "stock": stock}
    phone.restore(state)
    tap(phone, "Outdoors", "Ridge Tent")
    return phone


def test_an_order_adds_up_and_takes_stock_until_it_is_cancelled():
    phone = at_product(stock=5)
    tap(phone, "Increase quantity", "Add to cart", "Cart", "Check out", "Express", "Coupon code")
    write(phone, "lark")
    tap(phone, "Place order")
    assert "That coupon code is not valid" in labels(phone)
    write(phone, "15")
    tap(phone, "Place order")
    shop = data(phone, "shop")
    assert shop["orders"]["7001"]["total"] == 20_000 - 3_000 + 799
    assert (shop["cart"], shop["products"]["ridge-tent"]["stock"]) == ({}, 3)
    tap(phone, "Cancel order", "Cancel order")
    shop = data(phone, "shop")
    assert (shop["orders"]["7001"]["status"], shop["products"]["ridge-tent"]["stock"]) == ("Cancelled", 5)


def test_the_cart_takes_no_more_than_is_in_stock():
    assert "Add to cart" not in labels(at_product(stock=0))
    phone = at_product(stock=1)
    tap(phone, "Add to cart", "Add to cart")
    assert list(data(phone, "shop")["cart"].values()) == [1]
    assert "Not enough Ridge Tent in stock" in labels(phone)


def test_a_renamed_address_stays_the_default():
    phone = opened("Larkmart")
    tap(phone, "Account", "Addresses", "Edit Home")
    write(phone, " base")
    tap(phone, "Save address")
    shop = data(phone, "shop")
    assert (shop["default_address"], sorted(shop["addresses"])) == ("Home base", ["Home base", "Office", "Parents"])
