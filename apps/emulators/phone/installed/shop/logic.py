"""Money is in cents. A cart, like an order's items, maps lines such as "ridge-tent:Blue" to quantities."""

from collections.abc import Callable

from apps.emulators.device import Json
from apps.emulators.phone.app import Rejected
from apps.emulators.phone.installed.shop.catalog import PRODUCTS

MOST = 9
DELIVERIES = {"Standard": (0, "3 to 5 days"), "Express": (799, "Tomorrow")}
PAYMENTS = {"Card": "Ending in 4821", "Cash on delivery": "Pay the courier"}
SORTS = {
    "Featured": ("reviews", -1),
    "Lowest price": ("price", 1),
    "Highest price": ("price", -1),
    "Top rated": ("rating", -1),
}


def line_of(key: str, color: str) -> str:
    return f"{key}:{color}"


def parts_of(line: str) -> tuple[str, str]:
    key, color = line.split(":")
    return key, color


def find_products(data: Json, query: str = "", category: str = "", sort: str = "Featured") -> list[str]:
    words, (field, sign) = set(query.casefold().split()), SORTS[sort]
    found = [
        key
        for key, product in PRODUCTS.items()
        if category in ("", product.category)
        and all(word in f"{product.name} {product.category}".casefold() for word in words)
    ]
    return sorted(found, key=lambda key: sign * data["products"][key][field])


def list_orders(data: Json) -> list[tuple[str, Json]]:
    return sorted(data["orders"].items(), key=lambda pair: (-pair[1]["placed"], pair[0]))


def set_quantity(data: Json, line: str, quantity: int) -> None:
    if quantity > MOST:
        raise Rejected(f"The limit is {MOST} of each item")
    if quantity > data["cart"].get(line, 0):
        _check_stock(data, data["cart"] | {line: quantity}, parts_of(line)[0])
    if quantity:
        data["cart"][line] = quantity
    else:
        del data["cart"][line]


def _check_stock(data: Json, items: Json, key: str) -> None:
    if sum(count for line, count in items.items() if parts_of(line)[0] == key) > data["products"][key]["stock"]:
        raise Rejected(f"Not enough {PRODUCTS[key].name} in stock")


def toggle_wish(data: Json, key: str) -> None:
    if not data["wishlist"].pop(key, False):
        data["wishlist"][key] = True


def bill(data: Json, items: Json, delivery: str = "Standard", coupon: str = "") -> Json:
    subtotal = sum(data["products"][parts_of(line)[0]]["price"] * count for line, count in items.items())
    discount, fee = subtotal * data["coupons"].get(coupon.strip().upper(), 0) // 100, DELIVERIES[delivery][0]
    return {"subtotal": subtotal, "discount": discount, "fee": fee, "total": subtotal - discount + fee}


def place_order(
    data: Json, new_id: Callable[[], str], now: int, address: str, delivery: str, payment: str, coupon: str
) -> str:
    items, coupon = data["cart"], coupon.strip().upper()
    if not items:
        raise Rejected("Your cart is empty")
    if coupon and coupon not in data["coupons"]:
        raise Rejected("That coupon code is not valid")
    _move_stock(data, items, -1)
    key, choices = new_id(), {"address": address, "delivery": delivery, "payment": payment, "coupon": coupon}
    record = {"items": items, "status": "Processing", "placed": now, "tracking": ""}
    data["orders"][key] = record | choices | bill(data, items, delivery, coupon)
    data["cart"] = {}
    return key


def cancel_order(data: Json, key: str) -> None:
    order = data["orders"][key]
    if order["status"] != "Processing":
        raise Rejected("This order can no longer be cancelled")
    order["status"] = "Cancelled"
    _move_stock(data, order["items"], 1)


def _move_stock(data: Json, items: Json, sign: int) -> None:
    for line, count in items.items():
        data["products"][parts_of(line)[0]]["stock"] += sign * count


def save_address(data: Json, old: str, label: str, street: str, city: str) -> None:
    """Addresses are keyed by their label. `old` is that of the one to replace, if any."""
    label, street, city = (" ".join(text.split()) for text in (label, street, city))
    if not (label and street and city):
        raise Rejected("Fill in all three fields")
    if label != old and label in data["addresses"]:
        raise Rejected("Another address has that label")
    data["addresses"].pop(old, None)
    data["addresses"][label] = {"street": street, "city": city}
    if data["default_address"] == old:
        data["default_address"] = label


def remove_address(data: Json, label: str) -> None:
    if label == data["default_address"]:
        raise Rejected("Make another address the default first")
    del data["addresses"][label]
