from random import Random

from apps.emulators.device import Json
from apps.emulators.phone.installed.shop.catalog import PRODUCTS
from apps.emulators.phone.installed.shop.logic import DELIVERIES, bill, line_of
from apps.emulators.phone.lettering import DAY

CUSTOMERS = ("Noor Haddad", "Theo Lindqvist", "Priya Raman", "Marcus Bell", "Yuna Park", "Elena Rossi")
STREETS = ("Alder Road", "Quarry Lane", "Linden Avenue", "Foundry Street", "Orchard Way", "Heron Close")
CITIES = ("Eastmere", "Port Aldous", "Wickford Vale", "North Tarn", "Selby Cross")
STATUSES = ("Processing", "Processing", "Shipped", "Delivered", "Delivered", "Delivered", "Delivered")


def address(dice: Random) -> Json:
    return {"street": f"{dice.randrange(2, 240)} {dice.choice(STREETS)}", "city": dice.choice(CITIES)}


def line(dice: Random, key: str) -> str:
    return line_of(key, dice.choice(PRODUCTS[key].colors))


def seed(dice: Random, now: int) -> Json:
    products = {
        key: {
            "price": round(product.dollars * dice.uniform(0.8, 1.2)) * 100 - dice.choice((1, 5, 50)),
            "was": 0,
            "rating": dice.randrange(36, 50),
            "reviews": dice.randrange(12, 2400),
            "stock": dice.randrange(12, 60),
        }
        for key, product in PRODUCTS.items()
    }
    keys = dice.sample(list(PRODUCTS), len(PRODUCTS))
    for key in dice.sample(keys, 6):
        products[key]["was"] = products[key]["price"] * dice.randrange(120, 150) // 10_000 * 100 + 99
    for _ in range(2):
        products[keys.pop()]["stock"] = 0
    data: Json = {
        "customer": dice.choice(CUSTOMERS),
        "products": products,
        "cart": {line(dice, keys.pop()): dice.randrange(1, 3) for _ in range(dice.randrange(3))},
        "wishlist": {keys.pop(): True for _ in range(3)},
        "addresses": {label: address(dice) for label in ("Home", "Office", "Parents")},
        "default_address": "Home",
        "coupons": {f"{word}{off}": off for word, off in zip(("HELLO", "LARK", "TREAT"), (10, 15, 20), strict=True)},
        "orders": {},
    }
    for age, status in enumerate(STATUSES):
        items = {line(dice, keys.pop()): dice.randrange(1, 3) for _ in range(dice.randrange(1, 3))}
        delivery = dice.choice(list(DELIVERIES))
        data["orders"][str(6900 - 60 * age - dice.randrange(60))] = bill(data, items, delivery) | {
            "items": items,
            "status": status,
            "placed": now - (age * age + 1) * DAY + dice.randrange(DAY // 2),
            "tracking": "" if status == "Processing" else f"LK{dice.randrange(10**6, 10**7)}",
            "address": dice.choice(("Home", "Office")),
            "delivery": delivery,
            "payment": "Card",
            "coupon": "",
        }
    return data
