"""Text as screens and sentences show it. The engine has no ellipsis, so widths are estimated here."""

from datetime import UTC, datetime

DAY = 86_400
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NAMES = ("Wi-Fi", "Bluetooth", "Do Not")
LONGEST_SHOWN = 1200
EMS = {
    character: width
    for characters, width in (
        ("abcdeghknopqsuvxyz0123456789$#?+=<>_*~", 0.59),
        ("ABCDEFGHJKLNOPQRSTUVXYZ&", 0.7),
        (" iljI.,:;'’!|·", 0.28),
        ('frt()[]{}-/\\"“”', 0.4),
    )
    for character in characters
}


def fit(text: str, width: float, size: float = 14) -> str:
    """As much of the text as fits on one line of that many pixels."""
    text, room = " ".join(text[:300].split()), width / size
    for position, character in enumerate(text):
        room -= EMS.get(character, 0.95)
        if room < 0:
            return text[: max(position - 2, 0)].rstrip() + "…"
    return text


def tail(text: str, width: float, size: float = 16) -> str:
    """The end of a line that is being typed."""
    line = text[-200:].replace("\n", " ")
    shown = fit(line[::-1].replace(" ", "i"), width, size)
    return line if len(shown) == len(line) and not shown.endswith("…") else "…" + line[1 - len(shown) :]


def passage(text: str, end: bool = False) -> str:
    """The start or the end of a text of many lines."""
    if len(text) <= LONGEST_SHOWN:
        return text
    return "…" + text[-LONGEST_SHOWN:] if end else text[:LONGEST_SHOWN] + "…"


def quoted(text: str) -> str:
    return f'"{fit(text, 700)}"'


def listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def lowered(clause: str) -> str:
    """For the middle of a sentence."""
    return clause if clause.startswith(NAMES) else clause[:1].lower() + clause[1:]


def money(cents: int) -> str:
    return f"${cents // 100:,}.{cents % 100:02}"


def date(clock: int, long: bool = False) -> str:
    moment = datetime.fromtimestamp(clock, UTC)
    month = MONTHS[moment.month - 1]
    return f"{WEEKDAYS[moment.weekday()]}, {month} {moment.day}" if long else f"{month[:3]} {moment.day}"


def time(clock: int, full_day: bool) -> str:
    hour, minute = divmod(clock % DAY // 60, 60)
    return f"{hour:02}:{minute:02}" if full_day else f"{hour % 12 or 12}:{minute:02}"
