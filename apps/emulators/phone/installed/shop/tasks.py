from random import Random
from typing import Any

from apps.emulators.device import Json
from apps.emulators.phone.app import Templates
from apps.emulators.phone.goals import Draft, absent, added, answer_number, answer_text, equals, look
from apps.emulators.phone.installed.notes.tasks import new_note, plant_note
from apps.emulators.phone.installed.shop import data as seeds
from apps.emulators.phone.installed.shop.catalog import CATEGORIES, PRODUCTS
from apps.emulators.phone.installed.shop.logic import SORTS, find_products, list_orders, parts_of
from apps.emulators.phone.installed.shop.screens import first_choices
from apps.emulators.phone.lettering import money

templates = Templates()
CART = ("shop", "cart")


def _fresh(dice: Random, data: Json, count: int = 1) -> list[str]:
    """Lines for products that are in stock, and neither in the cart nor on the wishlist."""
    taken = {*data["wishlist"], *(parts_of(line)[0] for line in data["cart"])}
    keys = [key for key in PRODUCTS if key not in taken and data["products"][key]["stock"]]
    return [seeds.line(dice, key) for key in dice.sample(keys, count)]


def _named(line: str) -> str:
    key, color = parts_of(line)
    return f"{PRODUCTS[key].name} in {color.lower()}"


def _in_cart(line: str, count: int) -> Json:
    return equals(f"The cart holds {count} of the {_named(line)}", (*CART, line), count)


def _ordered(says: str, data: Json, items: Json, **choices: Any) -> list[Json]:
    defaults = {name: value for name, value in first_choices(data).items() if value}
    order = added(says, ("shop", "orders"), items=items, status="Processing", **defaults | choices)
    return [order, *(absent(f"The {_named(line)} has left the cart", (*CART, line)) for line in sorted(data["cart"]))]


def _old_order(dice: Random, data: Json, *statuses: str) -> tuple[str, Json, str]:
    key, order = dice.choice([pair for pair in list_orders(data) if pair[1]["status"] in statuses])
    return key, order, PRODUCTS[parts_of(min(order["items"]))[0]].name


def _leader(dice: Random, data: Json, sort: str) -> tuple[str, str]:
    """A category, and the product that heads it with no tie."""
    category, (field, sign) = dice.choice(list(CATEGORIES)), SORTS[sort]
    first, second = find_products(data, category=category, sort=sort)[:2]
    if data["products"][first][field] == data["products"][second][field]:
        data["products"][first][field] -= sign
    return category, first


@templates
def add_to_cart(dice: Random, apps: Json) -> Draft:
    (line,), count = _fresh(dice, apps["shop"]), dice.randrange(1, 4)
    wordings = [
        f"Add {count} of the {_named(line)} to my Larkmart cart.",
        f"In Larkmart, put the {_named(line)} in the cart, with a quantity of {count}. Don't order yet.",
    ]
    return Draft(wordings, [_in_cart(line, count)])


@templates
def tidy_cart(dice: Random, apps: Json) -> Draft:
    data = apps["shop"]
    gone, more, kept = _fresh(dice, data, 3)
    data["cart"], count = {gone: 1, more: 1, kept: 2}, dice.randrange(2, 5)
    one, other = (PRODUCTS[parts_of(line)[0]].name for line in (gone, more))
    wordings = [
        f"Remove the {one} from my Larkmart cart and change the quantity of the {other} to {count}.",
        f"In my Larkmart cart I want {count} of the {other} and no {one}. Leave the rest as it is.",
    ]
    return Draft(wordings, [absent(f"The {one} is out of the cart", (*CART, gone)), _in_cart(more, count)])


@templates
def buy(dice: Random, apps: Json) -> Draft:
    data = apps["shop"]
    data["cart"], (line,), address = {}, _fresh(dice, data), dice.choice(("Office", "Parents"))
    wordings = [
        f'Order one {_named(line)} from Larkmart, with express delivery to my "{address}" address.',
        f'Buy the {_named(line)} on Larkmart and have it sent by express to the address "{address}".',
    ]
    says = f'One {_named(line)} is ordered by express to "{address}"'
    return Draft(wordings, _ordered(says, data, {line: 1}, address=address, delivery="Express"))


@templates
def check_out_with_coupon(dice: Random, apps: Json) -> Draft:
    data = apps["shop"]
    data["cart"], code = dict.fromkeys(_fresh(dice, data, 2), 1), dice.choice(sorted(data["coupons"]))
    wordings = [
        f"Check out my Larkmart cart with the coupon {code}, paying cash on delivery.",
        f"Order everything in my Larkmart cart. Use the code {code}, and choose cash on delivery.",
    ]
    says = f"The cart is ordered with the coupon {code}, for cash on delivery"
    return Draft(wordings, _ordered(says, data, data["cart"], coupon=code, payment="Cash on delivery"))


@templates
def cancel_order(dice: Random, apps: Json) -> Draft:
    key, _, name = _old_order(dice, apps["shop"], "Processing")
    wordings = [
        f"Cancel my Larkmart order that has the {name} in it.",
        f"I changed my mind about the {name}. Cancel that order in Larkmart.",
    ]
    return Draft(
        wordings, [equals(f"The order of the {name} is cancelled", ("shop", "orders", key, "status"), "Cancelled")]
    )


