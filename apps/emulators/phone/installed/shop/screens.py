from apps.core.text import counted
from apps.emulators.device import Json
from apps.emulators.phone.app import Actions, Button, Dialog, Routes
from apps.emulators.phone.installed.shop import catalog, logic
from apps.emulators.phone.installed.shop.catalog import PRODUCTS
from apps.emulators.phone.lettering import quoted
from apps.emulators.phone.session import Session

routes, actions = Routes(), Actions()


def widget(data: Json) -> tuple[str, str]:
    coming = sum(order["status"] in ("Processing", "Shipped") for order in data["orders"].values())
    return f"{counted(coming, 'order')} on the way", f"{counted(sum(data['cart'].values()), 'item')} in your cart"


def _page(seen: str, **context: object) -> Json:
    return {"seen": seen, "catalog": catalog, "logic": logic, **context}


@routes.page(hub=True)
def home(session: Session) -> Json:
    deals = [key for key in logic.find_products(session.data) if session.data["products"][key]["was"]]
    return _page("Larkmart is showing its front page", keys=deals)


@routes.page(hub=True)
def browse(session: Session) -> Json:
    return _page("the shop's categories are listed")


@routes.page()
def category(session: Session, name: str, sort: str = "Featured") -> Json:
    seen = f"the {name} category is open" + ("" if sort == "Featured" else f", sorted by {quoted(sort)}")
    return _page(seen, name=name, sort=sort, keys=logic.find_products(session.data, category=name, sort=sort))


@routes.page(hub=True, form=lambda session: {"query": ""}, focus="query")
def search(session: Session) -> Json:
    if not (query := session.form["query"].strip()):
        return _page("the product search is open", keys=[])
    keys = logic.find_products(session.data, query)
    return _page(f"the search for {quoted(query)} found {counted(len(keys), 'product')}", keys=keys)


@routes.page(form=lambda session, key: {"color": PRODUCTS[key].colors[0], "quantity": 1})
def product(session: Session, key: str) -> Json:
    form = session.form
    chosen = f"{form['color'].lower()} and a quantity of {form['quantity']}"
    seen = f"the page of the {PRODUCTS[key].name} is open, set to {chosen}"
    return _page(seen, key=key, product=PRODUCTS[key], offer=session.data["products"][key])


@routes.page()
def wishlist(session: Session) -> Json:
    return _page("the wishlist is open", keys=sorted(session.data["wishlist"]))


@routes.page(hub=True)
def cart(session: Session) -> Json:
    items = session.data["cart"]
    seen = f"the cart is open and holds {counted(sum(items.values()), 'item')}"
    return _page(seen, bill=logic.bill(session.data, items))


def first_choices(data: Json) -> Json:
    return {"address": data["default_address"], "delivery": "Standard", "payment": "Card", "coupon": ""}


@routes.page(form=lambda session: first_choices(session.data))
def checkout(session: Session) -> Json:
    form = session.form
    seen = f"the checkout is set to {form['delivery'].lower()} delivery to {quoted(form['address'])}"
    return _page(seen, bill=logic.bill(session.data, session.data["cart"], form["delivery"], form["coupon"]))


@routes.page(hub=True)
def account(session: Session) -> Json:
    return _page("the account page is open")


@routes.page()
def orders(session: Session) -> Json:
    return _page("the list of orders is open", orders=logic.list_orders(session.data))


@routes.page()
def order(session: Session, key: str) -> Json:
    shown = session.data["orders"][key]
    return _page(f"order #{key} is open and marked {shown['status']}", key=key, order=shown)


@routes.page()
def coupons(session: Session) -> Json:
    return _page("the coupons are listed")


@routes.page()
def addresses(session: Session) -> Json:
    return _page(f"the addresses are listed, with {quoted(session.data['default_address'])} as the default")


def _first_address(session: Session, old: str) -> Json:
    return {"label": old} | session.data["addresses"].get(old, {"street": "", "city": ""})


@routes.page(form=_first_address, focus="label")
def address(session: Session, old: str) -> Json:
    return _page(f"the form for {f'the address {quoted(old)}' if old else 'a new address'} is open", old=old)


@routes.dialog()
def sorting(session: Session, now: str) -> Dialog:
    options = [Button(sort, "sort_by", {"sort": sort}, chosen=sort == now) for sort in logic.SORTS]
    return Dialog("the ways to sort are listed", "Sort by", options=options, sheet=True)


@routes.dialog()
def ask_cancel(session: Session, key: str) -> Dialog:
    seen, text = f"a dialog asks whether to cancel order #{key}", "You will not be charged. This cannot be undone."
    confirm = Button("Cancel order", "cancel", {"key": key})
    return Dialog(seen, f"Cancel order #{key}?", text, confirm=confirm, cancel="Keep order")


@routes.dialog()
def ask_remove(session: Session, label: str) -> Dialog:
    seen, text = f"a dialog asks whether to remove {quoted(label)}", f"{quoted(label)} will leave your address book."
    return Dialog(seen, "Remove address?", text, confirm=Button("Remove", "remove_address", {"label": label}))


@actions
def sort_by(session: Session, sort: str) -> None:
    session.close()
    session.frame["args"]["sort"], session.frame["scroll"] = sort, 0


@actions
def wish(session: Session, key: str) -> None:
    logic.toggle_wish(session.data, key)
    session.toast("Saved to your wishlist" if key in session.data["wishlist"] else "Removed from your wishlist")


@actions
def step_quantity(session: Session, by: int) -> None:
    session.form["quantity"] = min(max(session.form["quantity"] + by, 1), logic.MOST)


@actions
def add_to_cart(session: Session, key: str) -> None:
    line = logic.line_of(key, session.form["color"])
    logic.set_quantity(session.data, line, session.data["cart"].get(line, 0) + session.form["quantity"])
    session.toast("Added to your cart")


@actions
def step_line(session: Session, line: str, by: int) -> None:
    logic.set_quantity(session.data, line, max(session.data["cart"][line] + by, 1))


@actions
def remove_line(session: Session, line: str) -> None:
    logic.set_quantity(session.data, line, 0)


@actions
def place_order(session: Session) -> None:
    key = logic.place_order(session.data, session.new_id, session.now, **session.form)
    session.restart("order", key=key)
    session.toast("Thank you! Your order is placed")


@actions
def cancel(session: Session, key: str) -> None:
    logic.cancel_order(session.data, key)
    session.close()
    session.toast("Order cancelled")


@actions
def save_address(session: Session, old: str) -> None:
    logic.save_address(session.data, old, **session.form)
    session.close()
    session.toast("Address saved")


@actions
def make_default(session: Session, label: str) -> None:
    session.data["default_address"] = label


@actions
def remove_address(session: Session, label: str) -> None:
    logic.remove_address(session.data, label)
    session.close()
