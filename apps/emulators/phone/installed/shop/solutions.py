"""How to bring the cart, the orders and the account from what they are to what a task wants."""

from collections.abc import Iterator
from dataclasses import replace

from apps.emulators.device import Json
from apps.emulators.phone.installed.shop.catalog import PRODUCTS
from apps.emulators.phone.installed.shop.logic import parts_of
from apps.emulators.phone.installed.shop.screens import first_choices
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.scripted.guide import Chore, Guide, Steps


def chores(guide: Guide) -> Iterator[Chore]:
    start, have, want = guide.data("shop")
    wanted = guide.to_add("shop", "orders")
    new = [key for key in sorted(have["orders"].keys() - start["orders"].keys()) if _is_live(have, key)]
    right = [key for key in new if wanted and (guide.careless or wanted.items() <= have["orders"][key].items())][:1]
    for key in sorted(have["orders"]):
        if key in new and key not in right:
            yield Chore(f"cancel order #{key}", _cancel(guide, key), f"order #{key} is not what the task asks for")
        elif key in start["orders"] and _is_live(have, key) != _is_live(want, key):
            if _is_live(have, key):
                yield Chore(f"cancel the order of the {_first_product(have, key)}", _cancel(guide, key))
            else:
                yield Chore("", None, f"order #{key} has been cancelled by mistake")
    yield from _addresses(guide, start, have, want)
    for key in sorted(have["wishlist"].keys() ^ want["wishlist"].keys()):
        name, add = PRODUCTS[key].name, key in want["wishlist"]
        slipped = (key in have["wishlist"]) != (key in start["wishlist"])
        wrong = f"the {name} was {'taken off' if add else 'put on'} the wishlist by mistake" if slipped else ""
        aim = f"put the {name} on the wishlist" if add else f"take the {name} off the wishlist"
        yield Chore(aim, _wish(guide, key, add), wrong)
    to_order = None if right else wanted
    goal = to_order["items"] if to_order else want["cart"]
    filling = list(_cart(guide, goal if right else start["cart"], have["cart"], goal))
    yield from filling
    if to_order and have["cart"] and all(chore.wrong for chore in filling):
        yield Chore("place the order", _check_out(guide, have, to_order))


def visit(guide: Guide, route: str, key: str = "", name: str = "", sort: str = "") -> Steps:
    if route == "category":
        return _category(guide, name, sort)
    return _order(guide, key) if route == "order" else _product(guide, key)


def _is_live(data: Json, key: str) -> bool:
    return data["orders"][key]["status"] != "Cancelled"


def _first_product(data: Json, key: str) -> str:
    return PRODUCTS[parts_of(min(data["orders"][key]["items"]))[0]].name


def _product(guide: Guide, key: str) -> Steps:
    product = PRODUCTS[key]
    if guide.at("product", key=key):
        return
    if guide.at("search"):
        yield from guide.search(product.name, "product", key=key)
    if guide.offers("product", key=key) and (not guide.at("home") or guide.in_view("product", key=key)):
        yield from guide.tap("open the product page", "product", key=key)
    if guide.at("browse"):
        yield from guide.tap(f"look for the {product.name} there", "category", name=product.category)
    if guide.offers("search"):
        steps = guide.tap(f"look for the {product.name}", "search")
        yield from (replace(step, retreat=not guide.at("home")) for step in steps)
    yield from guide.tab("home", "get to the search")


def _category(guide: Guide, name: str, sort: str) -> Steps:
    if guide.at("category", name=name, sort=sort):
        return
    if guide.at("sorting") and guide.stack[-2]["args"]["name"] == name:
        yield from guide.tap("bring the product I need to the top", "sort_by", sort=sort)
    if guide.at("category", name=name):
        yield from guide.tap("change the order of the products", "sorting")
    if not guide.offers("category", name=name):
        yield from guide.tab("browse", "see the categories")
    yield from guide.tap(f"see the {name.lower()} products", "category", name=name)


def _wish(guide: Guide, key: str, add: bool) -> Steps:
    if not guide.offers("wish", key=key):
        yield from _product(guide, key) if add else guide.tab("wishlist", "see what is saved")
    yield from guide.tap("save the product for later" if add else f"drop the {PRODUCTS[key].name}", "wish", key=key)


def _cart(guide: Guide, first: Json, items: Json, goal: Json) -> Iterator[Chore]:
    for line in sorted(items.keys() | goal.keys()):
        was, count, needed = (each.get(line, 0) for each in (first, items, goal))
        key, color = parts_of(line)
        name = f"{color.lower()} {PRODUCTS[key].name}"
        if count == needed:
            continue
        if min(was, needed) <= count <= max(was, needed):
            wrong = ""
        elif not needed:
            wrong = f"the cart holds the {name}, which does not belong there"
        else:
            wrong = f"the cart holds too {'many' if count > needed else 'few'} of the {name}"
        if not needed:
            aim = f"take the {name if wrong else PRODUCTS[key].name} out of the cart"
        elif count:
            aim = f"change the quantity of the {PRODUCTS[key].name} to {needed}"
        else:
            aim = f"put {f'{needed} of ' if needed > 1 else ''}the {name} in the cart"
        yield Chore(aim, _set_line(guide, line, count, needed), wrong)