@templates
def wish_for_cheapest(dice: Random, apps: Json) -> Draft:
    category, key = _leader(dice, apps["shop"], "Lowest price")
    apps["shop"]["wishlist"].pop(key, None)
    wordings = [
        f"Add the cheapest product in Larkmart's {category} category to my wishlist.",
        f"In Larkmart, find what costs least under {category} and save it to the wishlist.",
    ]
    name = PRODUCTS[key].name
    where = look(
        f"find the cheapest product in {category}",
        "shop",
        "category",
        f"the {name} has the lowest price",
        "first product",
        name=category,
        sort="Lowest price",
    )
    return Draft(wordings, [equals(f"The {name} is on the wishlist", ("shop", "wishlist", key), True)], where)


@templates
def drop_wish(dice: Random, apps: Json) -> Draft:
    key = dice.choice(sorted(apps["shop"]["wishlist"]))
    name = PRODUCTS[key].name
    wordings = [
        f"Remove the {name} from my Larkmart wishlist.",
        f"I no longer want the {name}. Take it off my wishlist in Larkmart.",
    ]
    return Draft(wordings, [absent(f"The {name} is off the wishlist", ("shop", "wishlist", key))])


@templates
def add_address(dice: Random, apps: Json) -> Draft:
    label, place = dice.choice(("Studio", "Cabin", "Workshop", "Sister", "Campus")), seeds.address(dice)
    wordings = [
        f'Add an address labelled "{label}" to Larkmart: street "{place["street"]}", city "{place["city"]}".',
        f'Save {place["street"]} in the city of {place["city"]} as my "{label}" address in Larkmart.',
    ]
    says = f'The address "{label}" is {place["street"]}, {place["city"]}'
    return Draft(wordings, [equals(says, ("shop", "addresses", label), place)])


@templates
def replace_default_address(dice: Random, apps: Json) -> Draft:
    label, other = dice.sample(("Office", "Parents"), 2)
    wordings = [
        f'Make "{label}" my default address in Larkmart, and remove the address "{other}".',
        f'In Larkmart, delete my "{other}" address and set "{label}" as the default.',
    ]
    checks = [
        equals(f'The default address is "{label}"', ("shop", "default_address"), label),
        absent(f'The address "{other}" is removed', ("shop", "addresses", other)),
    ]
    return Draft(wordings, checks)


@templates
def cart_from_note(dice: Random, apps: Json) -> Draft:
    (line,), count = _fresh(dice, apps["shop"]), dice.randrange(1, 3)
    product, color = parts_of(line)
    key = plant_note(
        apps, "To buy", f"Seen at Larkmart.\nItem: {PRODUCTS[product].name}\nColor: {color}\nQuantity: {count}"
    )
    wordings = [
        'Add what my note "To buy" describes to my Larkmart cart.',
        'My note "To buy" names a product, a color and a quantity. Put exactly that in the Larkmart cart.',
    ]
    finding = f"the note asks for {count} of the {_named(line)}"
    return Draft(wordings, [_in_cart(line, count)], look('read the note "To buy"', "notes", "note", finding, key=key))


@templates
def note_tracking_code(dice: Random, apps: Json) -> Draft:
    key, order, name = _old_order(dice, apps["shop"], "Shipped", "Delivered")
    code, title = order["tracking"], dice.choice(("Parcel", "Tracking", "Delivery code"))
    wordings = [
        f'Save the tracking code of my Larkmart order of the {name} as the only text of a new note "{title}".',
        f'Create a note titled "{title}" that holds just the tracking code of the {name} I ordered from Larkmart.',
    ]
    check = new_note(f'A new note "{title}" says "{code}"', title=title, body=code)
    return Draft(
        wordings,
        [check],
        look(
            f"find the tracking code of the {name}",
            "shop",
            "order",
            f"the order's tracking code is {code}",
            "Tracking code",
            key=key,
        ),
    )


@templates
def ask_price(dice: Random, apps: Json) -> Draft:
    key = dice.choice(list(PRODUCTS))
    name, price = PRODUCTS[key].name, money(apps["shop"]["products"][key]["price"])
    wordings = [
        f"How much does the {name} cost at Larkmart right now? Answer in dollars, such as 12.50.",
        f"Look up the current price of the {name} in Larkmart. Reply with the amount only.",
    ]
    return Draft(
        wordings,
        [answer_number(price[1:])],
        look(f"find the price of the {name}", "shop", "product", f"its price is {price}", "price", key=key),
    )


@templates
def ask_order_total(dice: Random, apps: Json) -> Draft:
    key, order, name = _old_order(dice, apps["shop"], "Shipped", "Delivered")
    total = money(order["total"])
    wordings = [
        f"What was the total of my Larkmart order that included the {name}? Answer in dollars, such as 12.50.",
        f"How much did I pay in all for the Larkmart order with the {name}? Reply with the amount only.",
    ]
    return Draft(
        wordings,
        [answer_number(total[1:])],
        look(
            f"find the total of the order with the {name}", "shop", "order", f"its total is {total}", "Total", key=key
        ),
    )


@templates
def ask_top_rated(dice: Random, apps: Json) -> Draft:
    category, key = _leader(dice, apps["shop"], "Top rated")
    name = PRODUCTS[key].name
    wordings = [
        f"Which product in Larkmart's {category} category has the highest rating? Answer with its name only.",
        f"Find the best-rated product under {category} in Larkmart, and reply with just its full name.",
    ]
    where = look(
        f"find the best-rated product in {category}",
        "shop",
        "category",
        f"the {name} comes first",
        "first product",
        name=category,
        sort="Top rated",
    )
    return Draft(wordings, [answer_text(name)], where)
