from apps.emulators.device import Json
from apps.emulators.phone.app import Rejected
from apps.emulators.phone.installed.settings.pages import PAGE_OF, PAGES, ROWS


def find_settings(query: str) -> list[tuple[str, str]]:
    """Labels, each with the page that it is on."""
    words = set(_plain(query).split())
    entries = [(page.title, name) for name, page in PAGES.items()] + [(ROWS[key].label, PAGE_OF[key]) for key in ROWS]
    return [(label, name) for label, name in entries if all(word in _plain(label) for word in words)]


def _plain(text: str) -> str:
    return text.casefold().replace("-", "")


def set_text(data: Json, key: str, text: str) -> None:
    if not text.strip():
        raise Rejected("The name cannot be empty")
    data[key] = text.strip()


def needs_password(data: Json, name: str) -> bool:
    return bool(data["networks"][name]["password"]) and not data["networks"][name]["saved"]


def join_network(data: Json, name: str, password: str = "") -> None:
    if needs_password(data, name) and password.strip() != data["networks"][name]["password"]:
        raise Rejected("Wrong password. Try again.")
    data["networks"][name]["saved"] = True
    data["network"] = name


def forget_network(data: Json, name: str) -> None:
    data["networks"][name]["saved"] = False
    if data["network"] == name:
        data["network"] = ""