def _set_line(guide: Guide, line: str, count: int, needed: int) -> Steps:
    key, color = parts_of(line)
    if count > needed or (count and not guide.at("product", key=key)):
        yield from guide.tab("cart", "change what is in the cart")
        if not needed:
            yield from guide.tap("remove the product", "remove_line", line=line)
        by = 1 if needed > count else -1
        yield from guide.tap(f"bring the quantity from {count} towards {needed}", "step_line", line=line, by=by)
    yield from _product(guide, key)
    yield from guide.choose("color", color, "color", PRODUCTS[key].colors[0])
    if (missing := needed - count - guide.form["quantity"]) > 0:
        yield from guide.tap(f"raise the quantity to {needed - count}", "step_quantity", by=1)
    if missing < 0 and not guide.careless:
        steps = guide.tap(f"lower the quantity to {needed - count}", "step_quantity", by=-1)
        yield from (replace(step, wrong="the quantity is too high") for step in steps)
    yield from guide.tap("put the product in the cart", "add_to_cart")


def _check_out(guide: Guide, data: Json, wanted: Json) -> Steps:
    if not guide.at("checkout"):
        yield from guide.tab("cart", "get to the checkout")
        yield from guide.tap("order what is in the cart", "checkout")
    for name, what in (("address", "address"), ("delivery", "delivery speed"), ("payment", "payment method")):
        if guide.offers("choose", name=name, value=wanted[name]):
            yield from guide.choose(name, wanted[name], what, first_choices(data)[name])
    code = guide.form["coupon"].strip().upper()
    if code != wanted.get("coupon", code if code in data["coupons"] else ""):
        yield from replace(guide, typed=None).fill("coupon", wanted.get("coupon", ""), "coupon code")
    yield from guide.tap("complete the purchase", "place_order")


def _from_account(guide: Guide, route: str) -> Steps:
    if not guide.at(route):
        yield from guide.tab("account", f"get to my {route}")
        yield from guide.tap(f"see all my {route}", route)


def _order(guide: Guide, key: str) -> Steps:
    if not guide.at("order", key=key):
        yield from _from_account(guide, "orders")
        yield from guide.tap("see its details", "order", key=key)


def _cancel(guide: Guide, key: str) -> Steps:
    if not guide.at("ask_cancel", key=key):
        yield from _order(guide, key)
        yield from guide.tap("call the order off", "ask_cancel")
    yield from guide.tap("confirm the cancellation", "cancel")


def _addresses(guide: Guide, start: Json, have: Json, want: Json) -> Iterator[Chore]:
    """An address that nobody asked for is edited into one that is missing, where there is one."""
    book, goal = have["addresses"], want["addresses"]
    spare = sorted(book.keys() - goal.keys() - start["addresses"].keys())
    for label in sorted(label for label in goal if book.get(label) != goal[label]):
        old = label if label in book else spare.pop() if spare else ""
        slipped = book.get(old) != start["addresses"].get(label) or old not in ("", label)
        wrong = (
            f"the address {quoted(old or label)} {'has a mistake in it' if old else 'is missing'}" if slipped else ""
        )
        steps = _write_address(guide, old, {"label": old} | book.get(old, {}), {"label": label} | goal[label])
        yield Chore(f"{'correct' if old else 'add'} the address {quoted(label)}", steps, wrong)
    default = want["default_address"]
    if have["default_address"] != default and default in book:
        slipped = have["default_address"] != start["default_address"]
        wrong = f"{quoted(have['default_address'])} has become the default address by mistake" if slipped else ""
        yield Chore(f"make {quoted(default)} the default address", _make_default(guide, default), wrong)
    for label in sorted({*spare, *(book.keys() & start["addresses"].keys() - goal.keys())} - {have["default_address"]}):
        wrong = f"there is an address {quoted(label)} that nobody asked for" if label in spare else ""
        yield Chore(f"remove the address {quoted(label)}", _remove_address(guide, label), wrong)


def _write_address(guide: Guide, old: str, first: Json, goal: Json) -> Steps:
    if not guide.at("address", old=old):
        yield from _from_account(guide, "addresses")
        yield from guide.tap(f"correct {quoted(old)}" if old else "enter the address", "address", old=old)
    for name in ("label", "street", "city"):
        yield from guide.fill(name, goal[name], name, first.get(name, ""))
    yield from guide.tap("store the address", "save_address")


def _make_default(guide: Guide, label: str) -> Steps:
    yield from _from_account(guide, "addresses")
    yield from guide.tap(f"make {quoted(label)} the default", "make_default", label=label)


def _remove_address(guide: Guide, label: str) -> Steps:
    if not guide.at("ask_remove", label=label):
        yield from _from_account(guide, "addresses")
        yield from guide.tap(f"delete {quoted(label)}", "ask_remove", label=label)
    yield from guide.tap("confirm the removal", "remove_address")
